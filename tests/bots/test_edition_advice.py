import ast
import inspect

import pytest

from kuhhandel import rules
from kuhhandel.bots.coach import edition_advice
from kuhhandel.bots.coach.advice import advise
from kuhhandel.rules import EditionName, Variant
from tests.support.bot_games import positions

MASTER = Variant(rules.SHORT_DECK, edition_name=EditionName.MASTER)


@pytest.mark.parametrize(
    ("players", "prompts"),
    [
        (2, {rules.MayShare, rules.MayChoose}),
        (3, {rules.MayLay, rules.MaySellClaim, rules.MayPayClaim}),
    ],
)
def test_the_new_prompts_get_legal_advice_with_no_auction_in_it(players, prompts):
    seen = set()
    for game, seat, events in positions(*["normal"] * players, variant=MASTER):
        view = rules.view_for(game, seat)
        if type(view.prompt) in prompts:
            move, reason = advise(view, rules.seen_by(seat, events))
            card = min(game.deck, default=None)
            rules.play(game, seat, rules.with_card(move, lambda card=card: card))
            assert "auction" not in str(reason)
            seen.add(type(view.prompt))
    assert seen == prompts


def test_a_claim_is_advised_with_what_it_would_cost():
    game = rules.new_game(3, variant=MASTER)
    game, events = rules.play(game, 0, rules.Auction("pedigree_cow"))
    move, reason = advise(rules.view_for(game, 1), events)
    assert str(reason).endswith(f"costs you only {sum(game.hands[1][: move.count])}")


def test_every_reason_fits_on_one_line():
    sentences = [
        node.args[0].value
        for node in ast.walk(ast.parse(inspect.getsource(edition_advice)))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "N_"
    ]
    assert max(len(sentence.format(amount=4700)) for sentence in sentences) <= 55
