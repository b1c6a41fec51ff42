"""The final score, a bar to each player."""

from rich.cells import cell_len
from textual.content import Content

from kuhhandel_client.play.core import text
from kuhhandel_client.play.result import ScoreRow, ScoresView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import ViewPanel

_WORKING = len(" 3850 × 10 = 38500")


class Scores(ViewPanel[ScoresView]):
    def lay_out(self, view: ScoresView) -> None:
        self.entitle(view.title)
        column = max(cell_len(row.name) for row in view.rows) + 3
        gap = [Content()] * (self.size.height >= 3 * len(view.rows) - 1)
        lines = [line for row in view.rows for line in gap + self._lines(row, column)][len(gap) :]
        self.put([Content()] * ((self.size.height - len(lines)) // 2) + lines)

    def _lines(self, row: ScoreRow, column: int) -> list[Content]:
        width = self.size.width
        star = paint.text("★ " if row.winner else "  ", paint.LOUD)
        name = paint.pad(star + paint.text(row.name, paint.seat_style(row.seat)), column)
        score = Content(row.working) + paint.text(f"{row.score:>5}", paint.LOUD)
        length = min(
            round((width - column - _WORKING) * row.share), width - column - len(score) - 1
        )
        bar = paint.text("█" * length, f"$seat-{row.seat}")
        tonight = paint.text(row.tonight)
        room = width - 3 - (tonight.cell_length + 2 if tonight else 0)
        herd = Content("  ") + paint.line(text.fitting(row.herd, room))
        return [
            paint.spread(name + bar, score, width),
            paint.spread(herd, tonight.pad_left(2), width) if tonight else herd,
        ]
