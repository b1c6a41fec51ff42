"""The Textual app."""

import os

# Textual paints 60 times a second at most, so a bid that came just after a tick of the clock would
# wait up to two frames. It reads this once, on import, and paints only when something has changed.
os.environ.setdefault("TEXTUAL_FPS", "500")
