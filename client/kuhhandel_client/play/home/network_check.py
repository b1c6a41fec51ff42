"""The findings of `kuhhandel doctor` on the screen, for whoever has no command line."""

import os
import sys

from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net import checkup
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import Reading, offer, tell
from kuhhandel_client.play.core.text import BLANK, Tone, line
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.words.diagnosis import Mark, diagnose

# Sentences that send their reader to the command, and what is said where a key does its job.
WITHOUT_THE_COMMAND = {
    "No table answers at {address}: check it, or run “kuhhandel doctor”": N_(
        "No table answers at {address}"
    ),
    "No table called “{name}” answers: see “kuhhandel tables” or “kuhhandel doctor”": N_(
        "No table called “{name}” answers"
    ),
    "The table does not answer: try again, or run “kuhhandel doctor”": N_(
        "The table does not answer"
    ),
    "No table was found: give its address, or run “kuhhandel doctor”": N_("No table was found"),
}
_TONES = {Mark.GOOD: Tone.GOOD, Mark.DOUBT: Tone.STRONG, Mark.BAD: Tone.ALARM}


def tell_why(visitor: Visitor, why: Problem) -> None:
    """Why they are back at home. If no table answered, the check is a key away."""
    if why.sentence not in WITHOUT_THE_COMMAND:
        tell(visitor, _("Kuhhandel"), f"{explain(why)}.")
        return
    sought = str(why.values.get("address") or why.values.get("name") or "")
    choices = [
        Choice("enter", _("OK"), lambda: None),
        Choice("d", _("Find out why"), lambda: visitor.open(NetworkCheck(visitor, sought))),
    ]
    text = explain(Problem(WITHOUT_THE_COMMAND[why.sentence], **why.values))
    offer(visitor, _("Kuhhandel"), choices, f"{text}.")


class NetworkCheck(Reading):
    def __init__(self, visitor: Visitor, sought: str = "") -> None:
        waiting = line(_("Checking the network, which takes a few seconds…"))
        super().__init__(visitor, _("Finding a table"), [waiting])
        self._sought = sought or None

    def on_open(self) -> None:
        self.tasks.start(self._check())

    async def _check(self) -> None:
        facts, terminal = await checkup.check(self._sought), os.environ.get("TERM_PROGRAM", "")
        lines = []
        for mark, text, fixes in diagnose(facts, self._sought, sys.platform, terminal, keys=True):
            lines += [line(f"{mark.value} {text}", _TONES[mark])]
            lines += [*(line(f"  - {fix}") for fix in fixes), BLANK]
        self._lines = lines
        self.changed()
