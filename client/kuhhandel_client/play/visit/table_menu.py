"""The menus at a table: what anyone can do there, and what its owner can."""

from collections.abc import Callable, Sequence
from functools import partial

from kuhhandel.protocol import requests
from kuhhandel.protocol.news import Hold, MemberKind, Profile
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import DUEL
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if, switch
from kuhhandel_client.play.core.dialogs import MenuDialog, confirm, offer
from kuhhandel_client.play.core.qr_code import qr_code
from kuhhandel_client.play.core.settings import simple_view_switch
from kuhhandel_client.play.setup.rule_menus import clock_dial
from kuhhandel_client.play.visit.claiming import claim_choice
from kuhhandel_client.play.visit.leaving import ask_to_leave
from kuhhandel_client.play.visit.members import absent_seats, seat_note
from kuhhandel_client.play.visit.naming import show_settings_at_table
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.words import terms


def show_table_menu(visit: Visit, commands: Sequence[Choice]) -> None:
    """`commands` are those of the table that have no place on its screen."""
    visitor, send = visit.visitor, visit.session.send

    def choices() -> list[Choice]:
        table = visit.table
        always = [
            Choice("o", _("Settings…"), partial(show_settings_at_table, visit)),
            *(each._replace(label=each.label[0].upper() + each.label[1:]) for each in commands),
            Choice("x", _("Leave the table…"), partial(ask_to_leave, visit, visitor.go_home)),
        ]
        if visit.guide:
            # A clock or a stand-in would make moves that the lesson does not have.
            return always
        paused = table.hold in (Hold.PAUSED, Hold.GATHERING)
        pause = partial(send, requests.Pause(not paused))
        # The owner need not wait until the table has.
        absent = [each for each in _absentees(visit) if table.mine or each.idle]
        stand_ins = [stand_in(visit, player, "" if n else "b") for n, player in enumerate(absent)]
        owners = [
            Choice("w", _("Players…"), partial(show_members, visit)),
            Choice("s", _("Stop for tonight"), partial(_confirm_adjourning, visit)),
            Choice("n", _("End now and score"), partial(_confirm_ending, visit)),
        ]
        return [
            *only_if(table.mine or table.seat is not None, *stand_ins),
            Choice(
                *(("r", _("Resume")) if paused else ("p", _("Pause"))),
                pause,
                table.seat is not None,
            ),
            *only_if(table.seat is not None, simple_view_switch(visitor)),
            *claim_choice(visit, even_if_unlikely=True),
            _pace_dial(visit),
            *only_if(table.mine, *owners),
            *always,
        ]

    ways = terms.join_commands(visit.table)[:1] + terms.links(visit.table)[:1]
    text = _("To join: {way}").format(way="\n".join(ways)) if ways else ""
    code = qr_code(visit.table)
    visitor.open(MenuDialog(visitor, lambda: visit.table.name, choices, text, code=code))


def _pace_dial(visit: Visit) -> Choice:
    table, send = visit.table, visit.session.send
    turn = clock_dial(
        Setup.of(table), lambda to: send(requests.SetPace(to.pace)), enabled=table.mine
    )
    # In a duel it only sets how long moments are held and bots think.
    return turn._replace(label=_("Pace")) if len(table.players) == DUEL else turn


def show_members(visit: Visit) -> None:
    def let_back(member: Profile) -> None:
        visit.session.send(requests.LetBack(member.id))
        visit.visitor.display.toast(_("Tell {name} to join again.").format(name=member.name))

    def choices() -> list[Choice]:
        table = visit.table
        return [
            Choice(
                "",
                member.name,
                partial(show_member, visit, member),
                enabled=bool(_powers_over(visit, member)),
                detail=seat_note(table, member) if member in table.players else _("watching"),
                about=member.id,
            )
            # Their own seat last: they have mostly come for somebody else's.
            for member in sorted(table.players + table.spectators, key=lambda m: m.id == table.you)
        ] + [
            Choice(
                "",
                _("Let {name} back in").format(name=member.name),
                partial(let_back, member),
                detail=_("removed"),
                about=member.id,
            )
            for member in table.removed
        ]

    visit.visitor.open(MenuDialog(visit.visitor, lambda: _("Players"), choices))


def show_member(visit: Visit, member: Profile) -> None:
    powers = partial(_powers_over, visit, member)
    visit.visitor.open(MenuDialog(visit.visitor, lambda: member.name, powers))


def _powers_over(visit: Visit, member: Profile) -> list[Choice]:
    table = visit.table
    member = table.member(member.id) or member
    seated = any(player.id == member.id for player in table.players)
    powers = _aids(visit, member) if seated and table.mine else []
    if member.id == table.you:
        simple = simple_view_switch(visit.visitor)
        return [*powers, simple._replace(note=_("Fewer words, and big buttons with pictures."))]
    if not ((seated and table.playing) or member.displaced):
        more = "" if member.kind == MemberKind.BOT else "…"
        powers.append(
            Choice("r", _("Remove from the table") + more, partial(_remove, visit, member))
        )
    if seated and member.kind == MemberKind.PERSON and not member.away:
        hand_over = partial(_confirm_handing_over, visit, member)
        powers.append(Choice("o", _("Make owner of the table") + "…", hand_over))
    if seated and table.playing:
        powers += only_if(member in _absentees(visit), stand_in(visit, member, "b"))
        people = [each for each in table.spectators if each.kind == MemberKind.PERSON]
        people = [each for each in people if not each.away]
        for newcomer in people if member.away or member.kind == MemberKind.BOT else ():
            give = partial(_give_seat, visit, member, newcomer)
            label = _("{name} takes this seat").format(name=newcomer.name)
            too_soon = member.away and not member.long_away
            detail = _("after a minute away") if too_soon else ""
            powers.append(Choice("", label, give, not too_soon, detail=detail, about=newcomer.id))
    return powers


def _aids(visit: Visit, player: Profile) -> list[Choice]:
    """What the owner can give a child, or anyone else."""
    table, send = visit.table, visit.session.send

    def set_head_start(on: bool) -> None:
        send(requests.SetHeadStart(player.id, on))

    def set_hints(on: bool) -> None:
        send(requests.SetHints(player.id, on))

    ahead = table.players.index(player) in table.variant.head_start
    head_start = switch("a", _("Head start"), ahead, set_head_start)
    hints = switch("h", _("Hints"), player.hints, set_hints)
    return [
        *only_if(not table.playing, head_start._replace(note=_(terms.HEAD_START))),
        *only_if(
            player.kind == MemberKind.PERSON and not visit.solo,
            hints._replace(note=_("They can ask what a good move would be. Everyone is told.")),
        ),
    ]


def _remove(visit: Visit, member: Profile) -> None:
    remove = partial(visit.session.send, requests.Remove(member.id))
    if member.kind == MemberKind.BOT:
        remove()
    else:
        text = _("{name} must go, and stays out until you let them back.").format(name=member.name)
        _confirm(visit, _("Remove from the table"), text, remove)


def _give_seat(visit: Visit, absent: Profile, newcomer: Profile) -> None:
    give = partial(visit.session.send, requests.GiveSeat(absent.id, newcomer.id))
    if absent.kind == MemberKind.BOT:
        give()
    else:
        text = _("{name} then sees and plays the cards of {other}, who can ask for them back.")
        _confirm(
            visit, _("Give the seat away"), text.format(name=newcomer.name, other=absent.name), give
        )


def _absentees(visit: Visit) -> list[Profile]:
    return [visit.table.players[seat] for seat in absent_seats(visit.table, visit.session.view)]


def stand_in(visit: Visit, player: Profile, key: str) -> Choice:
    gone, idle = _("A bot plays until {name} is back"), _("A bot plays until {name} wakes up")
    label = (gone if player.away else idle).format(name=player.name)
    return Choice(
        key, label, partial(visit.session.send, requests.StandIn(player.id)), about=player.id
    )


def play_unsaved(visit: Visit) -> Choice:
    text = _("If the host stops before there is room again, the moves from here on are lost.")
    title, go_on = _("Play unsaved"), partial(visit.session.send, requests.PlayUnsaved())
    choices = [Choice("n", _("Wait for room"), lambda: None), Choice("y", title, go_on)]
    return Choice("u", f"{title}…", partial(offer, visit.visitor, title, choices, text))


def _confirm_adjourning(visit: Visit) -> None:
    text = _("The game stops for everyone and is saved. The host can continue it another day.")
    _confirm(visit, _("Stop for tonight"), text, partial(visit.session.send, requests.Adjourn()))


def _confirm_ending(visit: Visit) -> None:
    text = _("The game ends for good, and the quartets so far are scored.")
    _confirm(visit, _("End now and score"), text, partial(visit.session.send, requests.EndNow()))


def _confirm_handing_over(visit: Visit, heir: Profile) -> None:
    text = _("{name} then runs the table, and you no longer do.").format(name=heir.name)
    hand_over = partial(visit.session.send, requests.HandOver(heir.id))
    _confirm(visit, _("Make owner of the table"), text, hand_over)


def _confirm(visit: Visit, title: str, text: str, action: Callable[[], object]) -> None:
    confirm(visit.visitor, title, text, action, _("Keep playing") if visit.table.playing else "")
