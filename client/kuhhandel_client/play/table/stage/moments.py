"""A held moment, frame by frame: what the whole table watches while the host waits.

A frame depends only on what this seat was told and on how far the moment has got, from 0 to 1.
"""

from collections.abc import Sequence
from functools import partial
from typing import assert_never

from kuhhandel.protocol.moments import MomentKind
from kuhhandel.rules import QUARTET, Animal, Answering, Cards, Event, Seat, View, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line, sentence
from kuhhandel_client.play.table.stage import edition_moments
from kuhhandel_client.play.table.stage.frames import REVEALED, MomentView, Side, counted, part_of
from kuhhandel_client.play.table.stage.scenes import animal_in_play, last
from kuhhandel_client.words import animals
from kuhhandel_client.words.narration import narrate
from kuhhandel_client.words.sentences import Sentence, card_count, who

# When each part of a trade begins and ends.
_LIFTING, _COUNTING, _CROSSING = (0.1, 0.2), (0.2, 0.54), (REVEALED, 0.8)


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
                # A duel's two cards can close one each. They then share the time.
                closed = [each for each in news if isinstance(each, events.QuartetClosed)]
                at = min(int(progress * len(closed)), len(closed) - 1)
                return self._quartet(closed[at], progress * len(closed) - at) if closed else None
            case MomentKind.DONKEY:
                gifts = tuple(each.amount for each in news if isinstance(each, events.DonkeyPaid))
                return self._donkey(gifts, progress) if gifts else None
            case MomentKind.CAUGHT_SHORT:
                short = last(events.CaughtShort, news)
                return self._caught_short(short, progress) if short else None
            case MomentKind.TRADE | MomentKind.TIE:
                return self._trade(kind, phase, progress) if isinstance(phase, Answering) else None
            case MomentKind.RAT_TAKEN:
                return edition_moments.rat_taken(news, self._names, progress, secrets=self._secrets)
            case MomentKind.ALL_RATS:
                return edition_moments.all_rats(self._after, news, self._names, progress)
            case MomentKind.PEDIGREE:
                return edition_moments.pedigree(self._after, news, self._names)
            case MomentKind.SHARED:
                return edition_moments.shared(news, self._names, progress, secrets=self._secrets)
        assert_never(kind)

    def _trade(self, kind: MomentKind, answering: Answering, progress: float) -> MomentView:
        challenger, trade = self._before.turn, answering.trade
        swap = last(events.PilesSwapped, self._news) if self._secrets else None
        countered = last(events.Countered, self._news)
        won = last(events.TradeWon, self._news) if progress >= REVEALED else None
        crossed = part_of(progress, _CROSSING) if won else 0

        def side(seat: Seat, palm: int | None, cards: Cards | None) -> Side:
            held = self._before.herds[seat].get(trade.animal, 0)
            if won and seat == won.giver:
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
        leftwards = bool(won and won.receiver == challenger)
        crossing = trade.stake if won and crossed < 1 else 0
        return MomentView(
            kind, _("Cow trade"), trade.animal, crossing, sides, caption, detail, crossed, leftwards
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
        rats = won.animal is Animal.RAT
        text = _("{name} wins, and gets rid of {animal}!") if rats else _("{name} wins {animal}!")
        wins = Sentence(text, name=self._who(won.winner), animal=prize)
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
        cards = counted(short.hand, part_of(progress, (0.1, REVEALED), len(short.hand)))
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

    def _donkey(self, gifts: Cards, progress: float) -> MomentView:
        seats = len(self._names)
        paid = round(seats * part_of(progress, (0.05, REVEALED), seats))
        sides = [Side(s, name, gifts * (s < paid)) for s, name in enumerate(self._names)]
        caption = sentence(narrate(events.DonkeyPaid(sum(gifts)), self._names), Tone.LOUD)
        return MomentView(MomentKind.DONKEY, _("Donkey money"), "donkey", 1, sides, caption)

    def _quartet(self, closed: events.QuartetClosed, progress: float) -> MomentView:
        seat = closed.seat
        score = self._after.score(seat)
        held = sorted(score.quartets, key=lambda each: each == closed.animal)
        points = " + ".join(str(score.quartets[each]) for each in held)
        points = f"({points})" if len(held) > 1 else points
        before, after = self._before.scores[seat], self._after.scores[seat]
        if score.eaten:
            effect = _("But the rats eat {animals}.")
        elif len(held) > 1:
            effect = _("Every quartet now counts ×{times}: {before} becomes {after}.")
        else:
            effect = _("A second quartet would double the total.")
        laid = round(QUARTET * part_of(progress, (-0.07, 0.2), QUARTET))
        done = laid == QUARTET
        bonus = f" + {score.bonus}" * bool(score.bonus)
        working = line(f"{points or 0} × {score.multiplier}{bonus} =", Tone.STRONG)
        side = Side(seat, self._names[seat], total=after if done else before, note=working * done)
        eaten = animals.all_four(score.eaten or closed.animal)
        effect = effect.format(times=score.multiplier, before=before, after=after, animals=eaten)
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
        palm=1 - part_of(progress, _LIFTING), note=line(card_count(palm), Tone.QUIET)
    )
    if cards is None or progress < _COUNTING[0]:
        return side._replace(cards=[None] * palm)
    shown = counted(cards, part_of(progress, _COUNTING, len(cards)))
    note = side.note if cards else line(_("an empty palm"), Tone.QUIET)
    return side._replace(cards=shown, total=sum(filter(None, shown)), note=note)
