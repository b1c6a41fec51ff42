"""What the table says when it is not asking this player anything."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, assert_never

from kuhhandel.protocol.news import Hold, MemberKind, TableState
from kuhhandel.protocol.pace import AFTER_A_BID
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import (
    QUARTET,
    Answering,
    Bid,
    Bidding,
    Choosing,
    Claiming,
    ClockKind,
    Deciding,
    DecidingClaim,
    Laying,
    Over,
    Paying,
    PayingClaim,
    Reoffering,
    Sharing,
    View,
)
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Session
from kuhhandel_client.optional_rules import in_brief
from kuhhandel_client.play.core.text import Line, Tone, line, short_names
from kuhhandel_client.play.visit.members import absent_seats
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.words.sentences import Sentence, who


class Headline(NamedTuple):
    table: Line
    deck: Line


class Clock(NamedTuple):
    call: Line
    # Of the whole time, from 1 down to 0.
    share: float
    seconds: int
    urgent: bool
    running: bool


def headline(table: TableState, view: View, *, simple: bool) -> Headline:
    selling = not isinstance(view.phase, Choosing | Answering | Reoffering | Over)
    if not view.deck:
        deck = _("The last card") if selling else _("The deck is empty: trades only")
    elif view.next_donkey and not simple:
        deck = _("Deck {cards} · next donkey pays {amount}")
    else:
        deck = _("Deck {cards}")
    cards = line(deck.format(cards=view.deck, amount=view.next_donkey), Tone.QUIET)
    if not table.saving:
        return Headline(line(_("The game is not being saved!"), Tone.ALARM), cards)
    briefs = [] if simple else in_brief(Setup.of(table), duel=view.duel)
    if hinted := [each.name for each in table.players if each.hints]:
        briefs.insert(0, _("hints: {names}").format(names=", ".join(short_names(hinted, 8))))
    rules = "".join(f"{rule} · " for rule in briefs)
    return Headline(line(rules, Tone.LABEL) + line(table.name, Tone.HEADING), cards)


def interruption(visit: Visit, names: Sequence[str]) -> tuple[Sentence, str] | None:
    """Why this player cannot move at all just now, and what happens next."""
    table = visit.table
    if visit.adjourned:
        stopped = Sentence(_("The table has stopped for now, and the game is saved."))
        advice = _("Quit, or wait here: your seat returns when the host continues.")
        return stopped, "" if table.seat is None else advice
    if not visit.connected:
        lost = Sentence(_("The connection is lost. Looking for the table…"))
        if not table.saving:
            return lost, _("The game was not being saved, so moves may be lost.")
        return lost, _("Your seat and your cards are safe.")
    if table.hold == Hold.NO_ROOM:
        full = Sentence(_("The game waits: the host's disk is full or cannot be written."))
        if table.mine:
            return full, _("Make room on it and play goes on, or play unsaved.")
        return full, _("It goes on when there is room, or the table's owner plays unsaved.")
    if table.hold == Hold.PAUSED:
        return Sentence(_("The game is paused.")), ""
    if table.hold:
        missing = [who(names, seat).name for seat, each in enumerate(table.players) if each.away]
        away = _("Away: {names}").format(names=", ".join(missing))
        return Sentence(_("Waiting for players to return.")), away
    if table.seat is not None and table.players[table.seat].stand_in:
        return Sentence(_("A bot is playing for you.")), _("Press r to play yourself again.")
    return None


def stall(session: Session) -> str:
    """Said while the connection is open but nothing gets through."""
    if not session.stalled:
        return ""
    match session.unanswered[-1:]:
        case [Bid(amount)]:
            return _("The connection has stalled. Your {amount} is on its way.").format(
                amount=amount
            )
        case [_move]:
            return _("The connection has stalled. Your move is on its way.")
    return _("The connection has stalled. You can still move: it will be sent.")


def happening(view: View, names: Sequence[str]) -> Sentence:
    at = partial(who, names)
    match view.phase:
        case Choosing():
            return Sentence(_("{name} is choosing what to do…"), name=at(view.turn))
        case Bidding() if view.seat == view.turn:
            return Sentence(_("You are the auctioneer: the others bid, then you decide."))
        case Bidding(bidders=bidders) if view.seat is not None and view.seat not in bidders:
            return Sentence(_("You could not pay, so you are out for this card."))
        case Bidding():
            return Sentence(_("{name} is holding an auction."), name=at(view.turn))
        case Deciding() | DecidingClaim():
            return Sentence(_("{name} is deciding whether to sell or buy…"), name=at(view.turn))
        case Paying(leader=leader) | PayingClaim(leader=leader):
            return Sentence(_("{name} is counting out the money…"), name=at(leader))
        case Answering(trade):
            return Sentence(_("{name} must accept or counter…"), name=at(trade.target))
        case Reoffering():
            return Sentence(_("A tie: {name} is making a new offer…"), name=at(view.turn))
        case Laying(seat):
            return Sentence(_("{name} must lay a card or take the rat…"), name=at(seat))
        case Claiming() if view.seat == view.turn:
            return Sentence(_("You are the auctioneer: the others claim, then you decide."))
        case Claiming(silent=silent) if view.seat is not None and view.seat not in silent:
            return Sentence(_("Your answer is in. The highest claim wins."))
        case Claiming():
            return Sentence(_("Who offers the most cards?"))
        case Sharing():
            return Sentence(
                _("{name} is looking at a card, to keep it or give it…"), name=at(view.turn)
            )
        case Over():
            return Sentence(_("The game is over."))
    assert_never(view.phase)


def absence(table: TableState, view: View, names: Sequence[str]) -> str:
    """Who is keeping the table waiting, if anyone."""
    for seat in absent_seats(table, view):
        player = table.players[seat]
        if seat not in view.awaited or (view.phase.racers and not player.idle):
            continue
        text = _("{name} is away.") if player.away else _("{name} seems to be asleep.")
        text = _("{name} is still looking at the last game.") if player.reading else text
        if table.seat is None or (player.idle and not view.prompt):
            advice = ""
        elif player.idle:
            advice = _("Press m to let a bot stand in.")
        else:
            advice = _("After 30 seconds a bot can stand in.")
        return f"{text.format(name=names[seat])} {advice}".rstrip()
    return ""


def aside(table: TableState, view: View, names: Sequence[str]) -> str:
    if view.seat is None:
        if any(each.kind == MemberKind.BOT or each.away for each in table.players):
            return _("You are watching. The owner can give you a bot's or an absent player's seat.")
        if table.full:
            return _("Every seat is taken, so you are watching.")
        return _("You are watching. You can take a seat for the next game.")
    if not view.deck and view.awaited and all(n == QUARTET for n in view.herd.values()):
        return _("You have nothing left to trade, so your turns are skipped.")
    if view.phase.racers and not table.pace.timed and view.awaited:
        return _("Still to answer: {names}").format(names=", ".join(names[s] for s in view.awaited))
    return ""


def clock(session: Session) -> Clock | None:
    countdown, view, table = session.countdown, session.view, session.table
    if not (countdown and countdown.total and view and table):
        return None
    left, total = session.seconds_left, countdown.total / 1000
    third = min(total, AFTER_A_BID * table.pace.stretch) / 3
    # A move that waits for room on the disk goes unanswered too.
    if session.stalled and table.hold != Hold.NO_ROOM:
        call = _("No connection…")
    elif countdown.waiting_for:
        names = short_names([table.players[seat].name for seat in countdown.waiting_for], 8)
        call = _("Waiting: {names}").format(names=", ".join(names))
    elif not countdown.running:
        call = _("The clock is stopped")
    elif view.phase.clock is ClockKind.COUNT and table.pace.timed:
        # The falling number on the stage is the clock.
        return None
    elif not (view.phase.clock is ClockKind.AUCTION and table.pace.timed):
        call, third = _("Time to decide"), total / 5
    elif left <= third:
        call = _("Going twice…")
    elif left <= 2 * third:
        call = _("Going once…")
    elif view.phase.unopposed():
        call = _("Last call!")
    else:
        call = _("Any more?") if view.phase.price_to_beat else _("Who bids?")
    urgent = countdown.running and left <= third and not countdown.waiting_for
    words = line(call, Tone.ALARM if urgent or session.stalled else Tone.STRONG)
    return Clock(words, min(left / total, 1), math.ceil(left), urgent, countdown.running)
