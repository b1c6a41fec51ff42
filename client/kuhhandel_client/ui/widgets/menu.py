"""Choices in a column. The page moves the cursor; this draws it and takes clicks."""

from collections.abc import Callable

from textual.content import Content
from textual.events import Click
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.menu import MenuView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import LEFT_BUTTON


class MenuList(OptionList, can_focus=False):
    def __init__(self, choose: Callable[[Choice], object]) -> None:
        super().__init__(markup=False, compact=True)
        self._choose = choose
        self._view = MenuView("", (), None)
        self._rows: list[tuple[str, bool]] = []

    def show(self, view: MenuView) -> None:
        self._view = view
        rows = [(self._row(choice), choice.enabled) for choice in view.choices]
        if (looks := [(row.plain, enabled) for row, enabled in rows]) != self._rows:
            self._rows = looks
            self.set_options(Option(row, disabled=not enabled) for row, enabled in rows)
        self.highlighted = view.cursor

    def _row(self, choice: Choice) -> Content:
        detail = Content(
            f"‹ {choice.detail} ›" if choice.turn and choice.enabled else choice.detail
        )
        keyed = any(len(each.key) == 1 for each in self._view.choices)
        key = paint.text(f"{choice.key if len(choice.key) == 1 else ' '}  " * keyed, "bold")
        row = Content(" ") + key + paint.text(choice.label, "bold" if choice.primary else "")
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
