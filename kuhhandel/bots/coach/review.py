"""A seat's greatest falls in chance, and its best decision. See docs/dev/bots.md.

Hindsight, with all cards face up, says what another move would have changed. Foresight, from what
the seat had seen and heard, says whether it could have known.
"""

import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots.coach.decisions import Decision, alternatives, decisions, outcome, trade_of
from kuhhandel.bots.hard.bot import Hard
from kuhhandel.bots.valuation import Valuation
from kuhhandel.chances import chances
from kuhhandel.record.turns import Turn
from kuhhandel.rules import Cards, Game, Move, Seat, Trade
from kuhhandel.rules.events import Claimed
from kuhhandel.rules.turns import with_one

FALLS_SHOWN = 3
# Foresight is slow, so only so many decisions get it.
_EXAMINED = 10
# Differences in chance below these are the model's noise, in hindsight and in foresight.
_NOTABLE, _FORESEEABLE = 0.025, 0.015
# A fall is no mistake unless this share of it could be foreseen.
_FORESEEABLE_SHARE = 0.15
# Nobody knows how a turn would have gone on, unless it was this very trade.
_WEIGHT_OF_A_GUESS = 0.5
# What a rival may put down, each as likely as the next, in multiples of the stake's price.
_RIVAL_PILES = (0, 0.3, 0.6, 0.9, 1.2, 1.6, 2.2, 4)


class Verdict(Enum):
    MISTAKE = auto()
    BAD_LUCK = auto()
    BEST = auto()


class Remark(NamedTuple):
    verdict: Verdict
    made: Decision
    other: Move
    # After the move that was made, and after the other.
    chance: float
    other_chance: float
    # What the seat could think that its rival held, and whether every guess was right.
    reckoned: int = 0
    sure: bool = False

    @property
    def other_trade(self) -> Trade | None:
        """If the other move starts a trade that was not the one played."""
        trade = trade_of(self.made.game, self.other)
        return None if trade == self.made.trade else trade

    @property
    def rise(self) -> float:
        return self.chance - _chance(self.made.start, self.made.seat)

    @property
    def weight(self) -> float:
        exact = self.made.trade and self.made.trade == trade_of(self.made.game, self.other)
        return abs(self.other_chance - self.chance) * (1 if exact else _WEIGHT_OF_A_GUESS)


def examine(turns: Sequence[Turn], seat: Seat) -> list[Remark]:
    """Up to three falls, the greatest first, and then the best decision. One to a turn."""
    weighed = [list(_hindsight(made)) for turn in turns for made in decisions(turn, seat)]
    falls = [[each for each in alike if each.verdict is not Verdict.BEST] for alike in weighed]
    falls = sorted(filter(None, falls), key=lambda alike: -max(each.weight for each in alike))
    judged = filter(None, (_judged(alike, turns) for alike in falls[:_EXAMINED]))
    by_turn: dict[int, Remark] = {}
    for remark in sorted(judged, key=lambda remark: -remark.weight):
        # A trade that was there for the taking is often still there a turn later.
        trade = remark.other_trade
        if not trade or all(trade != each.other_trade for each in by_turn.values()):
            by_turn.setdefault(remark.made.turn, remark)
    gains = [each for alike in weighed for each in alike if each.verdict is Verdict.BEST]
    gains = [each for each in gains if each.made.turn not in by_turn and each.rise > 0]
    gains.sort(key=lambda remark: -min(remark.weight, remark.rise))
    best = (r for r in gains[:_EXAMINED] if _foresight([r], _guessed_games(r.made, turns))[0] < 0)
    return [*islice(by_turn.values(), FALLS_SHOWN), *islice(best, 1)]


def _hindsight(made: Decision) -> Iterator[Remark]:
    """The moves that would have done better, and the best one that would have lost the cards."""
    chance, worse = _chance(made.result, made.seat), []
    for move in alternatives(made):
        same_trade = trade_of(made.game, move) == made.trade
        end = outcome(made.game, made.seat, move, made.theirs if same_trade else None)
        remark = Remark(Verdict.BAD_LUCK, made, move, chance, _chance(end, made.seat))
        # The model is not sure enough to advise against a quartet that was won.
        gives_up = made.won and same_trade and end.scores[made.seat] < made.result.scores[made.seat]
        if remark.other_chance - chance >= _NOTABLE and not gives_up:
            yield remark
        if same_trade and (end.herds, end.pedigrees) != (made.result.herds, made.result.pedigrees):
            worse.append(remark._replace(verdict=Verdict.BEST))
    second = max(worse, key=lambda remark: remark.other_chance, default=None)
    if second and chance - second.other_chance >= _NOTABLE:
        yield second


def _judged(better: Sequence[Remark], turns: Sequence[Turn]) -> Remark | None:
    """A mistake if one of these looked better beforehand. Bad luck is a real fall, and no win."""
    made = better[0].made
    guesses = _guessed_games(made, turns)
    gains = _foresight(better, guesses)
    sound = [
        each
        for each, gain in zip(better, gains, strict=True)
        if gain >= max(max(gains) / 2, _FORESEEABLE, _FORESEEABLE_SHARE * each.weight)
    ]
    fell = -better[0].rise >= _NOTABLE and not made.won
    told = [each._replace(verdict=Verdict.MISTAKE) for each in sound] + [*better] * fell
    # What could have been known is worth telling even if luck would have brought more.
    remark = max(told, key=lambda r: r.weight * (1 + (r.verdict is Verdict.MISTAKE)), default=None)
    cash = [sum(game.hands[made.rival]) for game in guesses]
    reckoned = int(round(fmean(cash), -1))
    sure = set(cash) == {sum(made.game.hands[made.rival])}
    return remark and remark._replace(reckoned=reckoned, sure=sure)


def _foresight(remarks: Sequence[Remark], guesses: Sequence[Game]) -> list[float]:
    """How much better each other move looked at the time."""
    made = remarks[0].made

    def expected(move: Move) -> float:
        ends = (
            _imagined(game, made.seat, move, (n + 0.5) / len(guesses))
            for n, game in enumerate(guesses)
        )
        return fmean(_chance(end, made.seat) for end in ends)

    as_played = expected(made.move)
    return [expected(each.other) - as_played for each in remarks]


def _guessed_games(made: Decision, turns: Sequence[Turn]) -> list[Game]:
    """The position, with each of `hard`'s guesses in place of all that the seat had not seen."""
    game, seat = made.game, made.seat
    counter = Hard(seat, len(game.seats), Random(0))
    for step in islice((step for turn in turns for step in turn.steps), made.step):
        for event in rules.seen_by(seat, step.events):
            counter.observe(event)
    for claim in game.claims:
        counter.observe(Claimed(claim.seat, claim.cards))
    belief = counter.counted(rules.view_for(game, seat))
    laid = (round(belief.on_the_rat()),) if game.laid else ()
    return [
        replace(game, hands=with_one(tuple(guess), seat, game.hands[seat]), offer=(), laid=laid)
        for guess in belief.guesses
    ]


def _imagined(game: Game, seat: Seat, move: Move, luck: float) -> Game:
    """The outcome with a guess at the rival's pile, or at a duel's next card. `luck` is 0 to 1."""
    theirs: Cards = ()
    if trade := trade_of(game, move):
        rival = trade.target if seat == game.turn else game.turn
        price = Valuation(rules.view_for(game, None)).price(rival, trade.animal)
        hand = game.hands[rival]
        amount = _RIVAL_PILES[int(luck * len(_RIVAL_PILES))] * trade.stake * price
        theirs = rules.most_within(hand, amount)
        if isinstance(game.phase, rules.Answering):
            palm, random = min(game.phase.palm, len(hand)), Random(luck)
            piles = [hand[len(hand) - palm :], *(random.sample(hand, palm) for _ in range(12))]
            game = replace(game, offer=tuple(min(piles, key=lambda pile: abs(sum(pile) - amount))))
    elif game.deck:
        bounds = list(accumulate(game.odds.values()))
        move = rules.with_card(move, lambda: list(game.odds)[bisect(bounds, luck * bounds[-1])])
    return outcome(game, seat, move, theirs)


def _chance(game: Game, seat: Seat) -> float:
    # For a browser's guest this runs in a thread of the host, whose bids must not wait for it.
    time.sleep(0)
    return chances(game)[seat]
