"""The story with every routine move filled in, and the place in it that a table has reached."""

from collections.abc import Hashable, Iterator
from functools import cache

from kuhhandel import rules
from kuhhandel.rules import (
    Auction,
    Bid,
    Bidding,
    Buy,
    Cards,
    Challenge,
    Counter,
    Deciding,
    Game,
    Hammer,
    Move,
    Pass,
    Pay,
    Paying,
    Sell,
    View,
)
from kuhhandel_client.play.lesson.story import LEARNER, SEATS, STORY, VARIANT, LessonCue

DECK_ORDER = tuple(
    cue.move.card for cue in STORY if isinstance(cue.move, Auction) and cue.move.card
)


def cues() -> list[LessonCue]:
    return list(_script().values())


def cue_at(view: View) -> LessonCue | None:
    """The move that comes next. None once the game is over."""
    return _script().get(_place(view))


def latest_with_words(cue: LessonCue) -> LessonCue:
    """This cue, or else the last before it that is no routine move of a rival's."""
    return next(each for each in reversed(_up_to(cue)) if each.caption or each.tips)


def progress(cue: LessonCue) -> tuple[int, int]:
    """Which turn this is, and of how many."""
    return _turns(_up_to(cue)), _turns(cues())


def will_do(wanted: Move, made: Move) -> bool:
    """Whether the story can go on after the learner has made this move."""
    if isinstance(wanted, Pay | Buy | Counter | Challenge) and isinstance(made, type(wanted)):
        return pile_will_do(wanted, made.cards)
    return isinstance(made, Auction) if isinstance(wanted, Auction) else made == wanted


def pile_will_do(wanted: Pay | Buy | Counter | Challenge, cards: Cards) -> bool:
    match wanted:
        case Counter():
            # The zeros are needed for the last trade.
            return sum(cards) >= sum(wanted.cards) and 0 not in cards
        case Challenge():
            return len(cards) > 1 and not any(cards)
    return sorted(cards) == sorted(wanted.cards)


def _up_to(cue: LessonCue) -> list[LessonCue]:
    # By identity, since many a cue is just like another.
    return cues()[: 1 + [each is cue for each in cues()].index(True)]


def _turns(some: list[LessonCue]) -> int:
    return sum(isinstance(cue.move, Auction | Challenge) for cue in some)


def _place(state: Game | View) -> Hashable:
    """A key for the position, without the money: the learner may pay in several ways."""
    phase = state.phase
    bids = (phase.price, frozenset(phase.passes.items())) if isinstance(phase, Bidding) else None
    return state.prompt_id, bids


@cache
def _script() -> dict[Hashable, LessonCue]:
    return {_place(game): cue for game, cue in _rehearse()}


def _rehearse() -> Iterator[tuple[Game, LessonCue]]:
    game = rules.new_game(len(SEATS), variant=VARIANT)
    for written in STORY:
        while routine := _routine(game, written):
            yield game, routine
            game = _after(game, routine)
        # A copy, so that a cue which the story uses twice is told apart.
        yield game, written._replace()
        game = _after(game, written)


def _routine(game: Game, written: LessonCue) -> LessonCue | None:
    """What a rival does before the next written move can be made."""
    match game.phase:
        case Bidding() as bidding if not isinstance(written.move, Bid):
            seat = bidding.unanswered()[0]
            return None if seat == LEARNER else LessonCue(seat, Pass())
        case Deciding() if game.turn != LEARNER:
            return LessonCue(game.turn, Sell())
        case Paying(price=price, leader=leader) if leader != LEARNER:
            return LessonCue(leader, Pay(rules.cheapest_payment(game.hands[leader], price) or ()))
    return None


def _after(game: Game, cue: LessonCue) -> Game:
    game, _events = rules.play(game, cue.seat, cue.move)
    if isinstance(game.phase, Bidding) and not game.phase.unanswered():
        game, _events = rules.play(game, None, Hammer())
    return game
