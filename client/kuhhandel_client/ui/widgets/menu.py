"""Choices in a column, for arrows and Enter, their own keys, or the mouse."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kuhhandel_client.ui import paint
from kuhhandel_client.ui.choices import Choice, find


class Menu(OptionList):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False, compact=True)
        self.choices: Sequence[Choice] = ()
        self._rows: list[tuple[str, bool]] = []

    def offer(self, choices: Sequence[Choice]) -> None:
        """The cursor stays on its choice, if that is still offered."""
        current = None if self.highlighted is None else self.choices[self.highlighted]
        self.choices = choices
        rows = [self._row(choice) for choice in choices]
        looks = [(row.plain, choice.enabled) for row, choice in zip(rows, choices, strict=True)]
        if looks == self._rows:
            return
        self._rows, at = looks, self.highlighted
        self.set_options(
            Option(row, disabled=not choice.enabled)
            for row, choice in zip(rows, choices, strict=True)
        )
        usable = [n for n, choice in enumerate(choices) if choice.enabled]
        same = [n for n in usable if current and choices[n].label == current.label]
        self.highlighted = at if at in (same or usable) else next(iter(same or usable), None)

    def press(self, key: str) -> bool:
        current = None if self.highlighted is None else self.choices[self.highlighted]
        if key in ("up", "down"):
            self.action_cursor_up() if key == "up" else self.action_cursor_down()
            return True
        if key in ("left", "right") and current and current.turn:
            current.turn(1 if key == "right" else -1)
            return True
        choice = current if key == "enter" else find(self.choices, key)
        if choice and choice.enabled:
            self.highlighted = self.choices.index(choice)
            choice.action()
        return choice is not None

    def _row(self, choice: Choice) -> Content:
        detail = choice.detail if isinstance(choice.detail, Content) else Content(choice.detail)
        if choice.turn and choice.enabled:
            detail = Content("‹ ") + detail + Content(" ›")
        keyed = any(len(each.key) == 1 for each in self.choices)
        key = paint.text(f"{choice.key if len(choice.key) == 1 else ' '}  " * keyed, "bold")
        row = Content(" ") + key + paint.text(choice.label, "bold" if choice.primary else "")
        width = self.scrollable_content_region.width - 1
        return paint.spread(row, detail, width) if detail and width > 0 else row

    def on_resize(self) -> None:
        self.offer(self.choices)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option in self.options:
            self.choices[event.option_index].action()
