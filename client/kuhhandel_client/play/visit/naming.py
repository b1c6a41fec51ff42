"""Correcting one's name at a table."""

from functools import partial

from kuhhandel.protocol.requests import Rename
from kuhhandel.text import NAME_LENGTH, likeness
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import Interruption, TextPrompt
from kuhhandel_client.play.core.settings import show_settings
from kuhhandel_client.play.visit.visit import Visit


def show_settings_at_table(visit: Visit) -> None:
    def name() -> Choice:
        return Choice("n", _("Your name"), partial(ask_new_name, visit), detail=visit.me.name)

    show_settings(visit.visitor, name)


def ask_new_name(visit: Visit) -> None:
    title, text = _("Your name"), _("What should the others call you?")
    rename, name = partial(_rename, visit), visit.me.name
    visit.visitor.open(
        TextPrompt(visit.visitor, title, text, rename, limit=NAME_LENGTH, value=name)
    )


def offer_changed_name(visit: Visit) -> None:
    """For a name that was changed on the home screen. On a shared laptop it may be another's."""
    new, old, table = visit.visitor.settings.name, visit.me.name, visit.table
    taken = [visit.session.hello.name, *(each.name for each in table.players + table.spectators)]
    if new and likeness(new) not in map(likeness, taken):
        choices = [
            Choice("n", _("Stay {name}").format(name=old), lambda: None),
            Choice("y", _("Play as {name}").format(name=new), partial(_rename, visit, new)),
        ]
        visit.visitor.open(Interruption(visit.visitor, lambda: _("Your name"), lambda: choices))


def _rename(visit: Visit, name: str) -> None:
    visit.wanted_name = name
    visit.session.send(Rename(name))
