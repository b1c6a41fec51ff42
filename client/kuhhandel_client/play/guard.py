"""Telling a decision from a press that was meant for something else.

The guard is shown every press, wherever it lands. Pages ask it about the latest.
"""

from collections.abc import Hashable
from time import monotonic
from typing import NamedTuple

# Seconds. Nobody reads a new question and answers it sooner.
READING = 0.35
# Nobody reacts to a new price sooner.
REACTION = 0.25
# Presses closer than this are one run: a held key waits about this long before it repeats.
RUN = 0.7
# Presses closer than this are a held key, not a finger.
HELD = 0.1
# This long without a letter, and a sentence is over.
SENTENCE = 0.5

_NEVER = float("-inf")
_IN_SENTENCES = ("space", "enter", "?", "!", "*")


def now() -> float:
    return monotonic()


class _Run(NamedTuple):
    began: float = _NEVER
    last: float = _NEVER
    place: Hashable = None


class Guard:
    def __init__(self) -> None:
        self._runs: dict[str, _Run] = {}
        self._key = ""
        self._asked_at = self._shown_at = self._sentence_ends = _NEVER
        self._held = False
        # The press continues a run that began on another page, in the chat or in a pause.
        self.carried_over = False
        # It follows closely on a letter that meant nothing: someone forgot to open the chat.
        self.in_a_sentence = False

    def new_prompt(self) -> None:
        self._asked_at = self._shown_at = now()

    def new_step(self) -> None:
        """The player asked for this question, so it needs reading but is no surprise."""
        self._shown_at = now()

    def press(self, key: str, place: Hashable = None) -> None:
        time, run = now(), self._runs.get(key, _Run())
        self._held = time - run.last < HELD
        run = run._replace(last=time) if time - run.last < RUN else _Run(time, time, place)
        self.carried_over = run.place != place
        # One letter again and again is a key being hammered, unless a sentence has begun.
        wordy = (_is_letter(key) or key in _IN_SENTENCES) and time < self._sentence_ends
        self.in_a_sentence = wordy and (self.in_a_sentence or key != self._key)
        self._key, self._runs[key] = key, run
        if self.in_a_sentence:
            self.meant_nothing()

    def meant_nothing(self) -> None:
        if _is_letter(self._key):
            self._sentence_ends = self._runs[self._key].last + SENTENCE

    @property
    def deliberate(self) -> bool:
        """Whether the latest press can be an answer to what is on the screen."""
        run = self._runs.get(self._key, _Run())
        read = run.last - self._shown_at >= READING
        return read and run.began >= self._asked_at and not self._held


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
