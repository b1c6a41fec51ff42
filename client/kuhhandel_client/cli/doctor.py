"""`kuhhandel doctor`: why tables cannot be found or reached."""

import asyncio
import os
import sys

import click

from kuhhandel.system.files import home
from kuhhandel.text import TITLE_LENGTH, clean
from kuhhandel_client.cli.common import options
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.storage import Storage


@click.command(help=_("Say why tables cannot be found or reached."))
@click.argument("table", required=False)
@options.language
@options.interface
def doctor(table: str | None) -> int:
    # Here, so that `kuhhandel --help` does not wait for zeroconf.
    from kuhhandel_client.net.checkup import check
    from kuhhandel_client.words.diagnosis import Finding, Mark, diagnose

    click.echo(_("Checking the network, which takes a few seconds…"))
    typed = clean(table or "", TITLE_LENGTH * 2) or None
    terminal = os.environ.get("TERM_PROGRAM", "")
    findings = diagnose(asyncio.run(check(typed)), typed, sys.platform, terminal)
    if problem := Storage(home()).preferences.problem:
        fix = _("Mend or delete that file. Until then, the default settings are used.")
        findings.append(Finding(Mark.DOUBT, clean(explain(problem)), (fix,)))
    for finding in findings:
        click.echo(f"{finding.mark.value} {finding.text}")
        for fix in finding.fixes:
            click.echo(f"    - {fix}")
    return int(any(each.mark is Mark.BAD for each in findings))
