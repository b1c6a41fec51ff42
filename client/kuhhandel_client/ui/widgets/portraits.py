"""The bots' faces in a row, each over its name."""

from textual.content import Content

from kuhhandel_client.play.core.text import shorten
from kuhhandel_client.play.lobby.page import SeatsView
from kuhhandel_client.ui import paint, pictures
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.widgets.panel import Panel

# A face's width in cells, and the height of window that has room for it.
_SIZES = ((16, 40), (8, 32))
_GAP = "  "


class Portraits(Panel):
    def show(self, seats: SeatsView, room: int) -> None:
        faces = {seat: name for seat, name in enumerate(seats.portraits) if name}
        width, ink, columns = self._face_width(len(faces), room), ink_of(self), []
        for seat, face in faces.items() if width else ():
            name = paint.text(shorten(seats.taken[seat].label, width), paint.seat_style(seat))
            caption = paint.pad(paint.centre(name, width), width)
            columns.append([*pictures.card(face, width, ink), caption])
        rows = [Content(_GAP).join(row) for row in zip(*columns, strict=True)]
        self.styles.height = len(rows)
        self.put([Content(" ") + row for row in rows])

    def _face_width(self, faces: int, room: int) -> int:
        """0 if they do not fit. In plain characters there is only the larger size."""
        for width, height in _SIZES[: 1 if ink_of(self) is Ink.ASCII else None]:
            if self.screen.size.height >= height and faces * (width + len(_GAP)) <= room:
                return width
        return 0
