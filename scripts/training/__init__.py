"""Trains the `hard` bot. See docs/dev/bots.md."""

import os

# One thread is fastest for matrices this small, and adds up in the same order every time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
