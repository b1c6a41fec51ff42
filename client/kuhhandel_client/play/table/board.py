"""What lies on the table just now. During a held moment, it keeps the outcome back."""

from collections.abc import Sequence
from typing import NamedTuple

from kuhhandel.protocol.moments import moment_at
from kuhhandel.protocol.news import Held, Notice, Said, Told
from kuhhandel.rules import View
from kuhhandel_client.play.table.moments import REVEALED, Moments, MomentView
from kuhhandel_client.play.visit import Visit


class Board(NamedTuple):
    view: View
    told: Sequence[Told]
    moment: MomentView | None = None


def board_now(visit: Visit, view: View, names: Sequence[str], *, secrets: bool) -> Board:
    held, playing, story = visit.session.held, visit.session.moment, visit.story
    if not (held and playing):
        return Board(view, story)
    kind, progress = playing[0], playing[1] if visit.visitor.settings.animations else 1
    frame = Moments(held.before, view, held.events, names, secrets=secrets).frame(kind, progress)
    if progress < REVEALED and moment_at(held.events, 0) == (kind, 0):
        return Board(held.before, _told_before(held, story), frame)
    return Board(view, story, frame)


def _told_before(held: Held, told: Sequence[Told]) -> list[Told]:
    """Without the held events, which are the latest. Talk may have come since."""
    events = [n for n, each in enumerate(told) if not isinstance(each, Said | Notice)]
    kept_back = set(events[-len(held.events) :])
    return [each for n, each in enumerate(told) if n not in kept_back]
