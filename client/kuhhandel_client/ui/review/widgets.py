"""What the review adds to the table: the open hands, the timeline and the highlights."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from kuhhandel.record.highlights import Highlight
from kuhhandel.rules import Cards
from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.review.reel import Reel
from kuhhandel_client.ui.widgets.panel import Panel, Zone
from kuhhandel_client.words import highlights as words

_TOTAL, _CHANGE, _FAIR_NAME, _SHORTEST_NAME = 6, 6, 10, 6


class Hands(Panel):
    """Everyone's money, and what the latest move did to it."""

    def __init__(self, reel: Reel) -> None:
        super().__init__("hands")
        self._reel = reel
        self._at = 0
        # Measured over the whole game, so that the columns hold still.
        hands = {hand for frame in reel.frames for hand in frame.game.hands}
        self._widest_hand = max(paint.chips(hand).cell_length for hand in hands)
        self._widest_name = max(map(cell_len, reel.frames[0].names + reel.frames[-1].names))

    def show(self, at: int) -> None:
        self._at = at
        self.entitle(Content(_("Money, face up")))
        self.draw()

    def draw(self) -> None:
        frame, earlier = self._reel.frames[self._at], self._reel.frames[max(self._at - 1, 0)]
        room = self.size.width - _TOTAL - self._widest_hand
        column = min(self._widest_name, max(room - _CHANGE, min(room, _FAIR_NAME), _SHORTEST_NAME))
        lines = []
        for seat, name in enumerate(paint.short_names(frame.names, max(column, 2))):
            label = paint.pad(paint.text(name, paint.seat_style(seat)), column)
            lines.append(self._line(label, frame.game.hands[seat], earlier.game.hands[seat]))
        self.put(lines)

    def _line(self, label: Content, hand: Cards, before: Cards) -> Content:
        cards = paint.chips(hand) if hand else paint.text(_("no cards"), paint.QUIET)
        line = label + paint.text(f"{sum(hand):>5} ", "bold") + cards
        change = sum(hand) - sum(before)
        mark = paint.text(f"{change:+}", paint.GOOD if change > 0 else paint.ALARM)
        fits = line.cell_length + mark.cell_length < self.size.width
        return paint.spread(line, mark, self.size.width) if change and fits else line


class Timeline(Panel):
    """Where in the game we are. A digit is a highlight, and a click goes there."""

    def __init__(self, reel: Reel, go: Callable[[int], object]) -> None:
        super().__init__("timeline")
        self._reel, self._go = reel, go
        self._at = 0

    def show(self, at: int) -> None:
        self._at = at
        self.draw()

    def draw(self) -> None:
        reel, frame = self._reel, self._reel.frames[self._at]
        turns = reel.frames[-1].turn
        turn, deck = _("Turn {turn} of {turns}"), _("Deck {cards}")
        left = paint.pad(
            paint.text(turn.format(turn=frame.turn, turns=turns), "bold $primary"),
            cell_len(turn.format(turn=turns, turns=turns)) + 2,
        )
        right = paint.text(deck.format(cards=sum(frame.game.deck.values())), paint.QUIET)
        length = max(self.size.width - left.cell_length - cell_len(deck.format(cards=40)) - 2, 2)

        def cell(at: int) -> int:
            return round(reel.frames[at].turn * (length - 1) / max(turns, 1))

        here = cell(self._at)
        marks = [paint.text("═", "$primary")] * here + [paint.text("─", "$frame")] * (length - here)
        ends = reel.turn_ends
        targets = [ends[round(x * (len(ends) - 1) / (length - 1))] for x in range(length)]
        for number, moment in enumerate(reel.highlights, 1):
            marks[cell(moment.step)] = paint.text(number, paint.LOUD)
            targets[cell(moment.step)] = moment.step
        marks[here] = paint.text("●", "bold $primary")
        zones = [
            Zone(Region(left.cell_length + x, 0, 1, 1), partial(self._go, at))
            for x, at in enumerate(targets)
        ]
        self.put([paint.spread(left + Content("").join(marks), right, self.size.width)], zones)


class Moments(Panel):
    """The highlights, a line to each, beside the digit that jumps to it."""

    def __init__(self, reel: Reel, go: Callable[[int], object]) -> None:
        super().__init__("moments")
        self._reel, self._go = reel, go
        self._shown: Sequence[Highlight] = ()

    def show(self, moments: Sequence[Highlight]) -> None:
        self._shown = moments
        self.entitle(Content(_("Highlights")))
        self.draw()

    def draw(self) -> None:
        width = self.size.width
        column = max((cell_len(words.title(moment)) for moment in self._shown), default=0) + 2
        lines, zones = [], []
        for y, moment in enumerate(self._shown):
            title = paint.pad(paint.text(words.title(moment), paint.LOUD), column)
            head = paint.text(f"{y + 1}  ", "bold $primary") + title
            lines.append(head + telling(self._reel, moment, width - head.cell_length))
            zones.append(Zone(Region(0, y, width, 1), partial(self._go, moment.step)))
        self.put(lines, zones)


def telling(reel: Reel, moment: Highlight, width: int) -> Content:
    """Names give way before the rest of the sentence does."""
    for longest in (20, 14, 10, 7):
        names = paint.short_names(reel.frames[moment.step].names, longest)
        said = paint.sentence(words.tell(moment, names))
        if said.cell_length <= width:
            break
    return said
