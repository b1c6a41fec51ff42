"""What a guest's page is sent to draw, and what each frame offered when it was sent."""

import secrets
import time
from collections import deque
from collections.abc import Hashable, Sequence
from itertools import count
from typing import Any, NamedTuple

from kuhhandel_client.play.core import guard
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import Dialog
from kuhhandel_client.play.core.text import Line
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.play.table.whole_log import WholeLog
from kuhhandel_client.web.messages import PageUpdate
from kuhhandel_client.web.views import Serialiser

# How long after a frame has been replaced a press on it can still be understood.
SECONDS_REMEMBERED = 12
MOST_REMEMBERED = 200
MOST_LOG_ENTRIES = 2000


class Shown(NamedTuple):
    """The page that was in front in one frame."""

    page: Page
    question: Hashable
    choices: dict[str, Choice]
    sent_at: float
    # How many presses had been taken by then.
    presses: int
    # Rises whenever the question changes without this player's doing.
    surprises: int


class WholeLogView(NamedTuple):
    title: str
    lines: Sequence[Line]
    commands: Sequence[Choice]


class _OnScreen:
    def __init__(self, page: Page, number: int) -> None:
        self.page, self.number = page, number
        self.serialiser = Serialiser()
        self._fields: dict[str, Any] = {}

    def update(self) -> PageUpdate:
        page: Any = self.page
        if isinstance(page, WholeLog) and self._fields:
            # The long log is sent once: translating it again at every bid would slow the table.
            return PageUpdate(self.number, WholeLogView.__name__, {})
        view = _whole_log(page) if isinstance(page, WholeLog) else page.view()
        before, self._fields = self._fields, self.serialiser.fields(view)
        changes = {k: new for k, new in self._fields.items() if before.get(k, ...) != new}
        return PageUpdate(self.number, type(view).__name__, changes)


class Frames:
    def __init__(self) -> None:
        # Starts at random, so that a press from before a restart of the host matches no frame.
        self.number = secrets.randbits(40)
        self._presses = 0
        # The page in front and its question, as the last frame or the last press left them.
        self._expected: tuple[Page, Hashable] | None = None
        self._surprises = 0
        self._shown: dict[int, Shown] = {}
        self._replaced: deque[tuple[int, float]] = deque()
        self._on_screen: list[_OnScreen] = []
        self._ids = count()

    @property
    def latest(self) -> Shown | None:
        return self._shown.get(self.number)

    def find(self, number: int) -> Shown | None:
        return self._shown.get(number)

    def start_afresh(self) -> None:
        """Send the next frame whole, instead of only what has changed."""
        self._on_screen = []

    def note_press(self, pages: Sequence[Page]) -> None:
        """Remember the question that this press led to, to tell it from one that a rival causes."""
        self._presses += 1
        self._expected = (pages[-1], pages[-1].question) if pages else None

    def next(self, pages: Sequence[Page]) -> list[PageUpdate]:
        known = {each.page: each for each in self._on_screen}
        self._on_screen = [known.get(p) or _OnScreen(p, next(self._ids)) for p in _visible(pages)]
        updates = [each.update() for each in self._on_screen]
        self.number += 1
        self._forget_the_old()
        if self._on_screen:
            page, choices = pages[-1], self._on_screen[-1].serialiser.choices
            question = page.question
            self._surprises += (page, question) != self._expected
            self._expected = page, question
            self._shown[self.number] = Shown(
                page, question, choices, guard.now(), self._presses, self._surprises
            )
        return updates

    def _forget_the_old(self) -> None:
        long_ago = time.monotonic() - SECONDS_REMEMBERED
        while self._replaced and (
            self._replaced[0][1] < long_ago or len(self._replaced) >= MOST_REMEMBERED
        ):
            self._shown.pop(self._replaced.popleft()[0], None)
        self._replaced.append((self.number - 1, time.monotonic()))


def _visible(pages: Sequence[Page]) -> list[Page]:
    screens = [page for page in pages if not isinstance(page, Dialog)]
    return [*screens[-1:], *(page for page in pages[-1:] if isinstance(page, Dialog))]


def _whole_log(page: WholeLog) -> WholeLogView:
    log = page.log()
    lines = [log.line(told) for told in log.told[-MOST_LOG_ENTRIES:] if log.shows(told)]
    return WholeLogView(log.title(), lines, page.shortcuts())
