"""Asking before someone goes, whenever a game or other people would notice."""

from collections.abc import Callable
from functools import partial

from kuhhandel.protocol.requests import Leave
from kuhhandel_client.i18n import _
from kuhhandel_client.play.choices import Choice, only_if
from kuhhandel_client.play.dialogs import MenuDialog
from kuhhandel_client.play.visit import Visit


class Leaving(MenuDialog):
    pass


def ask_to_leave(visit: Visit, then: Callable[[], object]) -> None:
    table = visit.session.table
    if table is None or visit.ended or visit.adjourned:
        then()
        return

    def go_for_good() -> None:
        visit.give_up_seat()
        then()

    seated = table.playing and table.seat is not None
    company = any(p.id != table.you and not p.level for p in table.players + table.spectators)
    saved = _("The game is saved: you can continue it from the home screen.")
    saved = saved if table.saving else _("The game is not being saved!")
    if visit.guide and table.playing:
        text = _("The lesson is not saved, but you can take it again from the home screen.")
        choices = [Choice("y", _("Leave"), then)]
    elif visit.solo and table.playing:
        text, choices = saved, [Choice("y", _("Leave"), then)]
    elif visit.own and (company or table.playing):
        text = _("You are hosting: if you go, the table stops for everyone.")
        text = f"{text} {saved}" if table.playing else text
        to_a_bot = partial(visit.session.send, Leave())
        choices = [
            *only_if(seated, Choice("b", _("Give my seat to a bot, and keep hosting"), to_a_bot)),
            Choice("y", _("Stop the table"), then),
        ]
    elif seated:
        text = _("The game is still on.")
        choices = [
            Choice("y", _("Go, but keep my seat"), then),
            Choice("b", _("Go for good: a bot takes my seat"), go_for_good, visit.connected),
        ]
    else:
        go_for_good()
        return
    visitor = visit.visitor
    if not any(isinstance(page, Leaving) for page in visitor.pages):
        stay = Choice("n", _("Keep playing") if seated else _("Stay"), lambda: None)
        visitor.open(Leaving(visitor, lambda: _("Leave?"), lambda: [stay, *choices], text))
