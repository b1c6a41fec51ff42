"""On the home page: the visitor's own tables that run without a screen, and how others closed."""

from functools import partial

from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.hosting import Hosting, Running
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.words import terms


def running_choice(entrance: Entrance, hosting: Hosting, table: Running, key: str) -> Choice:
    choices = [
        Choice("r", _("Return to the table"), partial(entrance.rejoin, hosting, table)),
        Choice("x", _("Stop the table"), partial(entrance.stop, hosting, table)),
    ]
    text = _("You opened this table, and it has gone on without you. It stops when all have left.")
    return Choice(
        key,
        _("Still running: {table}").format(table=table.listing.name),
        partial(offer, entrance.visitor, table.listing.name, choices, text),
        primary=True,
        detail=terms.state(table.listing),
        about=table.listing.id,
    )


def new_save_warnings(entrance: Entrance) -> list[str]:
    new = entrance.save_warnings[entrance.save_warnings_shown :]
    entrance.save_warnings_shown = len(entrance.save_warnings)
    return [f"{explain(sentence)}." for sentence in new]
