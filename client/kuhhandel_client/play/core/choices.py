"""One list of choices gives a page its buttons, its keys and its help."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from kuhhandel_client.i18n import _
from kuhhandel_client.play.core import keys

_V = TypeVar("_V")


class Choice(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]
    enabled: bool = True
    primary: bool = False
    # It gives away money or animals, so a stray press must not count.
    commits: bool = False
    also: tuple[str, ...] = ()
    # In a menu: what is shown at the right, and what the left and right arrows do.
    detail: str = ""
    turn: Callable[[int], object] | None = None
    # Which of a row's five places its button keeps, whatever the other buttons are.
    place: int | None = None
    # Quick clicks on it are each meant, as on "+10". On any other, a double click is one press.
    repeats: bool = False
    # Its action holds all that its label said, so a tap may arrive after the button has changed.
    lasting: bool = False
    # It moves a cursor, which a touch screen does without.
    keys_only: bool = False
    # What it stands for, such as a table or a member, if its key does not say so for good.
    about: Hashable = None
    # In a menu: a line that says what it is.
    note: str = ""
    # In the simple view: the name of a drawing that says what it does.
    picture: str = ""

    @property
    def id(self) -> Hashable:
        """How a menu knows it again when its label or its place has changed."""
        return self.key if self.about is None else self.about

    def at(self, place: int) -> "Choice":
        return self._replace(place=place)


def only_if(condition: object, *choices: Choice) -> tuple[Choice, ...]:
    return choices if condition else ()


def find(choices: Iterable[Choice], key: str) -> Choice | None:
    meant = set(keys.meanings(key))
    return next((c for c in choices if meant & {c.key, *c.also}), None)


def dial(
    key: str,
    label: str,
    values: Mapping[_V, str],
    current: _V,
    change: Callable[[_V], object],
    *,
    enabled: bool = True,
) -> Choice:
    """A setting that turns through its values."""
    order = list(values)

    def turn(step: int) -> None:
        at = order.index(current) if current in order else -1
        change(order[(at + step) % len(order)])

    shown = values.get(current, str(current))
    return Choice(key, label, lambda: turn(1), enabled, detail=shown, turn=turn)


def switch(
    key: str, label: str, on: bool, change: Callable[[bool], object], *, enabled: bool = True
) -> Choice:
    return dial(key, label, {False: _("off"), True: _("on")}, on, change, enabled=enabled)
