"""Asking the player before their seat or passcode could go where they did not mean."""

import asyncio
from collections.abc import Callable
from functools import partial

from kuhhandel.text import TITLE_LENGTH
from kuhhandel_client.i18n import _
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import Interruption, TextPrompt
from kuhhandel_client.play.core.visitor import Visitor


async def ask_passcode(visitor: Visitor, *, was_wrong: bool) -> str:
    """Empty if the player gives up."""
    text = _("That is not the passcode. Try again.") if was_wrong else _("Ask the host for it.")
    answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    give_up = partial(answer.set_result, "")
    visitor.open(
        TextPrompt(
            visitor, _("Passcode"), text, answer.set_result, limit=TITLE_LENGTH, cancelled=give_up
        )
    )
    return await answer


async def trusts_new_key(visitor: Visitor) -> bool:
    text = _(
        "This table's key has changed. Its host may have moved the game to another machine, "
        "or somebody may be posing as them to get your seat. Ask the host."
    )
    no, yes = _("Stay away"), _("It is the same host: join")
    return await _ask(visitor, _("Is this the same host?"), text, no, yes)


async def wants_seat_back(visitor: Visitor) -> bool:
    text = _("Your seat is now being played from another window") + "."
    return await _ask(visitor, _("You have moved"), text, _("Leave"), _("Play here again"))


async def _ask(visitor: Visitor, title: str, text: str, if_not: str, if_so: str) -> bool:
    answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    no, yes = (partial(answer.set_result, each) for each in (False, True))
    choices = [Choice("n", if_not, no), Choice("y", if_so, yes)]
    visitor.open(Interruption(visitor, lambda: title, lambda: choices, text, no))
    return await answer


class AnotherTableDialog(Interruption):
    def __init__(self, visitor: Visitor, table: Nearby, join: Callable[[Nearby], object]) -> None:
        text = _("Your table does not answer. “{name}”, on {machine}, is now at its address.")
        text = text.format(name=table.listing.name, machine=table.listing.machine)
        choices = [
            Choice("n", _("Wait for my table"), lambda: None),
            Choice("y", _("Join the new table"), partial(join, table)),
        ]
        super().__init__(visitor, lambda: _("Another table"), lambda: choices, text)
