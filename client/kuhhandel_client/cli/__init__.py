"""The `kuhhandel` command. Each subcommand is a module, imported only when it is used."""

import importlib
import logging
import os
import sys
from collections.abc import Sequence

import click

from kuhhandel import __version__
from kuhhandel.system.files import home
from kuhhandel.text import clean
from kuhhandel.text.problems import Problem
from kuhhandel_client import crashes, i18n
from kuhhandel_client.cli.common import environment, streams
from kuhhandel_client.i18n import _
from kuhhandel_client.storage import Storage

COMMANDS = ("host", "stop", "join", "solo", "tables", "bot", "replay", "history", "arena", "doctor")
INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command


def _group() -> click.Group:
    from kuhhandel_client.cli.common import options

    @click.group(
        cls=_Commands,
        invoke_without_command=True,
        context_settings={"help_option_names": ["-h", "--help"]},
        help=_("The auction and bluffing card game. Run it without a command to play."),
    )
    @options.screen
    @options.interface
    @click.version_option(__version__, prog_name="kuhhandel", message="%(prog)s %(version)s")
    @click.pass_context
    def kuhhandel(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            from kuhhandel_client.cli.common.screens import show

            show()

    return kuhhandel


def _language(arguments: Sequence[str]) -> str:
    """Needed before the options are parsed, since their help and errors are translated too."""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        option, equals, value = argument.partition("=")
        if option == "--lang":
            return value if equals else following
    return Storage(home()).preferences.now.language or i18n.system_language()


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    environment.tidy()
    streams.set_up()
    i18n.current().own_names = environment.own_names
    logging.basicConfig(handlers=[crashes.QuietLog()])
    try:
        i18n.speak(_language(arguments))
        with i18n.libraries_too():
            status = _group().main(arguments, "kuhhandel", standalone_mode=False)
    except click.UsageError as mistake:
        command = mistake.ctx.command_path if mistake.ctx else "kuhhandel"
        command = command.replace("kuhhandel", environment.command(), 1)
        advice = _("See “{command} --help”.").format(command=command)
        with i18n.libraries_too():
            return _fail(f"{mistake.format_message()} {advice}", 2)
    except Problem as problem:
        return _fail(i18n.explain(problem) + ".")
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever was reading has had enough; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        return _fail(crashes.report(error))
    return status if isinstance(status, int) else 0


def _fail(sentence: str, status: int = 1) -> int:
    click.echo(clean(sentence), err=True)
    return status
