"""Everyone's money and score, turn by turn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.rules import Game, Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.review.next_game import way_to_the_next_game
from kuhhandel_client.play.review.replay import Replay


class ChartView(NamedTuple):
    title: str
    caption: str
    turns: Sequence[int]
    # For each seat that is shown, a value to each turn.
    series: dict[Seat, Sequence[int]]
    # The turns in which a donkey paid.
    donkeys: Sequence[int]
    # The numbers along each axis.
    heights: Sequence[int]
    along: Sequence[int]


class ChartsView(NamedTuple):
    # None for the one that there is no room for.
    money: ChartView | None
    score: ChartView | None
    # A name to each seat. Choosing one shows it alone.
    legend: Sequence[Choice]
    only: Seat | None
    commands: Sequence[Choice]


class ChartsPage(Page):
    def __init__(self, visitor: Visitor, replay: Replay) -> None:
        super().__init__(visitor)
        # A display with room for only one chart sets this to False.
        self.both = True
        self._replay = replay
        self._scores_first = False
        self._only: Seat | None = None

    def view(self) -> ChartsView:
        money = self._chart(_("Money, turn by turn"), lambda game: list(map(sum, game.hands)))
        score = self._chart(_("Score, turn by turn"), lambda game: game.scores)
        return ChartsView(
            money if self.both or not self._scores_first else None,
            score if self.both or self._scores_first else None,
            self._legend(),
            self._only,
            self._commands(),
        )

    def shortcuts(self) -> list[Choice]:
        return [*self._legend(), *self._commands(), Choice("q", "", self.visitor.ask_to_quit)]

    def on_close(self) -> None:
        super().on_close()
        # A message that the next game has begun would hide that game's buttons.
        self.visitor.display.clear_toasts()

    def _chart(self, title: str, measure: Callable[[Game], Sequence[int]]) -> ChartView:
        frames = self._replay.frames
        ends = {frames[at].turn: frames[at].game for at in self._replay.turn_ends}
        series = list(zip(*map(measure, ends.values()), strict=True))
        donkeys = [frames[at].turn for at in self._replay.where(events.DonkeyPaid)]
        caption = _("Donkeys (upright lines): {turns}").format(turns=", ".join(map(str, donkeys)))
        last = max(*ends, 1)
        return ChartView(
            title,
            caption if donkeys else "",
            list(ends),
            {seat: values for seat, values in enumerate(series) if self._only in (None, seat)},
            donkeys,
            heights=_ticks(max(map(max, series)), most=7),
            along=[turn for turn in _ticks(last, most=10) if turn <= last],
        )

    def _legend(self) -> list[Choice]:
        names = enumerate(self._replay.frames[-1].names)
        return [
            Choice(str(seat + 1), name, partial(self._single_out, seat)) for seat, name in names
        ]

    def _commands(self) -> list[Choice]:
        other = _("show money") if self._scores_first else _("show scores")
        alone = _("one player") if self._only is None else _("next player")
        back = Choice("escape", _("back"), self.close, also=("c",))
        if join := way_to_the_next_game(self):
            back = join._replace(also=back.also)
        swap = Choice("space", other, self._swap, also=("left", "right", "tab"))
        return [
            *only_if(not self.both, swap),
            Choice("p", alone, self._next_player),
            back,
        ]

    def _swap(self) -> None:
        self._scores_first = not self._scores_first

    def _single_out(self, seat: Seat) -> None:
        self._only = None if self._only == seat else seat

    def _next_player(self) -> None:
        order = [None, *self._replay.frames[0].game.seats, None]
        self._only = order[order.index(self._only) + 1]


def _ticks(top: int, most: int) -> list[int]:
    """Round numbers from 0 to the first at or above the top."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= top)
    return list(range(0, max(top, 1) + step, step))
