"""Small pieces of styled text. Nothing here parses markup, so a name is always just a name."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from kuhhandel.rules import Cards, Seat
from kuhhandel_client.words.sentences import Sentence, Who

QUIET = "$quiet"
LOUD = "bold $accent"
ALARM = "bold $error"
GOOD = "bold $success"


def text(words: object, style: str = "") -> Content:
    plain = Content(str(words))
    return plain.stylize(style) if style else plain


def seat_style(seat: Seat | None) -> str:
    return "bold" if seat is None else f"bold $seat-{seat}"


def sentence(said: Sentence, style: str = "") -> Content:
    parts = (
        text(part, seat_style(part.seat)) if isinstance(part, Who) else text(part, style)
        for part in said.parts()
    )
    return Content("").join(parts)


def money_style(value: int) -> str:
    return f"bold $money-ink on $money-{value}"


def chips(cards: Cards) -> Content:
    """Money cards in a row, largest first."""
    groups = ((value, cards.count(value)) for value in sorted(set(cards), reverse=True))
    return text("+", QUIET).join(
        text(f"{count}×" if count > 1 else "") + text(value, money_style(value))
        for value, count in groups
    )


def shorten(words: str, width: int) -> str:
    return words if cell_len(words) <= width else set_cell_size(words, width - 1).rstrip() + "…"


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Each name within the width, and no two alike."""
    heads = [shorten(name, width) for name in names]
    tails = [
        shorten(name, width - cell_len(name[-1:])) + name[-1:] if heads.count(head) > 1 else head
        for name, head in zip(names, heads, strict=True)
    ]
    return [
        shorten(name, width - 1) + str(seat + 1) if tails.count(tail) > 1 else tail
        for seat, (name, tail) in enumerate(zip(names, tails, strict=True))
    ]


def pad(content: Content, width: int) -> Content:
    return content + Content(" " * (width - content.cell_length))


def centre(content: Content, width: int) -> Content:
    return pad(Content(" " * ((width - content.cell_length) // 2)) + content, width)


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left gives way."""
    room = max(width - right.cell_length - 1, 1)
    return pad(left.truncate(room, ellipsis=True), room + 1) + right


def wrap(content: Content, width: int) -> list[Content]:
    if content.cell_length <= width:
        return [content]
    return [line.rstrip() for line in content.wrap(max(width, 2))]
