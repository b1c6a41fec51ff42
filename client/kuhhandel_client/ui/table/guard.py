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
        self._key = ""
        self._held = False

    def new_prompt(self) -> None:
        self._asked_at = now()

    def press(self, key: str) -> None:
        gap = now() - self._pressed_at if key == self._key else float("inf")
        self._key, self._pressed_at, self._held = key, now(), gap < HELD
        if gap >= RUN:
            self._run_began = self._pressed_at

    @property
    def deliberate(self) -> bool:
        """Whether the latest press can be an answer to what is on the screen."""
        read = self._pressed_at - self._asked_at >= READING
        return read and self._run_began >= self._asked_at and not self._held
