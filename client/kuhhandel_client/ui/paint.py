"""Styled text for the terminal. Nothing here parses markup, so a name is always just a name."""

import re
from functools import lru_cache

from rich import _wrap
from textual.content import Content

from kuhhandel.rules import Seat
from kuhhandel_client.play.core.text import Line, Span, Tone

# Textual wraps by Rich's idea of a word, which ends at a no-break space too. French has one
# before "!" and "?", which would then begin a line.
_wrap.re_word = re.compile(r"\s*\S[\S\xa0]*\s*")

QUIET = "$quiet"
LOUD = "bold $accent"
ALARM = "bold $error"
GOOD = "bold $success"
HEADING = "bold $primary"

_STYLES = {
    Tone.PLAIN: "",
    Tone.STRONG: "bold",
    Tone.QUIET: QUIET,
    Tone.LOUD: LOUD,
    Tone.ALARM: ALARM,
    Tone.GOOD: GOOD,
    Tone.OUTLOOK: "$accent",
    Tone.HEADING: HEADING,
    Tone.LABEL: "$secondary",
    Tone.PRIVATE: "italic",
}


def text(words: object, style: str = "") -> Content:
    return Content.styled(str(words), style)


@lru_cache(maxsize=256)
def line(spans: Line) -> Content:
    return Content("").join(text(span.text, _style(span)) for span in spans)


def _style(span: Span) -> str:
    if span.tone is Tone.NAME:
        return seat_style(span.which)
    return money_style(span.which or 0) if span.tone is Tone.MONEY else _STYLES[span.tone]


def seat_style(seat: Seat | None) -> str:
    return "bold" if seat is None else f"bold $seat-{seat}"


def money_style(value: int) -> str:
    return f"bold $money-ink on $money-{value}"


def pad(content: Content, width: int) -> Content:
    return content.pad_right(max(width - content.cell_length, 0))


def centre(content: Content, width: int) -> Content:
    return pad(content.pad_left(max(width - content.cell_length, 0) // 2), width)


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left gives way."""
    room = max(width - right.cell_length - 1, 1)
    return pad(left.truncate(room, ellipsis=True), room + 1) + right


def wrap(content: Content, width: int) -> list[Content]:
    if content.cell_length <= width:
        return [content]
    return [line.rstrip() for line in content.wrap(max(width, 2))]
