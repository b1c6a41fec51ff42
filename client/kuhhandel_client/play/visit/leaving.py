"""Asking before someone goes, whenever a game or other people would notice."""

from collections.abc import Callable
from functools import partial

from kuhhandel.protocol.requests import Leave
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.dialogs import MenuDialog
from kuhhandel_client.play.visit import unsaved
from kuhhandel_client.play.visit.visit import Visit


class Leaving(MenuDialog):
    pass


def ask_to_leave(visit: Visit, then: Callable[[], object], *, quitting: bool = False) -> None:
    """`quitting` says that `then` ends the program, and does not lead to the home screen."""
    table = visit.session.table
    if table is None or visit.adjourned:
        then()
        return

    def stop() -> None:
        visit.stops_table = True
        then()

    def go_for_good() -> None:
        visit.give_up_seat()
        stop()

    playing = table.playing and not visit.ended
    seated = playing and table.seat is not None
    others = (p for p in table.players + table.spectators if p.id != table.you and not p.level)
    company = any(others) and not (visit.ended or visit.solo)
    in_company = company or visit.session.record
    has_place = table.seat is not None and in_company and not (visit.ended or visit.solo)
    warning = unsaved.before_leaving(visit)
    saved = _("The game is saved: you can continue it from the home screen.")
    again = _("The lesson is not saved, but you can take it again from the home screen.")
    title, go = _("Leave?"), _("Leave")
    if quitting:
        saved = _("The game is saved: you can continue it when you next start Kuhhandel.")
        again = _("The lesson is not saved, but you can take it again another time.")
        title, go = _("Quit Kuhhandel?"), _("Quit")
    saved = saved if table.saving else _("The game is not being saved!")
    if (visit.guide or visit.solo) and playing:
        text, choices = again if visit.guide else saved, [Choice("y", go, stop)]
    elif visit.own and (company or playing):
        text = _("You are hosting: stopping the table stops it for everyone.")
        text = f"{text} {saved}" if playing else text
        to_a_bot = partial(visit.session.send, Leave())
        choices = [
            *only_if(seated, Choice("b", _("Give my seat to a bot, and keep hosting"), to_a_bot)),
            *only_if(company, Choice("g", _("Go, and let the others play on"), then)),
            Choice("y", _("Stop the table"), stop),
        ]
    elif seated:
        text = _("The game is still on.")
        choices = [
            Choice("y", _("Go, but keep my seat"), then),
            Choice("b", _("Go for good: a bot takes my seat"), go_for_good, visit.connected),
        ]
    elif warning or has_place:
        text = _("You give up your seat at this table.") if has_place else ""
        choices = [Choice("y", go, go_for_good)]
    else:
        go_for_good()
        return
    text = "\n\n".join(filter(None, (text, warning)))
    visitor = visit.visitor
    if not any(isinstance(page, Leaving) for page in visitor.pages):
        stay = Choice("n", _("Keep playing") if seated else _("Stay"), lambda: None)
        visitor.open(Leaving(visitor, lambda: title, lambda: [stay, *choices], text))
