"""What can be done at the table besides making a move."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kuhhandel.protocol.news import Hold, TableState
from kuhhandel.protocol.requests import Pause, Sit, SkipMoment
from kuhhandel.rules import View
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.text import short_names
from kuhhandel_client.play.table.open_money import OpenMoney
from kuhhandel_client.play.table.whole_log import WholeLog
from kuhhandel_client.play.visit.claiming import claim_choice
from kuhhandel_client.play.visit.members import absent_seats
from kuhhandel_client.play.visit.table_menu import play_unsaved, show_table_menu, stand_in
from kuhhandel_client.play.visit.visit import Visit

_LAST_PLACE = 4


def while_waiting(visit: Visit, table: TableState) -> list[Choice]:
    """The buttons of a player who has no decision to make."""
    held, send = visit.session.held, visit.session.send
    if table.hold == Hold.NO_ROOM and table.mine and visit.connected:
        return [play_unsaved(visit)]
    if not visit.connected:
        return []
    if table.seat is None:
        return [each.at(_LAST_PLACE) for each in claim_choice(visit)]
    if held and held.skippable and not table.hold:
        return [Choice("enter", _("Skip"), partial(send, SkipMoment())).at(_LAST_PLACE)]
    if table.hold in (Hold.PAUSED, Hold.GATHERING):
        label = _("Resume") if table.hold == Hold.PAUSED else _("Go on without them")
        return [Choice("r", label, partial(send, Pause(False)), primary=True)]
    if table.players[table.seat].stand_in:
        return [Choice("r", _("I'm back"), partial(send, Sit()), primary=True)]
    view = visit.session.view
    for seat in absent_seats(table, view):
        if table.players[seat].idle and view and seat in view.awaited and not table.hold:
            label = _("A bot plays for {name}").format(name=short_names(visit.names, 12)[seat])
            choice = stand_in(visit, table.players[seat], "b")
            return [choice._replace(label=label, commits=True).at(_LAST_PLACE)]
    return []


class Commands(NamedTuple):
    """The keys of all work at the table."""

    on_screen: list[Choice]
    in_the_menu: list[Choice]


def at_any_time(
    visit: Visit, view: View, *, show_hint: Callable[[], None], show_help: Callable[[], None]
) -> Commands:
    visitor = visit.visitor
    hiding, sound = visitor.hiding_money, visitor.settings.sound

    def show_log() -> None:
        visitor.open(WholeLog(visit, secrets=not visitor.hiding_money))

    def show_money() -> None:
        visitor.open(OpenMoney(visit))

    hide = Choice("*", _("show money") if hiding else _("hide money"), visitor.toggle_hiding_money)
    toggle_sound = partial(visitor.change_settings, sound=not sound)
    # A phone's bar has no room for the help, and the simple view none for either of these.
    shows_help, shows_hide = not (visitor.in_browser or visit.simple), hiding or not visit.simple
    in_the_menu = [
        *only_if(not shows_help, Choice("?", _("how to play"), show_help)),
        *only_if(not shows_hide, hide),
        Choice("l", _("the whole log"), show_log),
        *only_if(view.hands, Choice("%", _("everyone's money"), show_money)),
        # Not a letter: each is taken, on a Latin layout or as a look-alike on a Russian one.
        Choice("=", _("sound off") if sound else _("sound on"), toggle_sound),
        *only_if(not visitor.in_browser, Choice("q", _("quit"), visitor.ask_to_quit)),
    ]
    on_screen = [
        *only_if(visit.has_hints, Choice("!", _("hint"), show_hint)),
        Choice("t", _("talk"), visitor.display.open_chat),
        *only_if(view.seat is not None and shows_hide, hide),
        Choice("m", _("menu"), partial(show_table_menu, visit, in_the_menu)),
        *only_if(shows_help, Choice("?", _("help"), show_help)),
    ]
    return Commands(on_screen, in_the_menu)
