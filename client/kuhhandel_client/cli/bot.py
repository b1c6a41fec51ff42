"""`kuhhandel bot`: one game at someone else's table."""

import asyncio
import time
from random import Random
from typing import Any

import click

from kuhhandel import bots
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.requests import Leave
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.cli.common import options
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.bot_player import BotFailed, BotPlayer
from kuhhandel_client.net.discovery import Lookout, locate, only
from kuhhandel_client.net.routes import SECONDS_BETWEEN_TRIES, LanRoute
from kuhhandel_client.net.session import Connectivity, Heard, Session
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_client.words import answers
from kuhhandel_client.words.narration import narrate

# A bot is often started together with its host.
SECONDS_TO_FIND_A_TABLE = 15
SECONDS_TO_TRY_AN_ADDRESS = 4


@click.command(help=_("Send a bot to play one game at a table."))
@click.argument("table", required=False)
@click.option(
    "--level",
    default="normal",
    help=_("{levels}, or your own module:Class.").format(levels=", ".join(bots.LEVELS)),
)
@options.name
@options.passcode
@options.language
@options.interface
def bot(table: str | None, level: str, name: str, passcode: str) -> None:
    player = bots.load(level)
    try:
        asyncio.run(_play(table, player, name, passcode))
    except BotFailed as failure:
        raise Problem(
            N_("The bot {bot} failed with {fault} in this position: {view}"),
            bot=level,
            fault=repr(failure.__cause__ or f"{failure.move}: {failure.why}"),
            view=failure.view,
        ) from None


async def _find(typed: str | None) -> Nearby:
    last_try = time.monotonic() + SECONDS_TO_TRY_AN_ADDRESS
    while typed:
        try:
            return await locate(typed, seconds=SECONDS_TO_FIND_A_TABLE)
        except Problem:
            if time.monotonic() > last_try:
                raise
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
    async with Lookout() as lookout:
        found = await lookout.search(lambda _table: True, SECONDS_TO_FIND_A_TABLE)
        return only([each for each in found if not each.listing.started] or found)


def _report_connection(heard: Heard) -> None:
    if heard is Connectivity.LOST:
        click.echo(_("The connection is lost. Waiting for the table…"))
    elif heard is Connectivity.RESTORED:
        click.echo(_("Back at the table."))


async def _play(typed: str | None, level: type[bots.Bot], name: str, passcode: str) -> None:
    table = await _find(typed)
    route = LanRoute(table.endpoint, table.listing.id)
    session = Session(route, new_token(), name, passcode=passcode, bot=True)
    player = BotPlayer(session, level, Random())
    session.listeners.append(_report_connection)
    click.echo(_("Joining “{name}”…").format(name=table.listing.name))
    visit = asyncio.create_task(session.run())
    try:
        ends: list[asyncio.Future[Any]] = [visit, player.done]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    finally:
        session.send(Leave())
        visit.cancel()
        await asyncio.wait([visit])
    if player.done.done():
        player.done.result()
        names = session.record.header.players if session.record else ()
        for game_over in session.events[-1:]:
            click.echo(narrate(game_over, names))
    elif isinstance(visit.exception(), OSError):
        raise answers.unreachable()
    elif visit.result().reason == GoodbyeReason.ADJOURNED:
        click.echo(explain(answers.goodbye(visit.result())))
    else:
        raise answers.goodbye(visit.result())
