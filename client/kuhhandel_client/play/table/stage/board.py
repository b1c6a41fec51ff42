"""What lies on the table just now. A held moment hides its outcome until it reveals it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel.protocol.moments import MomentKind, moment_at
from kuhhandel.protocol.news import Notice, Said, Told
from kuhhandel.rules import Event, View
from kuhhandel.rules.events import GameOver, QuartetClosed
from kuhhandel_client.play.table.stage.frames import REVEALED, MomentView
from kuhhandel_client.play.table.stage.moments import Moments
from kuhhandel_client.play.visit.visit import Visit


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
        return Board(held.before, _without_latest(story, len(held.events)), frame)
    if kind == MomentKind.TRADE and (later := _count_from(QuartetClosed, held.events)):
        unscored = replace(view, herds=held.before.herds, scores=held.before.scores)
        return Board(unscored, _without_latest(story, later), frame)
    return Board(view, _without_latest(story, _count_from(GameOver, held.events)), frame)


def _count_from(kind: type[Event], events: Sequence[Event]) -> int:
    """How many events there are from the first of this kind to the end."""
    return next((len(events) - n for n, each in enumerate(events) if isinstance(each, kind)), 0)


def _without_latest(told: Sequence[Told], count: int) -> Sequence[Told]:
    """Without so many of the game's events. Talk that has come since stays."""
    if not count:
        return told
    events = [n for n, each in enumerate(told) if not isinstance(each, Said | Notice)]
    kept_back = set(events[-count:])
    return [each for n, each in enumerate(told) if n not in kept_back]
