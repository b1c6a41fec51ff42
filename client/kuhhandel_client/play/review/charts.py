"""Everyone's chance of winning, money and score, turn by turn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.rules import Game, Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.review.highlights import HighlightsView, highlights_view
from kuhhandel_client.play.review.next_game import way_to_the_next_game
from kuhhandel_client.play.review.replay import Replay

# The room for a highlight's number: a share of the chart's width, and percentage points.
_MARK_WIDTH, _MARK_HEIGHT = 0.04, 12


class Mark(NamedTuple):
    """A highlight, on the line of the player whose chance it moved."""

    number: int
    turn: int
    value: int


class ChartView(NamedTuple):
    title: str
    caption: str
    turns: Sequence[int]
    # For each seat that is shown, a value to each turn.
    series: dict[Seat, Sequence[int]]
    # The turns in which a donkey paid.
    donkeys: Sequence[int]
    marks: Sequence[Mark]
    # The numbers along each axis.
    heights: Sequence[int]
    along: Sequence[int]


class ChartsView(NamedTuple):
    charts: Sequence[ChartView]
    # The marks on the chances, while those are shown.
    highlights: HighlightsView
    # A name to each seat. Choosing one shows it alone.
    legend: Sequence[Choice]
    only: Seat | None
    commands: Sequence[Choice]


class ChartsPage(Page):
    def __init__(self, visitor: Visitor, replay: Replay, go: Callable[[int], object]) -> None:
        """`go` shows a step of the game in the review."""
        super().__init__(visitor)
        # A display that cannot scroll through the charts sets this to False.
        self.all_at_once = True
        self._replay, self._go = replay, go
        self._shown = 0
        self._only: Seat | None = None

    def view(self) -> ChartsView:
        replay, highlights = self._replay, highlights_view(self._replay, self._jump)
        charts = [
            chances_chart(replay),
            _counted(replay, _("Money, turn by turn"), lambda game: list(map(sum, game.hands))),
            _counted(replay, _("Score, turn by turn"), lambda game: game.scores),
        ]
        return ChartsView(
            list(map(self._narrowed, charts if self.all_at_once else [charts[self._shown]])),
            highlights._replace(rows=[]) if self._shown else highlights,
            self._legend(),
            self._only,
            self._commands(),
        )

    def shortcuts(self) -> list[Choice]:
        jumps = [row.jump for row in highlights_view(self._replay, self._jump).rows]
        return [*jumps, *self._commands(), Choice("q", "", self.visitor.ask_to_quit)]

    def on_close(self) -> None:
        super().on_close()
        # A message that the next game has begun would hide that game's buttons.
        self.visitor.display.clear_toasts()

    def _narrowed(self, chart: ChartView) -> ChartView:
        only = self._only
        return chart if only is None else chart._replace(series={only: chart.series[only]})

    def _jump(self, at: int) -> None:
        self.close()
        self._go(at)

    def _legend(self) -> list[Choice]:
        names = enumerate(self._replay.frames[-1].names)
        return [Choice("", name, partial(self._single_out, s), about=s) for s, name in names]

    def _commands(self) -> list[Choice]:
        following = _("show money"), _("show scores"), _("show chances")
        alone = _("one player") if self._only is None else _("next player")
        back = Choice("escape", _("back"), self.close, also=("c",))
        if join := way_to_the_next_game(self):
            back = join._replace(also=back.also)
        turn = partial(self._turn_to, (self._shown + 1) % len(following))
        swap = Choice("space", following[self._shown], turn, also=("left", "right", "tab"))
        return [
            *only_if(not self.all_at_once, swap),
            Choice("p", alone, self._next_player),
            back,
        ]

    def _turn_to(self, chart: int) -> None:
        self._shown = chart

    def _single_out(self, seat: Seat) -> None:
        self._only = None if self._only == seat else seat

    def _next_player(self) -> None:
        order = [None, *self._replay.frames[0].game.seats, None]
        self._only = order[order.index(self._only) + 1]


def chances_chart(replay: Replay) -> ChartView:
    percent = [[round(100 * chance) for chance in each] for each in replay.chances]
    marks = [
        Mark(number, each.turn, percent[each.turn][each.moved])
        for number, each in enumerate(replay.highlights, 1)
    ]
    chart = _chart(_("Chance of winning, in percent"), percent)
    return chart._replace(marks=set_apart(marks, len(percent)), heights=[0, 25, 50, 75, 100])


def set_apart(marks: Sequence[Mark], turns: int) -> list[Mark]:
    """Move one up or down if it would cover an earlier one, or make “3” and “4” read as 34."""
    placed: list[Mark] = []
    for mark in marks:
        near = [each.value for each in placed if abs(each.turn - mark.turn) <= turns * _MARK_WIDTH]
        free = [h for h in range(101) if all(abs(h - taken) >= _MARK_HEIGHT for taken in near)]
        placed.append(mark._replace(value=min((abs(h - mark.value), h) for h in free)[1]))
    return placed


def _counted(replay: Replay, title: str, measure: Callable[[Game], Sequence[int]]) -> ChartView:
    games = [replay.frames[0].game, *(turn.after for turn in replay.turns)]
    chart = _chart(title, list(map(measure, games)))
    paid = (replay.frames[at].turn for at in replay.where(events.DonkeyPaid))
    donkeys = [turn for turn in paid if turn in chart.turns]
    caption = _("Donkeys (upright lines): {turns}").format(turns=", ".join(map(str, donkeys)))
    return chart._replace(caption=caption if donkeys else "", donkeys=donkeys)


def _chart(title: str, by_turn: Sequence[Sequence[int]]) -> ChartView:
    last = max(len(by_turn) - 1, 1)
    return ChartView(
        title,
        caption="",
        turns=list(range(len(by_turn))),
        series=dict(enumerate(zip(*by_turn, strict=True))),
        donkeys=[],
        marks=[],
        heights=_ticks(max(map(max, by_turn)), most=7),
        along=[turn for turn in _ticks(last, most=10) if turn <= last],
    )


def _ticks(top: int, most: int) -> list[int]:
    """Round numbers from 0 to the first at or above the top."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= top)
    return list(range(0, max(top, 1) + step, step))
