"""A review stays open when the next game begins, and then offers the way to it."""

from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.play.table.page import TablePage


def way_to_the_next_game(page: Page) -> Choice | None:
    """None unless this page covers a running game."""
    visitor = page.visitor
    if not (visitor.pages and isinstance(table := visitor.pages[0], TablePage)):
        return None
    label = _("Join the new game")
    return Choice("escape", label, lambda: visitor.show(table), primary=True)
