import ast
import inspect
from random import Random

import pytest

from kuhhandel import rules
from kuhhandel.bots.coach import advice
from kuhhandel.bots.coach.advice import advise
from kuhhandel.rules import Animal, Auction, Bid, Pass
from kuhhandel_server.match.deck import draw
from tests.support.bot_games import positions
from tests.support.records import free, move
from tests.support.records import game as recorded


def test_advice_is_legal_and_the_same_each_time():
    kinds = set()
    for game, seat, events in positions("easy", "normal", "easy")[::5]:
        if seat is None:
            continue
        view, heard = rules.view_for(game, seat), rules.seen_by(seat, events)
        (move, reason), again = advise(view, heard), advise(view, heard)
        assert (move, str(reason)) == (again.move, str(again.reason))
        rules.play(game, seat, Auction(draw(game, Random(0))) if move == Auction() else move)
        kinds.add(type(view.prompt))
    assert len(kinds) >= 5


def test_every_reason_fits_on_one_line():
    sentences = [
        node.args[0].value
        for node in ast.walk(ast.parse(inspect.getsource(advice)))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "N_"
    ]
    values = {"amount": 4700, "animal": Animal.ROOSTER, "count": 3, "points": 160}
    limit = next(s for s in sentences if s.startswith("At a guess")).format(**values)
    assert max(len(s.format(**values, limit=limit)) for s in sentences) <= 55


def test_a_player_with_no_money_and_no_right_to_bluff_is_told_to_pass():
    game, events = rules.play(
        rules.new_game(3, house=rules.HouseRules(True)), 0, Auction(Animal.COW)
    )
    game, more = rules.play(game, 1, Bid(90))
    move, reason = advise(rules.view_for(game, 2), events + more)
    assert (move, str(reason)) == (Pass(), "You could not pay a higher bid")


def test_there_is_no_advice_for_a_seat_that_is_not_asked():
    with pytest.raises(ValueError, match="no move"):
        advise(rules.view_for(rules.new_game(3), 1), [])


@pytest.mark.parametrize("secret_swap", [False, True])
def test_a_hint_says_when_it_is_guessing_the_rivals_money(secret_swap):
    second = [move(1, "challenge", target=2, animal="cow", cards=[50]), move(2, "accept")]
    lines = free(0, "horse") + free(1, "cow") + free(2, "cow") + free(0, "horse")
    lines += second if secret_swap else free(1, "cat")
    lines += [*free(2, "horse"), *free(0, "cat"), *free(1, "dog")]
    lines += [move(2, "challenge", target=0, animal="horse", cards=[10, 10])]
    steps = list(recorded(lines).steps())
    heard = rules.seen_by(0, (event for step in steps for event in step.events))
    reason = str(advise(rules.view_for(steps[-1].game, 0), heard).reason)
    assert reason.startswith("At a guess" if secret_swap else "The rival can offer 60 at most")
