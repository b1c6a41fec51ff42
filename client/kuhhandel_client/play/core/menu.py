"""Choices in a column, with a cursor for the arrows and Enter."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from kuhhandel_client.play.core.choices import Choice, find
from kuhhandel_client.play.core.visitor import Page


class MenuView(NamedTuple):
    title: str
    choices: Sequence[Choice]
    cursor: int | None


class Menu:
    def __init__(self, page: Page, choices: Callable[[], Sequence[Choice]]) -> None:
        self._page = page
        self._ask = choices
        self._choices: Sequence[Choice] = ()
        self._cursor: int | None = None

    def view(self, title: str) -> MenuView:
        self._refresh()
        return MenuView(title, self._choices, self._cursor)

    def point_at(self, choice_id: Hashable) -> None:
        self._refresh()
        there = (n for n in self._usable if self._choices[n].id == choice_id)
        self._cursor = next(there, self._cursor)

    def press(self, key: str) -> bool:
        self._refresh()
        if self._cursor is None:
            return find(self._choices, key) is not None
        current, usable = self._choices[self._cursor], self._usable
        at = usable.index(self._cursor)
        moves = {"up": at - 1, "down": at + 1, "home": 0, "pageup": 0, "end": -1, "pagedown": -1}
        if key in moves:
            self._cursor = usable[moves[key] % len(usable)]
        elif key in ("left", "right") and current.turn:
            current.turn(1 if key == "right" else -1)
        elif choice := current if key == "enter" else find(self._choices, key):
            self._cursor = self._choices.index(choice) if choice.enabled else self._cursor
            self._page.choose(choice)
        else:
            return False
        return True

    @property
    def _usable(self) -> list[int]:
        return [n for n, choice in enumerate(self._choices) if choice.enabled]

    def _refresh(self) -> None:
        """The cursor stays on its choice, if that is still offered."""
        current = None if self._cursor is None else self._choices[self._cursor].id
        self._choices = self._ask()
        near = [n for n in self._usable if self._choices[n].id == current] or self._usable
        if self._cursor not in near:
            self._cursor = next(iter(near), None)
