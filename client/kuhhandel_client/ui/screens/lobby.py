"""The lobby."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region

from kuhhandel_client.play.core.text import Line, Tone, line
from kuhhandel_client.play.lobby.page import Directions, LobbyPage, SeatsView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.base import ChatScreen
from kuhhandel_client.ui.widgets.bars import CommandBar
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.menu import MenuList
from kuhhandel_client.ui.widgets.panel import Panel, Zone
from kuhhandel_client.ui.widgets.portraits import Portraits
from kuhhandel_client.ui.widgets.qr_code import qr_lines

# The least room that a name keeps beside tonight's score.
_NAME = 16
_ROOM_ROWS = 11
# From this width on, the seats and the menu both fit beside a QR code.
_SIDE_BY_SIDE = 112
# The headline, two rows of talk, the status and the commands.
_OTHER_ROWS = 5
_LONGEST_LINK = len("kuhhandel join 192.168.100.200")


class LobbyScreen(ChatScreen[LobbyPage]):
    CSS_PATH = "lobby.tcss"

    def body(self) -> ComposeResult:
        self._headline, self._status = Panel("headline"), Panel("lobby-status")
        self._seats, self._directions, self._log = Panel("seats"), Panel("directions"), Log()
        self._menu = MenuList(self.page.take_click, self._explain)
        self._commands = CommandBar(self.page.take_click, "commands")
        self._notes, self._invitation = Panel("notes"), Panel("invitation")
        self._room = Horizontal(self._seats, self._menu, id="room")
        self._portraits = Portraits("portraits")
        above_the_log = self._room, self._portraits, self._notes, self._directions
        company = Vertical(*above_the_log, self._log, id="company")
        yield self._headline
        yield Horizontal(company, self._invitation, id="hall")
        yield from (self._status, self._commands, self.chat)

    def redraw(self) -> None:
        view = self.page.view()
        code = qr_lines(view.directions.code, self)
        name, title = view.name, view.directions.title if code else ""
        headline = paint.text(name, paint.HEADING), paint.text(title, paint.QUIET)
        self._headline.put([paint.spread(*headline, self.size.width - 2)])
        self.set_class(bool(code), "-with-code")
        width = self.size.width - (self._draw_invitation(view.directions, code) if code else 0)
        stacked = bool(code) and self.size.width < _SIDE_BY_SIDE
        self.set_class(stacked, "-stacked")
        self._draw_directions(Directions("") if code else view.directions)
        self._draw_seats(view.seats, width, stacked=stacked)
        self._portraits.show(view.seats, width)
        menu = len(view.menu.choices) + 2
        seats = len(self._seats.lines) + 2 if stacked else 0
        # The menu scrolls before the talk loses its last row.
        room = (
            min(seats + menu, self.size.height - _OTHER_ROWS) if stacked else max(menu, _ROOM_ROWS)
        )
        self._menu.styles.max_height = room - seats
        self._room.styles.height = room
        self._draw_notes(view.notes, view.directions.remarks if code else (), width - 2, room)
        self._menu.border_title = Content(view.menu.title)
        self._menu.show(view.menu)
        self._log.show(view.log)
        self._status.put([paint.centre(paint.line(view.status), self.size.width - 2)])
        self._commands.offer(view.commands)

    def _explain(self, note: str) -> None:
        self._menu.border_subtitle = Content(note)

    def _draw_seats(self, seats: SeatsView, room: int, *, stacked: bool) -> None:
        """When they are stacked over the menu, rows are scarce."""
        width, lines, zones = (room if stacked else room // 2) - 4, [], []
        longest_score = max(map(len, seats.tonight), default=0)
        for seat, player in enumerate(seats.taken):
            name = paint.text(f"● {player.label}", paint.seat_style(seat))
            detail = paint.text(player.detail, paint.QUIET)
            if seats.tonight:
                score = paint.text(f" {seats.tonight[seat]:<{longest_score}}", paint.LOUD)
                spare = width - min(name.cell_length + 1, _NAME) - score.cell_length
                detail = detail.truncate(spare, ellipsis=True) + score
            lines.append(paint.spread(name, detail, width))
            zones.append(Zone(Region(0, seat, width, 1), partial(self.page.take_click, player)))
        free = [f"· {each}" for each in seats.free]
        if stacked and free[1:]:
            free = [f"{free[0]} ×{len(free)}"]
        lines += [paint.text(each, paint.QUIET) for each in free]
        if seats.watching and not stacked:
            lines += [Content(), *paint.wrap(paint.text(seats.watching, paint.QUIET), width)]
        self._seats.set_footer(line(seats.watching * stacked, Tone.QUIET))
        self._seats.styles.height = len(lines) + 2 if stacked else "100%"
        self._seats.entitle(seats.title)
        self._seats.put(lines, zones)

    def _draw_notes(
        self, notes: Sequence[Line], remarks: Sequence[Line], width: int, rows_taken: int
    ) -> None:
        """A remark is left out if it would leave the talk no room."""
        rows = [row for note in notes for row in paint.wrap(paint.line(note), width)]
        for remark in remarks:
            more = paint.wrap(paint.line(remark), width)
            if rows_taken + len(rows) + len(more) + _OTHER_ROWS <= self.size.height:
                rows += more
        self._notes.styles.height = len(rows)
        self._notes.put(rows)

    def _draw_directions(self, directions: Directions) -> None:
        lines = [*directions.lines, *directions.remarks]
        self._directions.display = bool(lines)
        self._directions.entitle(directions.title)
        self._directions.styles.height = len(lines) + 2
        self._directions.put([paint.line(each) for each in lines])

    def _draw_invitation(self, directions: Directions, code: list[Content]) -> int:
        """Returns how many columns it takes."""
        width = max(code[0].cell_length, _LONGEST_LINK)
        # Each span starts a row, so that an address is not broken if it fits.
        parts = (paint.line((span,)).rstrip() for each in directions.lines for span in each)
        rows = [row for part in parts for row in paint.wrap(part, width)]
        self._invitation.styles.width = width
        self._invitation.put([paint.centre(row, width) for row in (*code, *rows)])
        return width + 1
