import pytest

from kuhhandel import rules
from kuhhandel.bots.coach import review as coach
from kuhhandel.bots.coach.decisions import decisions
from kuhhandel.bots.coach.review import Verdict
from kuhhandel.record.turns import turns
from kuhhandel.rules import SHORT_DECK, EditionName, Variant
from kuhhandel_client.words.coaching import heading, known, tell
from tests.support.bot_games import played
from tests.support.records import ANN, BORIS, CLEO, NAMES, free, game, move, sold

SMALL = {"kuhhandel": 2, "variant": {"animals": ["goose", "donkey", "horse"]}}
# Ann and Boris hold two horses each, everyone has 90, and it is Ann's turn.
RIVALS = (free(ANN, "horse") + free(BORIS, "horse") + free(CLEO, "goose")) * 2


def remarks(lines, seat, turn):
    found = coach.examine(list(turns(game(lines, **SMALL))), seat)
    return [each for each in found if each.made.turn == turn]


def offer(*cards):
    return move(ANN, "challenge", target=BORIS, animal="horse", cards=cards)


def counter(*cards):
    return move(BORIS, "counter", cards=cards)


def test_losing_a_trade_that_was_sure_to_be_won_is_a_mistake():
    poorer = RIVALS[:-2] + sold(CLEO, "goose", BORIS, 50, [50])
    lines = [*poorer, offer(10), counter(10, 10, 10, 10)]
    [remark] = remarks(lines, ANN, 7)
    assert remark.verdict is Verdict.MISTAKE
    assert remark.chance < 0.1 < 0.5 < remark.other_chance
    assert tell(remark, NAMES) == (
        "You put down 10 for two horses. Boris put down 40. 50 would have won."
    )
    assert known(remark, NAMES) == "You held 90. By your count, Boris held 40."
    assert remark.made.step == len(poorer)
    assert [each.verdict for each in remarks(lines, BORIS, 7)] == [Verdict.BEST]


def test_a_trade_with_a_tie_is_one_remark():
    lines = [*RIVALS, offer(10), counter(10), move(ANN, "reoffer", cards=[10]), counter(10, 10)]
    assert len(remarks(lines, ANN, 7)) == 1


def test_a_pile_that_could_not_be_topped_is_never_advised_to_be():
    lines = [*RIVALS, offer(50, 10, 10, 10, 10), move(BORIS, "accept")]
    assert remarks(lines, BORIS, 7) == []


def test_letting_a_horse_go_for_ten_is_a_mistake_even_without_a_pass():
    broke = sold(ANN, "goose", BORIS, 90, [50, 10, 10, 10, 10])
    [remark] = remarks(broke + sold(BORIS, "horse", ANN, 10, [10]), CLEO, 2)
    assert remark.verdict is Verdict.MISTAKE
    assert tell(remark, NAMES) == "You let a horse go at 10. A bid of 20 might have won it."


@pytest.mark.parametrize(
    ("kept", "following", "verdict"),
    [
        ("donkey", "horse", Verdict.BAD_LUCK),
        ("horse", "rooster", Verdict.BEST),
    ],
)
def test_a_draw_is_judged_without_the_next_card(kept, following, verdict):
    lines = [move(ANN, "draw", card=kept), move(ANN, "keep", card=following)]
    deck = {"animals": ["rooster", "goose", "cat", "dog", "donkey", "horse"]}
    duel = game(lines, players=NAMES[:2], kuhhandel=2, variant=deck)
    verdicts = [each.verdict for each in coach.examine(list(turns(duel)), ANN)]
    assert verdicts == [verdict]


@pytest.mark.parametrize(("players", "edition"), [(2, "master"), (3, "master"), (4, "classic")])
def test_every_remark_is_about_a_legal_move_of_the_players_own(players, edition):
    variant = Variant(SHORT_DECK, edition_name=EditionName(edition), head_start=(1,))
    found = coach.examine(list(turns(played(*["easy"] * players, variant=variant))), 1)
    falls = [each for each in found if each.verdict is not Verdict.BEST]
    assert 0 < len(falls) <= 3
    assert len({each.made.turn for each in found}) == len(found)
    for remark in found:
        position, names = remark.made.game, [*NAMES, "Dora"]
        assert rules.view_for(position, 1).prompt
        rules.money.remove(position.hands[1], getattr(remark.other, "cards", ()))
        assert (remark.other_chance > remark.chance) == (remark in falls)
        assert "None" not in heading(remark) + known(remark, names) + tell(remark, names)


def test_what_could_be_known_does_not_depend_on_cards_that_were_never_seen():
    def guessed(unseen):
        trade = [move(BORIS, "challenge", target=CLEO, animal="goose", cards=[unseen])]
        lines = free(ANN, "horse") + free(BORIS, "goose") + free(CLEO, "goose")
        lines += [*free(ANN, "horse"), *trade, move(CLEO, "accept"), *free(CLEO, "horse")]
        lines += [move(ANN, "challenge", target=CLEO, animal="horse", cards=[10])]
        whole = list(turns(game([*lines, move(CLEO, "accept")], **SMALL)))
        [made] = decisions(whole[-1], ANN)
        return coach._guessed_games(made, whole)

    assert guessed(0) == guessed(50)


def test_every_guess_gives_a_claimer_the_cards_that_they_claimed():
    lines = free(ANN, "cat") + sold(BORIS, "dog", CLEO, 50, [10, 10, 10, 20])
    lines += [move(CLEO, "auction", card="pedigree_cow"), move(BORIS, "claim", count=10)]
    lines += [move(CLEO, "sell"), move(BORIS, "pay", cards=[0, 0, *[10] * 6, 20, 20])]
    whole = list(turns(game(lines, kuhhandel=2, variant={"edition": "master"})))
    [made] = decisions(whole[-1], ANN)
    assert all(len(each.hands[BORIS]) >= 10 for each in coach._guessed_games(made, whole))


def test_an_accepted_offer_says_nothing_of_how_an_empty_one_would_have_fared():
    assert remarks([*RIVALS, offer(50, 10), move(BORIS, "accept")], ANN, 7) == []
