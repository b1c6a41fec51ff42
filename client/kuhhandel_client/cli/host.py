"""`kuhhandel host`: a table without a screen."""

import asyncio
import signal
import sys
from contextlib import suppress
from typing import Any

import click
from click.core import ParameterSource

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel.system.files import home
from kuhhandel.system.interfaces import machine_name
from kuhhandel.text import TITLE_LENGTH, clean, likeness
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.cli.common import options
from kuhhandel_client.cli.common.rule_flags import rule_flags, setup_from
from kuhhandel_client.hosting.commentary import Commentary
from kuhhandel_client.hosting.own_tables import LazyWeb, new_host
from kuhhandel_client.hosting.save_warnings import LOST, save_warnings, tell_of_a_loss
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.optional_rules import OPTIONAL_RULES
from kuhhandel_client.storage import Storage
from kuhhandel_client.words import terms
from kuhhandel_server import Host, saved_games

SECONDS_FOR_STRAGGLERS = 5

_PORT = click.IntRange(1, 65534)
_FIXED_BY_THE_SAVED_GAME = {
    **{option: f"--{option}" for option in ("bots", "level", "seats")},
    **{rule.field: rule.flag for rule in OPTIONAL_RULES},
}


@click.command(help=_("Host a table without a screen, and print the play-by-play."))
@click.option("--name", callback=options.text(TITLE_LENGTH), help=_("The table's name."))
@click.option("--port", type=_PORT, help=_("5844 unless given; if taken, the next free even one."))
@click.option("--bots", type=click.IntRange(0, MOST_PLAYERS), default=0, help=_("Seat some bots."))
@options.level
@click.option(
    "--seats",
    type=click.IntRange(FEWEST_PLAYERS, MOST_PLAYERS),
    help=_("Start as soon as this many seats are filled."),
)
@options.pace
@rule_flags()
@options.passcode
@click.option("--once", is_flag=True, help=_("Exit after one game."))
@click.option("--resume", is_flag=True, help=_("Bring back the latest unfinished game."))
@click.option("--web", is_flag=True, help=_("Let guests join from a browser too."))
@click.option("--web-port", type=_PORT, help=_("The port for browsers: the table's plus one."))
@options.language
@options.interface
def host(
    *,
    name: str,
    port: int | None,
    bots: int,
    level: str,
    seats: int | None,
    pace: Pace,
    passcode: str,
    once: bool,
    resume: bool,
    web: bool,
    web_port: int | None,
    **flags: Any,
) -> None:
    if seats and bots > seats:
        raise click.UsageError(_("There are more bots than seats."))
    if bots == MOST_PLAYERS and not seats:
        raise click.UsageError(_("Six bots leave nobody to start the game: add --seats 6."))
    for option, flag in _FIXED_BY_THE_SAVED_GAME.items():
        if resume and _given(option):
            sentence = _("A resumed game keeps its own settings: leave out {option}.")
            raise click.UsageError(sentence.format(option=flag))

    def new_table() -> Host:
        title = clean(machine_name(), TITLE_LENGTH) or "Kuhhandel"
        settings = setup_from(flags).at_table(title, level=level, starts_at=seats)
        return new_host(settings, [level] * bots)

    async def serve() -> None:
        host = _resume(name) if resume else new_table()
        settings = host.settings
        settings.name = name or settings.name
        settings.port = port or settings.port
        settings.web_port = web_port or settings.web_port
        settings.web |= web or bool(web_port)
        settings.pace = pace if _given("pace") else settings.pace
        if passcode:
            settings.lock(passcode)
        await _serve(host, once=once)

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve())


def _given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def _resume(name: str) -> Host:
    """The latest table that nobody is hosting: of this name, if any has it."""
    saved, problems = saved_games()
    games = [each for each in saved if each.table.settings.lan]
    if not games:
        nothing = Problem(N_("There is no unfinished game to resume: host without --resume"))
        raise problems[0] if problems else nothing
    for problem in problems:
        click.echo(clean(explain(problem)), err=True)
    named = [each for each in games if likeness(each.table.settings.name) == likeness(name)]
    exact = [each for each in named if each.table.settings.name == name]
    *later, earliest = exact or named or games
    for game in later:
        with suppress(Problem):
            return Host.resume(game.file, web=LazyWeb())
    return Host.resume(earliest.file, web=LazyWeb())


async def _wait_for_stragglers(host: Host) -> None:
    """Whoever was cut off at the last move would otherwise never hear how the game ended."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_STRAGGLERS):
            await host.until(lambda: host.closed or not host.anyone_away)


async def _serve(host: Host, *, once: bool) -> None:
    commentary = Commentary(host)
    preferences = Storage(home()).preferences
    if preferences.problem:
        click.echo(clean(explain(preferences.problem)), err=True)
    if not preferences.now.has_hosted:
        commentary.say(_(terms.FIREWALL))
        preferences.change(has_hosted=True)
    if not preferences.now.told_lid:
        commentary.say(_(terms.KEEP_THE_LID_OPEN))
        preferences.change(told_lid=True)
    serving = asyncio.current_task()
    assert serving
    if sys.platform != "win32":
        # A lost terminal stops the table in good order, unless nohup has said to play on.
        for each in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(each) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(each, serving.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await host.open()
            await host.until(lambda: host.closed or (once and host.has_result))
            await _wait_for_stragglers(host)
    finally:
        await host.close()
        commentary.say_what_is_saved()
        commentary.finish()
    if tell_of_a_loss(save_warnings(host)):
        raise Problem(LOST)
