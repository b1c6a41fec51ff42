"""For fonts with nothing but letters: every drawing character becomes an ASCII one."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from kuhhandel_client.plain_text import DRAWINGS


class PlainFont(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(DRAWINGS), style) for text, style, _control in segments]
