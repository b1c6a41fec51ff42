"""The lobby."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region

from kuhhandel_client.play.lobby import Directions, LobbyPage, SeatsView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.base import ChatScreen
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.menu import Menu
from kuhhandel_client.ui.widgets.panel import Panel, Zone

# The least room that a name keeps beside tonight's score.
_NAME = 16


class LobbyScreen(ChatScreen[LobbyPage]):
    CSS_PATH = "lobby.tcss"

    def body(self) -> ComposeResult:
        self._headline, self._status = Panel("headline"), Panel("lobby-status")
        self._seats, self._directions, self._log = Panel("seats"), Panel("directions"), Log()
        self._menu, self._hints = Menu(self.page.take_click), Hints(self.page.take_click, "hints")
        self._notes = Panel("notes")
        yield self._headline
        yield Horizontal(self._seats, self._menu, id="room")
        yield from (self._notes, self._directions, self._log, self._status, self._hints, self.chat)

    def redraw(self) -> None:
        view = self.page.view()
        self._headline.put([paint.text(view.name, paint.HEADING)])
        self._draw_seats(view.seats)
        notes = [
            row for note in view.notes for row in paint.wrap(paint.line(note), self.size.width - 2)
        ]
        self._notes.styles.height = len(notes)
        self._notes.put(notes)
        self._draw_directions(view.directions)
        self._menu.border_title = Content(view.menu.title)
        self._menu.show(view.menu)
        self._log.show(view.log)
        self._status.put([paint.centre(paint.line(view.status), self.size.width - 2)])
        self._hints.offer(view.commands)

    def _draw_seats(self, seats: SeatsView) -> None:
        width, lines, zones = self.size.width // 2 - 4, [], []
        longest_score = max(map(len, seats.tonight), default=0)
        for seat, player in enumerate(seats.taken):
            name = paint.text(f"● {player.label}", paint.seat_style(seat))
            detail = paint.text(player.detail, paint.QUIET)
            if seats.tonight:
                score = paint.text(f" {seats.tonight[seat]:<{longest_score}}", paint.LOUD)
                detail = detail.truncate(width - _NAME - score.cell_length, ellipsis=True) + score
            lines.append(paint.spread(name, detail, width))
            zones.append(Zone(Region(0, seat, width, 1), partial(self.page.take_click, player)))
        lines += [paint.text(f"· {free}", paint.QUIET) for free in seats.free]
        if seats.watching:
            lines += [Content(), *paint.wrap(paint.text(seats.watching, paint.QUIET), width)]
        self._seats.entitle(Content(seats.title))
        self._seats.put(lines, zones)

    def _draw_directions(self, directions: Directions) -> None:
        self._directions.display = bool(directions.lines)
        self._directions.entitle(Content(directions.title))
        self._directions.styles.height = len(directions.lines) + 2
        self._directions.put([paint.line(each) for each in directions.lines])
