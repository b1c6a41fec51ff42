"""Text with a meaning to each piece. Whoever draws it picks the colours, and parses nothing."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, set_cell_size

from kuhhandel.rules import Cards, Seat
from kuhhandel_client.words.sentences import Sentence, Who


class Tone(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    QUIET = auto()
    LOUD = auto()
    ALARM = auto()
    GOOD = auto()
    # What a choice would do.
    OUTLOOK = auto()
    # A table's name, or a key.
    HEADING = auto()
    # A house rule, or the mark on a private line.
    LABEL = auto()
    PRIVATE = auto()
    # These two go by a span's `which`: the seat, and the card's value.
    NAME = auto()
    MONEY = auto()


class Span(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    which: int | None = None


Line: TypeAlias = tuple[Span, ...]

BLANK: Line = ()


def line(words: object, tone: Tone = Tone.PLAIN) -> Line:
    return (Span(text, tone),) if (text := str(words)) else BLANK


def name(words: object, seat: Seat | None) -> Line:
    return (Span(str(words), Tone.NAME, seat),)


def sentence(said: Sentence, tone: Tone = Tone.PLAIN) -> Line:
    return tuple(
        Span(part.name, Tone.NAME, part.seat) if isinstance(part, Who) else Span(str(part), tone)
        for part in said.parts()
        if part != ""
    )


def chips(cards: Cards) -> Line:
    """Money cards in a row, largest first."""
    groups = ((value, cards.count(value)) for value in sorted(set(cards), reverse=True))
    return join(
        ((*line(f"{n}×" * (n > 1)), Span(str(value), Tone.MONEY, value)) for value, n in groups),
        line("+", Tone.QUIET),
    )


def join(lines: Iterable[Line], between: Line = BLANK) -> Line:
    return tuple(span for each in lines for span in between + each)[len(between) :]


def plain(words: Line) -> str:
    return "".join(span.text for span in words)


def width(words: Line) -> int:
    return cell_len(plain(words))


def fitting(wordings: Sequence[Line], room: int) -> Line:
    """The first that fits, or else the last."""
    return next((each for each in wordings if width(each) <= room), wordings[-1])


def shorten(words: str, room: int) -> str:
    return words if cell_len(words) <= room else set_cell_size(words, room - 1).rstrip() + "…"


def short_names(names: Sequence[str], room: int) -> list[str]:
    """Each name within the room, and no two alike."""
    heads = [shorten(each, room) for each in names]
    tails = [
        shorten(whole, room - cell_len(whole[-1:])) + whole[-1:] if heads.count(head) > 1 else head
        for whole, head in zip(names, heads, strict=True)
    ]
    return [
        shorten(whole, room - 1) + str(seat + 1) if tails.count(tail) > 1 else tail
        for seat, (whole, tail) in enumerate(zip(names, tails, strict=True))
    ]
