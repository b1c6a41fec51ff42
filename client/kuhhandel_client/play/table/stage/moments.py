"""A held moment, frame by frame: what the whole table watches while the host waits.

A frame depends only on what this seat was told and on how far the moment has got, from 0 to 1.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, assert_never

from kuhhandel.protocol.moments import MomentKind
from kuhhandel.rules import QUARTET, Answering, Cards, Event, Seat, View, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line, sentence
from kuhhandel_client.play.table.stage.scenes import animal_in_play, last
from kuhhandel_client.words import animals
from kuhhandel_client.words.narration import narrate
from kuhhandel_client.words.sentences import Sentence, card_count, who

# When each part of a trade begins and ends.
_LIFTING, _COUNTING, _CROSSING = (0.1, 0.2), (0.2, 0.54), (0.62, 0.8)
# From here on the outcome is on show, so the herds, the money and the log may tell it too.
REVEALED = _CROSSING[0]
# A movement has few steps, because each is a frame to draw and to send to a browser.
_STEPS = 8


class Side(NamedTuple):
    """One player's part in a moment."""

    seat: Seat
    name: str
    # The money on show, with None for a card that lies face down.
    cards: Sequence[int | None] = ()
    total: int | None = None
    # How much of the palm still lies over the cards, from 1 to 0.
    palm: float = 0
    note: Line = BLANK
    # In a trade: how many of the animal lie beside this player, and whether they have won it.
    animals: int = 0
    winner: bool = False


class MomentView(NamedTuple):
    kind: MomentKind
    title: str
    picture: str
    # How many cards of it lie in the middle, or in a trade are crossing to the winner.
    copies: int
    sides: Sequence[Side]
    caption: Line
    detail: Line = BLANK
    # How far they have crossed, from 0 to 1.
    crossed: float = 0


class Moments:
    def __init__(
        self,
        before: View,
        after: View,
        news: Sequence[Event],
        names: Sequence[str],
        *,
        secrets: bool = True,
    ) -> None:
        self._before, self._after, self._news, self._names = before, after, news, names
        self._secrets = secrets
        self._who = partial(who, names)

    def frame(self, kind: MomentKind, progress: float) -> MomentView | None:
        """None if this seat's events hold no such moment."""
        news, phase = self._news, self._before.phase
        match kind:
            case MomentKind.QUARTET:
                closed = last(events.QuartetClosed, news)
                return self._quartet(closed, progress) if closed else None
            case MomentKind.DONKEY:
                gift = last(events.DonkeyPaid, news)
                return self._donkey(gift, progress) if gift else None
            case MomentKind.CAUGHT_SHORT:
                short = last(events.CaughtShort, news)
                return self._caught_short(short, progress) if short else None
            case MomentKind.TRADE | MomentKind.TIE:
                return self._trade(kind, phase, progress) if isinstance(phase, Answering) else None
        assert_never(kind)

    def _trade(self, kind: MomentKind, answering: Answering, progress: float) -> MomentView:
        challenger, trade = self._before.turn, answering.trade
        swap = last(events.PilesSwapped, self._news) if self._secrets else None
        countered = last(events.Countered, self._news)
        won = last(events.TradeWon, self._news) if progress >= REVEALED else None
        crossed = _part(progress, _CROSSING) if won else 0

        def side(seat: Seat, palm: int | None, cards: Cards | None) -> Side:
            held = self._before.herds[seat].get(trade.animal, 0)
            if won and seat == won.loser:
                held -= won.stake
            elif won and crossed == 1:
                held += won.stake
            winner = bool(won and seat == won.winner)
            shown = Side(seat, self._names[seat], animals=held, winner=winner)
            if palm is None:
                return shown._replace(note=line(_("accepts unseen"), Tone.QUIET))
            return _pile(shown, palm, cards, progress)

        sides = [
            side(challenger, answering.palm, swap.offer if swap else None),
            side(
                trade.target, countered.palm if countered else None, swap.counter if swap else None
            ),
        ]
        caption, detail = self._trade_words(swap, countered is not None, progress)
        crossing = trade.stake if won and crossed < 1 else 0
        return MomentView(
            kind, _("Cow trade"), trade.animal, crossing, sides, caption, detail, crossed
        )

    def _trade_words(
        self, swap: events.PilesSwapped | None, countered: bool, progress: float
    ) -> tuple[Line, Line]:
        if progress < REVEALED:
            asking = _("Who gave more?") if countered else _("What lies under the palm?")
            counting = progress >= _COUNTING[0] and not swap
            return line(asking, Tone.STRONG), line(self._why_unseen(), Tone.QUIET) * counting
        won, tied = last(events.TradeWon, self._news), last(events.Tied, self._news)
        if not won:
            again = Sentence(_("{name} must offer again."), name=self._who(self._before.turn))
            return line(_("A tie!"), Tone.LOUD), sentence(again)
        prize = animals.some(won.animal, won.stake)
        wins = Sentence(_("{name} wins {animal}!"), name=self._who(won.winner), animal=prize)
        if tied:
            detail = _("A tie, so the challenger wins.")
        elif swap and not sum(swap.offer):
            detail = _("The bluff is called!") if countered else _("It was a bluff!")
        else:
            detail = ""
        return sentence(wins, Tone.LOUD), line(detail, Tone.GOOD)

    def _why_unseen(self) -> str:
        if last(events.PilesSwapped, self._news):
            return _("Hidden. Press * to look.")
        return _("Only the two traders see the money.")

    def _caught_short(self, short: events.CaughtShort, progress: float) -> MomentView:
        cards = _counted(short.hand, _part(progress, (0.1, REVEALED), len(short.hand)))
        side = Side(short.seat, self._names[short.seat], cards, sum(filter(None, cards)))
        cannot = Sentence(
            _("{name} cannot pay {price}!"), name=self._who(short.seat), price=short.price
        )
        gap = _("{gap} short. The bidding starts again.").format(gap=short.price - sum(short.hand))
        return MomentView(
            MomentKind.CAUGHT_SHORT,
            _("Caught short"),
            animal_in_play(self._before) or "hammer",
            1,
            [side],
            sentence(cannot, Tone.ALARM),
            line(gap) if progress >= REVEALED else BLANK,
        )

    def _donkey(self, gift: events.DonkeyPaid, progress: float) -> MomentView:
        seats = len(self._names)
        paid = round(seats * _part(progress, (0.05, REVEALED), seats))
        sides = [Side(s, name, (gift.amount,) * (s < paid)) for s, name in enumerate(self._names)]
        caption = sentence(narrate(gift, self._names), Tone.LOUD)
        return MomentView(MomentKind.DONKEY, _("Donkey money"), "donkey", 1, sides, caption)

    def _quartet(self, closed: events.QuartetClosed, progress: float) -> MomentView:
        seat = closed.seat
        score = self._after.variant.edition.score(self._after.herds[seat])
        held = sorted(score.quartets, key=lambda each: each == closed.animal)
        points = " + ".join(str(score.quartets[each]) for each in held)
        points = f"({points})" if len(held) > 1 else points
        before, after = self._before.scores[seat], self._after.scores[seat]
        if len(held) > 1:
            effect = _("Every quartet now counts ×{times}: {before} becomes {after}.")
        else:
            effect = _("A second quartet would double the total.")
        laid = round(QUARTET * _part(progress, (-0.07, 0.2), QUARTET))
        done = laid == QUARTET
        working = line(f"{points} × {score.multiplier} =", Tone.STRONG)
        side = Side(seat, self._names[seat], total=after if done else before, note=working * done)
        effect = effect.format(times=score.multiplier, before=before, after=after)
        return MomentView(
            MomentKind.QUARTET,
            _("Quartet!"),
            closed.animal,
            laid,
            [side],
            sentence(narrate(closed, self._names), Tone.LOUD),
            line(effect, Tone.GOOD) * done,
        )


def _pile(side: Side, palm: int, cards: Cards | None, progress: float) -> Side:
    """`cards` is None for whoever may not see them: they get the backs, and no counting."""
    side = side._replace(
        palm=1 - _part(progress, _LIFTING), note=line(card_count(palm), Tone.QUIET)
    )
    if cards is None or progress < _COUNTING[0]:
        return side._replace(cards=[None] * palm)
    counted = _counted(cards, _part(progress, _COUNTING, len(cards)))
    note = side.note if cards else line(_("an empty palm"), Tone.QUIET)
    return side._replace(cards=counted, total=sum(filter(None, counted)), note=note)


def _counted(cards: Cards, share: float) -> list[int | None]:
    """Turned up from the lowest, so that the cards that decide come last."""
    up = round(len(cards) * share)
    return [*sorted(cards)[:up], *[None] * (len(cards) - up)]


def _part(progress: float, part: tuple[float, float], steps: int = _STEPS) -> float:
    """How far this part of the moment has got, from 0 to 1 in whole steps."""
    begins, ends = part
    share = min(max((progress - begins) / (ends - begins), 0), 1)
    return int(share * steps) / steps if steps else 1
