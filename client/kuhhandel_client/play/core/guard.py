"""Telling a decision from a press that was meant for something else.

The guard is shown every press, wherever it lands. Pages ask it about the latest.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from kuhhandel_client.i18n import _

# Seconds. Nobody reads a new question and answers it sooner.
READING = 0.35
# Nobody reacts to a new price sooner.
REACTION = 0.25
# Presses closer than this are one run: a held key waits about this long before it repeats.
RUN = 0.7
# Presses closer than this are a held key, not a finger.
HELD = 0.1
# Presses further apart than this leave time to read that the first did not count.
UNHURRIED = 0.4
DOUBLE_CLICK = 0.5
# This long without a letter, and a sentence is over.
SENTENCE = 0.5

_NEVER = float("-inf")
_IN_SENTENCES = ("space", "enter", "?", "!", "*")
# Not a context variable, which the tasks that a press begins would keep for ever.
_pressed_at: list[float] = []


def now() -> float:
    return _pressed_at[-1] if _pressed_at else monotonic()


@contextmanager
def pressed_at(time: float) -> Iterator[None]:
    """Judge a press that has crossed a network by when it was made."""
    _pressed_at.append(time)
    try:
        yield
    finally:
        _pressed_at.pop()


class _Run(NamedTuple):
    began: float = _NEVER
    last: float = _NEVER
    place: Hashable = None
    # One of its presses has already been ignored.
    ignored: bool = False


class Guard:
    def __init__(self) -> None:
        self._runs: dict[str, _Run] = {}
        self._key = ""
        self._asked_at = self._shown_at = self._sentence_ends = self._clicked_at = _NEVER
        self._gap = float("inf")
        # The press continues a run that began on another page, in the chat or in a pause.
        self.carried_over = False
        # It follows closely on a letter that meant nothing: someone forgot to open the chat.
        self.in_a_sentence = False

    def new_prompt(self) -> None:
        self._asked_at = self._shown_at = now()
        self._runs = {key: run._replace(ignored=False) for key, run in self._runs.items()}

    def new_step(self) -> None:
        """The player asked for this question, so it needs reading but is no surprise."""
        self._shown_at = now()

    def press(self, key: str, place: Hashable = None) -> None:
        time, run = now(), self._runs.get(key, _Run())
        self._gap = time - run.last
        # Whoever calmly presses again after being ignored means it.
        if self._gap >= RUN or (run.ignored and self._gap >= UNHURRIED):
            run = _Run(time, time, place)
        self.carried_over = run.place != place
        run = run._replace(last=time, ignored=run.ignored or self.carried_over)
        # One letter again and again is a key being hammered, unless a sentence has begun.
        wordy = (_is_letter(key) or key in _IN_SENTENCES) and time < self._sentence_ends
        self.in_a_sentence = wordy and (self.in_a_sentence or key != self._key)
        self._key, self._runs[key] = key, run
        if self.in_a_sentence:
            self.meant_nothing()

    def click(self, *, repeats: bool = False) -> bool:
        """Note a click, and say whether it counts: the second of a double click does not."""
        if 0 <= now() - self._clicked_at < DOUBLE_CLICK:
            return False
        self.press("mouse")
        self._clicked_at = _NEVER if repeats else self._runs["mouse"].last
        return True

    def pointer_moved(self) -> None:
        """The next click is at another spot or long after, so it is no half of a double click."""
        self._clicked_at = _NEVER

    def refuse(self) -> str:
        """Note that the latest press was not `deliberate`, and say how to get through."""
        if self._key in self._runs:
            self._runs[self._key] = self._runs[self._key]._replace(ignored=True)
        if self._gap < UNHURRIED:
            return _("Too quick! Let go for a second, then press once.")
        return _("That was quick! Take a look, then press again.")

    def meant_nothing(self) -> None:
        if _is_letter(self._key):
            self._sentence_ends = self._runs[self._key].last + SENTENCE

    @property
    def deliberate(self) -> bool:
        """Whether the latest press can be an answer to what is on the screen."""
        run = self._runs.get(self._key, _Run())
        read = run.last - self._shown_at >= READING
        return read and run.began > self._asked_at and self._gap >= HELD


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
