import json
from itertools import product
from math import prod

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.chances import chances
from kuhhandel.chances.dealing import wins
from kuhhandel.rules import Animal, EditionName, Variant
from kuhhandel_client.cli import main
from scripts.fit_chances import forecasts, samples
from tests.support.records import keep, text, whole

MASTER = Variant(edition_name=EditionName.MASTER)
BEGINNINGS = "auction", "challenge"


def test_dealing_agrees_with_scoring_every_ending_by_the_rules():
    owners = {
        Animal.GOOSE: (0.5, 0.5, 0),
        Animal.PIG: (0, 0.3, 0.7),
        Animal.COW: (0.2, 0.4, 0.4),
        Animal.HORSE: (1, 0, 0),
        Animal.RAT: (0.6, 0, 0.4),
    }
    pedigrees, exact = [(Animal.PIG,), (Animal.COW,), ()], [0, 0, 0]
    for seats in product(range(3), repeat=len(owners)):
        dealt = dict(zip(owners, seats, strict=True))
        herds = [{animal: 4 for animal in dealt if dealt[animal] == seat} for seat in range(3)]
        scores = [score.total for score in map(MASTER.edition.score, herds, pedigrees)]
        exact[scores.index(max(scores))] += prod(owners[a][seat] for a, seat in dealt.items())
    assert wins(owners, pedigrees) == pytest.approx(exact, abs=0.03)


def test_the_highest_score_of_all_fits_its_lane():
    assert wins(dict.fromkeys(Animal, (1, 0)), [tuple(Animal), ()]) == [1, 0]


def two_horses_each(cash, others):
    herds = tuple({**herd, Animal.HORSE: 2} for herd in others)
    game = rules.new_game(2, variant=Variant((Animal.DOG, Animal.DONKEY, Animal.HORSE)))
    return replace(game, hands=tuple((each,) for each in cash), herds=herds, deck={})


def test_when_one_trade_decides_the_richer_player_is_likelier_to_win():
    others = {Animal.DOG: 4}, {Animal.DONKEY: 4}
    poor, even, rich = (chances(two_horses_each((n, 1000 - n), others))[0] for n in (50, 500, 950))
    assert poor < 0.3 < even < 0.7 < rich


def test_a_game_that_cannot_be_lost_is_sure_whatever_the_money():
    game = two_horses_each((0, 1000), ({Animal.DOG: 4, Animal.DONKEY: 4}, {}))
    assert list(chances(game)) == [1, 0]


@pytest.mark.parametrize(("edition", "players"), [("classic", 3), ("master", 2)])
def test_it_beats_an_even_guess_on_games_that_it_was_not_fitted_to(edition, players):
    games = samples(EditionName(edition), players, ["test"], keep=None)
    rows = [row for game in games for row in forecasts(game)]
    assert sum((p - won) ** 2 for p, _, won in rows) < sum((p - won) ** 2 for _, p, won in rows)


def test_replay_prints_chances_that_know_nothing_of_later_turns(capsys):
    def printed(lines):
        main(["replay", "--json", "--chances", str(keep("game.jsonl", text(lines)))])
        return json.loads(capsys.readouterr().out)

    lines = whole()
    outcome, begun = printed(lines), [n for n, m in enumerate(lines) if m["move"] in BEGINNINGS]
    assert len(outcome["chances"]) == len(begun)
    assert all(sum(each) == pytest.approx(1) for each in outcome["chances"])
    assert outcome["chances"][-1] == [seat in outcome["winners"] for seat in range(3)]
    ended = [*lines[: begun[20] + 1], {"note": "ended_early"}]
    assert printed(ended)["chances"] == outcome["chances"][:20]
