"""`kuhhandel join`: straight to a table."""

import asyncio
from typing import TYPE_CHECKING

import click

from kuhhandel.system.files import home
from kuhhandel_client.cli.common import options
from kuhhandel_client.cli.common.screens import show
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.i18n import _
from kuhhandel_client.net.discovery import SECONDS_TO_SEARCH, Lookout, locate
from kuhhandel_client.net.hosting import Running
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.storage import Storage

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


@click.command(help=_("Join a table by its name or HOST[:PORT], or the only one nearby."))
@click.argument("table", required=False)
@options.name
@options.passcode
@click.option("--watch", is_flag=True, help=_("Watch without taking a seat."))
@options.screen
@options.interface
def join(table: str | None, name: str, passcode: str, watch: bool) -> None:
    hosting = OwnTables()
    own = asyncio.run(hosting.running())
    found = asyncio.run(_find(table, own))
    # With a name, someone else may be joining from the same machine.
    screenless = [] if name or watch else [each for each in own if not each.has_screen]
    mine = found and next((t for t in screenless if t.listing.id == found.listing.id), None)

    def opening(app: "Kuhhandel") -> None:
        from kuhhandel_client.play.core.settings import greet

        app.entrance.call_me(name)
        app.entrance.passcode, app.entrance.watch = passcode, watch
        if found is None:
            app.visitor.go_home()
        elif mine:
            app.entrance.rejoin(hosting, mine)
        elif watch or app.visitor.settings.name:
            app.entrance.join(found)
        else:
            greet(app.visitor, then=lambda: app.entrance.join(found), cancelled=app.exit)

    show(opening, with_home=found is None)


async def _find(typed: str | None, own: list[Running]) -> Nearby | None:
    """None if no name is given and there is not just one table. The home screen then lists them."""
    remembered = [*Storage(home()).remembered(), *(each.endpoint for each in own)]
    if typed:
        return await locate(typed, remembered)
    async with Lookout(remembered) as lookout:
        tables = await lookout.search(lambda _table: True, SECONDS_TO_SEARCH)
    return tables[0] if len(tables) == 1 else None
