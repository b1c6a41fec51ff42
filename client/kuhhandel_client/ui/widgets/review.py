"""What the review adds to the table: open hands, the timeline, highlights and an opinion."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from kuhhandel_client.play.core import text
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.review.asides import HandsView, OpenHand, OpinionView, TimelineView
from kuhhandel_client.play.review.highlights import HighlightsView
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import ViewPanel, Zone

_TOTAL, _CHANGE, _FAIR_NAME, _SHORTEST_NAME = 6, 6, 10, 6


class Hands(ViewPanel[HandsView]):
    def __init__(self, replay: Replay) -> None:
        super().__init__("hands")
        # Measured over the whole game, so that the columns hold still.
        hands = {hand for frame in replay.frames for hand in frame.game.hands}
        self._widest_hand = max(text.width(text.chips(hand)) for hand in hands)
        self._widest_name = max(map(cell_len, replay.frames[0].names + replay.frames[-1].names))

    def lay_out(self, view: HandsView) -> None:
        self.entitle(view.title)
        room = self.size.width - _TOTAL - self._widest_hand
        column = min(self._widest_name, max(room - _CHANGE, min(room, _FAIR_NAME), _SHORTEST_NAME))
        names = text.short_names([hand.name for hand in view.hands], max(column, 2))
        labels = (
            paint.pad(paint.text(n, paint.seat_style(s)), column) for s, n in enumerate(names)
        )
        self.put(list(map(self._line, labels, view.hands)))

    def _line(self, label: Content, hand: OpenHand) -> Content:
        line = label + paint.text(f"{hand.total:>5} ", "bold") + paint.line(hand.cards)
        mark = paint.text(f"{hand.change:+}", paint.GOOD if hand.change > 0 else paint.ALARM)
        fits = line.cell_length + mark.cell_length < self.size.width
        return paint.spread(line, mark, self.size.width) if hand.change and fits else line


class Timeline(ViewPanel[TimelineView]):
    """Where in the game we are. A digit is a highlight, and a click goes there."""

    def __init__(self, go: Callable[[int], object]) -> None:
        super().__init__("timeline")
        self._go = go

    def lay_out(self, view: TimelineView) -> None:
        (turn, widest_turn), (deck, widest_deck) = view.turn_label, view.deck_label
        left = paint.pad(paint.text(turn, paint.HEADING), cell_len(widest_turn) + 2)
        length = max(self.size.width - left.cell_length - cell_len(widest_deck) - 2, 2)

        def cell(turn: int) -> int:
            return round(turn * (length - 1) / max(view.turns, 1))

        here, ends = cell(view.turn), view.turn_ends
        marks = [paint.text("═", "$primary")] * here + [paint.text("─", "$frame")] * (length - here)
        targets = [ends[round(x * (len(ends) - 1) / (length - 1))] for x in range(length)]
        x = -1
        for number, stop in enumerate(view.highlights, 1):
            # Two in one cell stand side by side.
            x = min(max(cell(stop.turn), x + 1), length - 1)
            marks[x], targets[x] = paint.text(number, paint.LOUD), stop.at
        marks[here] = paint.text("●", paint.HEADING)
        zones = [
            Zone(Region(left.cell_length + x, 0, 1, 1), partial(self._go, at))
            for x, at in enumerate(targets)
        ]
        bar = left + Content("").join(marks)
        self.put([paint.spread(bar, paint.text(deck, paint.QUIET), self.size.width)], zones)


class Highlights(ViewPanel[HighlightsView]):
    """A line to each, beside the digit that jumps to it."""

    def __init__(self, choose: Callable[[Choice], object]) -> None:
        super().__init__("highlights")
        self._choose = choose

    def lay_out(self, view: HighlightsView) -> None:
        self.entitle(view.title)
        width = self.size.width
        column = max((cell_len(row.jump.label) for row in view.rows), default=0) + 2
        lines, zones = [], []
        for y, (jump, wordings) in enumerate(view.rows):
            title = paint.pad(paint.text(jump.label, paint.LOUD), column)
            head = paint.text(f"{jump.key}  ", paint.HEADING) + title
            lines.append(head + paint.line(text.fitting(wordings, width - head.cell_length)))
            zones.append(Zone(Region(0, y, width, 1), partial(self._choose, jump)))
        self.put(lines, zones)


class Opinion(ViewPanel[OpinionView]):
    def lay_out(self, view: OpinionView) -> None:
        self.entitle(view.title)
        wrapped = [paint.wrap(paint.line(each), self.size.width) for each in view.paragraphs]
        gap = [Content()] * (sum(map(len, wrapped)) + len(wrapped) - 1 <= self.size.height)
        self.put([line for lines in wrapped for line in lines + gap])
