"""`kuhhandel stop`: stop a table that was opened from the home screen."""

import asyncio

import click

from kuhhandel.system.interfaces import interfaces
from kuhhandel.text import clean, likeness
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.cli.common import options
from kuhhandel_client.hosting.save_warnings import tell_of_a_loss
from kuhhandel_client.hosting.separate_table import SeparateTable
from kuhhandel_client.hosting.table_control import Contact, running_tables
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.addresses import parse
from kuhhandel_client.net.hosting import Running


@click.command(help=_("Stop a table that you opened from the home screen."))
@click.argument("table", required=False)
@options.language
def stop(table: str | None) -> int:
    return int(asyncio.run(_find_and_stop(table)))


async def _find_and_stop(typed: str | None) -> bool:
    """Whether a record was lost."""
    tables = await running_tables()
    answering = {contact: table for contact, table in tables.items() if table}
    silent = tables.keys() - answering
    if silent and typed is None:
        for contact in silent:
            contact.kill()
            click.echo(_("A table that no longer answered has been ended."))
        return False
    if silent and not any(_is_meant(typed, each) for each in answering.values()):
        # It cannot say its name, so it may not be the one that is meant.
        raise Problem(
            N_("A table no longer answers. “kuhhandel stop” with nothing after it ends that table")
        )
    return await _stop(*_meant(typed, answering))


def _is_meant(typed: str | None, table: Running) -> bool:
    if typed is None or likeness(clean(typed)) == likeness(table.listing.name):
        return True
    # The lobby shows this machine's addresses in the room, and a link for browsers.
    hosts = {"localhost", table.endpoint.host, *(each.address for each in interfaces())}
    ports = table.endpoint.port, table.listing.web_port
    return any(host in hosts and port in ports for host, port in parse(typed))


def _meant(typed: str | None, tables: dict[Contact, Running]) -> tuple[Contact, Running]:
    if not tables:
        raise Problem(N_("No table from the home screen is running on this machine"))
    meant = [each for each in tables.items() if _is_meant(typed, each[1])]
    if len(meant) != 1:
        choices = ", ".join(f"{each.endpoint} ({each.listing.name})" for each in tables.values())
        raise Problem(N_("Give the name or address of one table: {tables}"), tables=choices)
    return meant[0]


async def _stop(contact: Contact, table: Running) -> bool:
    warnings = await (await SeparateTable.attach(contact)).close()
    click.echo(_("“{name}” has stopped.").format(name=table.listing.name))
    for sentence in warnings:
        click.echo(f"{explain(sentence)}.", err=True)
    if table.listing.started and not warnings:
        click.echo(_("The game is saved: you can continue it from the home screen."))
    return tell_of_a_loss(warnings)
