"""The home screen."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from kuhhandel_client.play.home.page import HomePage
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import CommandBar
from kuhhandel_client.ui.widgets.menu import MenuList
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.title import Title


class HomeScreen(BaseScreen[HomePage]):
    def body(self) -> ComposeResult:
        self._title, self._advice = Title("title"), Panel("advice")
        self._menu = MenuList(self.page.take_click)
        self._commands = CommandBar(self.page.take_click, "commands")
        yield self._title
        yield Vertical(self._advice, self._menu, id="ways")
        yield self._commands

    def on_mount(self) -> None:
        self.call_after_refresh(self.page.look_around)

    def redraw(self) -> None:
        view = self.page.view()
        self._title.show(view.banner)
        self._menu.border_title = Content(view.menu.title)
        self._menu.show(view.menu)
        self._advice.put([paint.centre(paint.line(view.advice), 76)])
        self._commands.offer(view.commands)
