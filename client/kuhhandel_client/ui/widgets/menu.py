"""Choices in a column. The page moves the cursor; this draws it and takes clicks."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.content import Content
from textual.events import Click
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.menu import MenuView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import LEFT_BUTTON

# The key at the left, and the spaces on either side of the detail.
_MARGINS = 6


def _detail(choice: Choice) -> str:
    return f"‹ {choice.detail} ›" if choice.turn and choice.enabled else choice.detail


class MenuList(OptionList, can_focus=False):
    def __init__(
        self, choose: Callable[[Choice], object], explain: Callable[[str], object] = str
    ) -> None:
        """`explain` is handed one note at a time, where the rows have no room for them."""
        super().__init__(markup=False, compact=True)
        self._choose, self._explain = choose, explain
        self._view = MenuView("", (), None)
        self._rows: list[tuple[str, bool]] = []

    def show(self, view: MenuView) -> None:
        self._view = view
        column = self._column_of_notes()
        rows = [(self._row(choice, column), choice.enabled) for choice in view.choices]
        if (looks := [(row.plain, enabled) for row, enabled in rows]) != self._rows:
            self._rows = looks
            self.set_options(Option(row, disabled=not enabled) for row, enabled in rows)
        self.highlighted = view.cursor
        self._explain("" if column else self._note())

    def _column_of_notes(self) -> int:
        """Where the notes begin after the labels, or 0 unless every one fits into its row."""
        noted = [each for each in self._view.choices if each.note]
        column = max((cell_len(each.label) + 2 for each in noted), default=0)
        room = self.scrollable_content_region.width - _MARGINS - column
        return column * all(cell_len(each.note + _detail(each)) <= room for each in noted)

    def _note(self) -> str:
        """That of the cursor's choice, or else of the one that is chosen."""
        choices, cursor = self._view.choices, self._view.cursor
        chosen = next((each.note for each in choices if each.label.startswith("●")), "")
        return (cursor is not None and choices[cursor].note) or chosen

    def _row(self, choice: Choice, column: int) -> Content:
        detail = Content(_detail(choice))
        keyed = any(len(each.key) == 1 for each in self._view.choices)
        key = paint.text(f"{choice.key if len(choice.key) == 1 else ' '}  " * keyed, "bold")
        row = Content(" ") + key + paint.text(choice.label, "bold" if choice.primary else "")
        if column and choice.note:
            row += " " * (column - cell_len(choice.label)) + choice.note
        width = self.scrollable_content_region.width - 1
        return paint.spread(row, detail, width) if detail and width > 0 else row

    def on_resize(self) -> None:
        self.show(self._view)

    def on_click(self, event: Click) -> None:
        if event.button != LEFT_BUTTON:
            event.prevent_default()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option in self.options:
            self._choose(self._view.choices[event.option_index])
