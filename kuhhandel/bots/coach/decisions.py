"""A seat's decisions in a finished game, what else it could have done, and where that leads."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.record import Played
from kuhhandel.record.turns import Turn
from kuhhandel.rules import Cards, Game, Move, Seat, Trade, cheapest_payment
from kuhhandel.rules.money import BID_STEP
from kuhhandel.rules.turns import end_turn, possible_trades, trade_for

# In a game that was not played, anyone lays a card up to this on a rat.
_SMALL_CARD = 20


class Decision(NamedTuple):
    seat: Seat
    turn: int
    # How many of the record's steps come before it, and the game then.
    step: int
    game: Game
    move: Move
    # When the turn began, and when the card had its owner.
    start: Game
    result: Game
    # The rival's pile in a trade, or None if they accepted.
    theirs: Cards | None = None

    @property
    def trade(self) -> Trade | None:
        return trade_of(self.game, self.move)

    @property
    def won(self) -> bool:
        """Whether it won its trade, which for rats is to be rid of them."""
        if not (trade := self.trade):
            return False
        before, after = (g.herds[self.seat].get(trade.animal, 0) for g in (self.game, self.result))
        return (after > before) != (trade.animal is rules.Animal.RAT)

    @property
    def rival(self) -> Seat:
        challenging = self.trade and self.seat == self.game.turn
        return self.trade.target if self.trade and challenging else self.game.turn


def trade_of(game: Game, move: Move) -> Trade | None:
    if isinstance(move, rules.Challenge):
        return trade_for(game, game.turn, move.target, move.animal)
    return getattr(game.phase, "trade", None)


def decisions(turn: Turn, seat: Seat) -> Iterator[Decision]:
    """Bidding counts once, by how it ended: under a clock a bidder may say nothing at all."""
    games, last_bid = turn.positions, 0
    played = [step.entry for step in turn.steps if isinstance(step.entry, Played)]
    for at, (game, (mover, move)) in enumerate(zip(games, played, strict=True)):
        result = next(g for g in (*games[at + 1 :], turn.after) if _is_settled(g))
        made = Decision(seat, turn.number, turn.start + at, game, move, turn.before, result)
        if isinstance(move, rules.Bid):
            last_bid = at
        elif isinstance(move, rules.Hammer | rules.Claim) and mover != seat:
            auctioned_again = any(isinstance(each.move, rules.Hammer) for each in played[at + 1 :])
            if seat not in game.phase.racers or auctioned_again:
                continue
            if getattr(game.phase, "leader", None) == seat:
                bid = played[last_bid].move
                yield made._replace(step=turn.start + last_bid, game=games[last_bid], move=bid)
            else:
                claimed = rules.name_claim(game, mover, move) if mover is not None else game
                passes = next(n for n in range(at) if played[at - n - 1].move != rules.Pass())
                yield made._replace(step=made.step - passes, game=claimed, move=rules.Pass())
        elif mover != seat or isinstance(move, rules.Pass):
            continue
        elif isinstance(move, rules.Challenge | rules.Reoffer):
            yield made._replace(theirs=getattr(played[at + 1].move, "cards", None))
        elif isinstance(move, rules.Auction | rules.Draw):
            # Which card came up was no decision.
            yield made._replace(result=end_turn(game, [])[0])
        else:
            yield made._replace(theirs=game.offer)


def alternatives(made: Decision) -> list[Move]:
    """The other moves worth weighing. The seat could afford each of them."""
    game, hand = made.game, made.game.hands[made.seat]
    moves = _plain_moves(game, made.seat)
    if isinstance(made.move, rules.Keep | rules.Give):
        moves = [rules.Keep(made.move.card), rules.Give(made.move.card)]
    elif isinstance(made.move, rules.Bid | rules.Claim):
        moves = [rules.Pass()]
    elif made.trade:
        most = most_of(game.phase, game.hands[made.rival])
        piles = [cheapest_payment(hand, most + 1)]
        # Whoever accepted this offer might have countered another, if they had any money.
        if made.theirs is not None or not most:
            just_enough = cheapest_payment(hand, sum(made.theirs or ()) + 1)
            # To win by a margin is no fault.
            margin = made.won and 2 * sum(just_enough or ()) > sum(getattr(made.move, "cards", ()))
            piles += [()] if margin else [(), just_enough]
        played = rules.Counter(()) if isinstance(made.move, rules.Accept) else made.move
        # A tie would have been played again, and nobody knows how.
        moves += [
            replace(played, cards=pile)
            for pile in dict.fromkeys(piles)
            if pile is not None and (made.theirs is None or sum(pile) != sum(made.theirs))
        ]
    return [move for move in moves if move != made.move]


def most_of(phase: rules.Phase, hand: Cards) -> int:
    """The most that a rival can put down, given the size of an offer that already lies there."""
    return sum(hand[-phase.palm :] if isinstance(phase, rules.Answering) else hand)


def outcome(game: Game, seat: Seat, move: Move, theirs: Cards | None = None) -> Game:
    """How the turn would have ended, if nobody bids on and the auctioneer sells.

    `theirs` answers an offer.
    """
    if isinstance(move, rules.Auction | rules.Draw):
        return end_turn(game, [])[0]
    if isinstance(game.phase, rules.Claiming):
        game = rules.name_claim(game, seat, move)
    else:
        game, _ = rules.play(game, seat, move)
    if game.phase.clock is not rules.ClockKind.DECISION:
        game, _ = rules.play(game, *rules.closing_move(game))
    if _is_settled(game):
        return game
    [mover] = game.phase.awaited(game.turn)
    match game.phase:
        case rules.Answering():
            return outcome(game, mover, rules.Accept() if theirs is None else rules.Counter(theirs))
        case rules.Reoffering():
            return outcome(game, mover, rules.Reoffer(()), ())
        case rules.Laying():
            small = any(card <= _SMALL_CARD for card in game.hands[mover])
            return outcome(game, mover, _plain_moves(game, mover)[small])
    return outcome(game, mover, _plain_moves(game, mover)[0])


def _plain_moves(game: Game, seat: Seat) -> list[Move]:
    """Each thing that a seat can do, at its cheapest. Of trades, those that it is sure to win."""
    hand = game.hands[seat]
    match game.phase:
        case rules.Choosing(again=False):
            sure: list[Move] = [
                rules.Challenge(trade.target, trade.animal, pile)
                for trade in possible_trades(game, seat)
                if (pile := cheapest_payment(hand, sum(game.hands[trade.target]) + 1))
            ]
            return [*sure, rules.Auction()] if game.deck else sure
        case rules.Bidding(price=price):
            return [rules.Bid(price + BID_STEP)] if price < sum(hand) else []
        case rules.Claiming():
            count = max((claim.cards for claim in game.claims), default=0) + 1
            return [rules.Claim(count)] if count <= min(len(hand), rules.HIGHEST_CLAIM) else []
        case rules.Deciding(price=price):
            cards = cheapest_payment(hand, price)
            return [rules.Sell(), rules.Buy(cards)] if cards else [rules.Sell()]
        case rules.DecidingClaim(count=count):
            return [rules.Sell(), rules.Buy(hand[:count])] if count <= len(hand) else [rules.Sell()]
        case rules.Paying(price=price):
            return [rules.Pay(cheapest_payment(hand, price) or ())]
        case rules.PayingClaim(count=count):
            return [rules.Pay(hand[:count])]
        case rules.Laying():
            return [rules.Take(), rules.Lay(hand[:1])] if hand else [rules.Take()]
    return []


def _is_settled(game: Game) -> bool:
    return isinstance(game.phase, rules.Choosing | rules.Over)
