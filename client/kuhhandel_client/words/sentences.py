"""A sentence keeps its names apart from its text, so that a screen can colour them."""

from collections.abc import Iterator, Sequence
from string import Formatter
from typing import NamedTuple

from kuhhandel.rules import Cards, Seat
from kuhhandel_client.i18n import _, ngettext


class Who(NamedTuple):
    name: str
    seat: Seat | None = None

    def __str__(self) -> str:
        return self.name


def who(names: Sequence[str], seat: Seat) -> Who:
    return Who(names[seat] if seat < len(names) else "?", seat)


class Sentence:
    def __init__(self, template: str, **values: object) -> None:
        self._template = template
        self._values = values

    def parts(self) -> Iterator[object]:
        for text, field, _format, _conversion in Formatter().parse(self._template):
            yield text
            if field is not None:
                yield self._values[field]

    def __str__(self) -> str:
        return "".join(map(str, self.parts()))


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def pile(cards: Cards) -> str:
    """A sum, with its cards when they say more: 60 (50+10+0)."""
    if not cards:
        return _("nothing")
    if len(cards) == 1:
        return str(cards[0])
    return f"{sum(cards)} ({spread(cards)})"


def spread(cards: Cards) -> str:
    """The cards, largest first: 100+50+3×10."""
    groups = ((value, cards.count(value)) for value in sorted(set(cards), reverse=True))
    return "+".join(f"{count}×{value}" if count > 1 else str(value) for value, count in groups)
