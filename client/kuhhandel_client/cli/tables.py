"""`kuhhandel tables`: the tables nearby."""

import asyncio
import json
from contextlib import suppress

import click

from kuhhandel.system.files import home
from kuhhandel_client.cli.common import options
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.i18n import _
from kuhhandel_client.net.discovery import Lookout
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.storage import Storage
from kuhhandel_client.words import terms

# A host that answered someone else a moment ago may wait a second before answering again.
SECONDS_TO_LISTEN = 2


@click.command(help=_("List the tables nearby."))
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a line."))
@options.language
@options.interface
def tables(as_json: bool) -> None:
    if not asyncio.run(_list(as_json)) and not as_json:
        click.echo(_("No tables nearby. If one should be, run “kuhhandel doctor”."))


async def _list(as_json: bool) -> bool:
    """Print each table as it is heard of."""
    printed: set[str] = set()
    news = asyncio.Event()
    own = await OwnTables().running()
    screenless = {each.listing.id for each in own if not each.has_screen}
    known = [*Storage(home()).remembered(), *(each.endpoint for each in own)]
    async with Lookout(known, news.set) as lookout:
        await lookout.listening()
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_LISTEN):
                while await news.wait():
                    news.clear()
                    for table in lookout.tables:
                        if table.listing.id not in printed:
                            printed.add(table.listing.id)
                            alone = table.listing.id in screenless
                            click.echo(_json(table) if as_json else _line(table, alone))
    return bool(printed)


def _line(table: Nearby, screenless: bool) -> str:
    line = f"{table.listing.name}  ·  {terms.state(table.listing)}  ·  {table.endpoint}"
    advice = _("Yours, running without its screen: “kuhhandel join” or “kuhhandel stop”.")
    return f"{line}\n    {advice}" if screenless else line


def _json(table: Nearby) -> str:
    listing, (address, port) = table
    return json.dumps(
        {
            "name": listing.name,
            "address": address,
            "port": port,
            "players": listing.players,
            "started": listing.started,
        }
    )
