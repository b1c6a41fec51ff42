"""Which sounds this visitor hears, and when. Both follow from public facts alone.

Several laptops share a room, so each plays what concerns its own player. The one that opened the
table, and a spectator's, also play the rest.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.protocol.moments import MomentKind, moments
from kuhhandel.protocol.news import Held, Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Bidding, Claiming, ClockKind, Event, Seat, View, events
from kuhhandel_client.net.session import Heard
from kuhhandel_client.play.core.tasks import Tasks
from kuhhandel_client.play.table.stage.frames import REVEALED
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.sounds import Cue

# Between another sound and the "your move" chime, so that the two do not overlap.
SECONDS_APART = 0.4
# How far each moment has got when it shows what its cue stands for.
_SHOWN_AT = {MomentKind.TRADE: REVEALED, MomentKind.DONKEY: 0.15, MomentKind.QUARTET: 0.2}
_CHIME = "chime"


class Sound(NamedTuple):
    cue: Cue
    moment: MomentKind | None = None


def sounds_for(news: Sequence[Event], before: View, *, whole_table: bool) -> Iterator[Sound]:
    """At most one to an event. `before` is this visitor's view before them."""
    me = before.seat
    leader = before.phase.leader if isinstance(before.phase, Bidding) else None
    for event in news:
        concerned: Sequence[Seat | None]
        match event:
            case events.BidMade(seat=bidder):
                outbid = me is not None and me == leader != bidder
                sound, concerned = Sound(Cue.OUTBID if outbid else Cue.BID), (bidder, leader)
                leader = bidder
            case events.HammerFell(leader=winner):
                sound, concerned = Sound(Cue.HAMMER), (winner, before.turn)
            case events.KeptFree(auctioneer=auctioneer):
                sound, concerned = Sound(Cue.HAMMER), (auctioneer,)
            case events.Purchased(buyer=buyer, payee=payee):
                sound, concerned = Sound(Cue.COINS), (buyer, payee)
            case events.DonkeyPaid():
                sound, concerned = Sound(Cue.COINS, MomentKind.DONKEY), (me,)
            case events.TradeWon(winner=winner, loser=loser):
                # Even for an empty palm: the room must not hear the difference.
                sound, concerned = Sound(Cue.COINS, MomentKind.TRADE), (winner, loser)
            case events.QuartetClosed(seat=owner):
                sound, concerned = Sound(Cue.QUARTET, MomentKind.QUARTET), (owner,)
            case events.RatTurned():
                sound, concerned = Sound(Cue.SQUEAK), (before.turn,)
            case events.Laid(seat=seat) | events.Drew(seat=seat):
                sound, concerned = Sound(Cue.CARD), (seat,)
            case events.RatTaken(seat=seat):
                sound, concerned = Sound(Cue.SQUEAK, MomentKind.RAT_TAKEN), (seat,)
            case events.RatsGathered(seat=seat):
                sound, concerned = Sound(Cue.MUNCH, MomentKind.ALL_RATS), (seat,)
            case events.Claimed(seat=seat):
                sound, concerned = Sound(Cue.HAMMER), (seat, before.turn)
            case events.PedigreeWon(seat=seat):
                sound, concerned = Sound(Cue.RIBBON), (seat,)
            case events.Shared(seat=seat):
                sound, concerned = Sound(Cue.CARD, MomentKind.SHARED), (seat,)
            case _:
                continue
        if whole_table or me in concerned:
            yield sound


class SoundCues:
    def __init__(self, visit: Visit, tasks: Tasks) -> None:
        self._visit, self._tasks = visit, tasks
        self._before: View | None = None
        # The sounds that a held moment has yet to reach.
        self._waiting: list[Sound] = []
        # The last prompt that the player was called to.
        self._called: int | None = None
        self._count: int | None = None

    def hear(self, heard: Heard) -> None:
        visit, sounded = self._visit, False
        if isinstance(heard, Update):
            before, self._before = self._before or heard.view, heard.view
            whole_table = visit.own is not None or heard.view.seat is None
            news = dict.fromkeys(sounds_for(heard.events, before, whole_table=whole_table))
            sounded = self._schedule(list(news), heard.held)
            self._tick(heard)
        view = visit.session.view
        if view and self._must_move(view) and view.prompt_id != self._called:
            self._called = view.prompt_id
            if sounded:
                self._tasks.set_timer(_CHIME, SECONDS_APART, partial(self._chime, view.prompt_id))
            else:
                self._chime(view.prompt_id)

    def _tick(self, update: Update) -> None:
        """Once for each number of a falling count."""
        phase = update.view.phase
        count = phase.count if isinstance(phase, Claiming) and not update.held else None
        if count and count != self._count:
            self._play(Cue.TICK)
        self._count = count

    def _schedule(self, news: Sequence[Sound], held: Held | None) -> bool:
        """Play each now, or when its moment shows it. True if any was played."""
        if held is None and self._waiting:
            # The moment was skipped, so only its end is heard.
            news, self._waiting = [self._waiting[-1], *news], []
        now = []
        for sound in news:
            if held and (seconds := self._seconds_until(sound, held)) > 0:
                self._waiting.append(sound)
                self._tasks.set_timer(sound, seconds, partial(self._reached, sound))
            else:
                now.append(sound.cue)
        for cue in dict.fromkeys(now):
            self._play(cue)
        return bool(now)

    def _seconds_until(self, sound: Sound, held: Held) -> float:
        parts = moments(held.events, Pace.NORMAL)
        kinds = [part.kind for part in parts]
        if sound.moment is None or sound.moment not in kinds:
            return 0
        at = kinds.index(sound.moment)
        # Without animations a moment shows its end from the start.
        progress = (
            _SHOWN_AT.get(sound.moment, 0.2) if self._visit.visitor.settings.animations else 0
        )
        passed = sum(part.seconds for part in parts[:at]) + progress * parts[at].seconds
        share = passed / sum(part.seconds for part in parts)
        return (held.left - (1 - share) * held.total) / 1000

    def _reached(self, sound: Sound) -> None:
        if sound in self._waiting:
            self._waiting.remove(sound)
            self._play(sound.cue)

    def _must_move(self, view: View) -> bool:
        """An auction does not count: every laptop would chime at every card."""
        table = self._visit.table
        return (
            view.seat is not None
            and view.seat in view.awaited
            and view.phase.clock is ClockKind.DECISION
            and not (table.hold or self._visit.session.held or table.players[view.seat].stand_in)
        )

    def _chime(self, prompt_id: int) -> None:
        visitor, view = self._visit.visitor, self._visit.session.view
        # Whoever asked for the terminal's bell gets that instead.
        rung = visitor.settings.bell and not visitor.in_browser
        if view and view.prompt_id == prompt_id and not rung:
            self._play(Cue.YOUR_MOVE)

    def _play(self, cue: Cue) -> None:
        if self._visit.visitor.settings.sound:
            self._visit.visitor.display.play_sound(cue)
