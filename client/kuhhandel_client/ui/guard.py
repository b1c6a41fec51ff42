"""Telling a decision from a key that was meant for the moment before."""

from time import monotonic

# Seconds. Nobody reads a new prompt and answers it sooner.
READING = 0.35
# Nobody reacts to a new price sooner.
REACTION = 0.25
# Presses closer than this are one run: a held key waits about this long before it repeats.
RUN = 0.7
# Presses closer than this are a held key, not a finger.
HELD = 0.1


def now() -> float:
    return monotonic()


class Guard:
    def __init__(self) -> None:
        self._asked_at = self._pressed_at = self._run_began = float("-inf")
        # For each key, when its latest run began and when it was last pressed.
        self._runs: dict[str, tuple[float, float]] = {}
        self._held = False

    def new_prompt(self) -> None:
        self._asked_at = now()

    def press(self, key: str) -> None:
        self._pressed_at = now()
        began, last = self._runs.get(key, (0.0, float("-inf")))
        self._held = self._pressed_at - last < HELD
        self._run_began = began if self._pressed_at - last < RUN else self._pressed_at
        self._runs[key] = self._run_began, self._pressed_at

    @property
    def deliberate(self) -> bool:
        """Whether the latest press can be an answer to what is on the screen."""
        read = self._pressed_at - self._asked_at >= READING
        return read and self._run_began >= self._asked_at and not self._held
