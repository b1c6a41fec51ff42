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
    assert max(len(s.format(amount=4700, animal=Animal.ROOSTER)) for s in sentences) <= 55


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
