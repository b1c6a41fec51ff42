from datetime import date

import pytest
from msgspec.structs import replace

from kuhhandel.record import GameKind
from kuhhandel.record.standings import (
    Player,
    Spellings,
    Summary,
    career,
    default_year,
    standings,
    summarise,
    totals,
)
from kuhhandel.rules import Animal
from kuhhandel_client.words.history import total_rows
from tests.support.bot_games import played
from tests.support.playing import MASTER
from tests.support.records import ANN, BORIS, CLEO, free, game, knocked_down, move


def result(*names, scores=None, **fields):
    """The names in the order in which they finished."""
    scores = scores or tuple(range(100 * len(names), 0, -100))
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    levels = (None,) * len(names)
    plain = Summary("", "", "", names, scores, winners, True, False, GameKind.LAN, levels, 10)
    return replace(plain, **fields)


def table(*games, merged=None):
    return {total.name: total for total in totals(games, Spellings(merged or {}))}


def test_second_place_is_worth_something():
    found = table(*[result("Zoe", "Ann", "Cleo", "Boris")] * 3)
    assert [(name, total.rank, total.average_place) for name, total in found.items()] == [
        ("Zoe", 1, 1),
        ("Ann", 2, 2),
        ("Cleo", 3, 3),
        ("Boris", 4, 4),
    ]
    assert found["Ann"].rating > found["Cleo"].rating > found["Boris"].rating


def test_people_come_first_and_a_bot_moves_no_rating():
    found = table(result("Otto", "Ann", "Boris", bots=(0,)))
    assert [(name, total.rank) for name, total in found.items()] == [
        ("Ann", 1),
        ("Boris", 2),
        ("Otto", None),
    ]
    assert found["Ann"].rating == table(result("Ann", "Boris"))["Ann"].rating


def test_equal_scores_share_a_place_a_win_and_a_rank():
    found = table(result("Ann", "Boris", "Cleo", scores=(90, 90, 10))).values()
    assert [(t.rank, t.wins, t.average_place) for t in found] == [(1, 1, 1), (1, 1, 1), (3, 0, 3)]


def test_one_lucky_evening_does_not_top_the_year():
    others = "Cleo", "Dmitri", "Eva"
    year = [result("Ann", "Boris", *others), result("Boris", "Ann", *others)] * 3
    assert table(result("Guest", "Ann", "Boris", *others), *year)["Guest"].rank == 3


def test_late_games_weigh_more_than_early_ones():
    assert table(*[result("Boris", "Ann")] * 5, *[result("Ann", "Boris")] * 5)["Boris"].rank == 1


def test_a_person_is_not_the_bot_of_their_name_nor_the_one_that_took_their_seat():
    assert len(totals([result("Otto", "Ann"), result("Otto", "Ann", bots=(0,))], Spellings())) == 3
    notes = [{"note": "bot_took_seat", "seat": 0}, {"note": "seat_given", "seat": 2, "name": "Eva"}]
    assert summarise(game(notes, bots=[1, 2])).bots == (0, 1)


def test_each_kind_of_game_has_its_own_best_score():
    found = table(
        result("Ann", "Boris", "Cleo"),
        result("Ann", "Boris"),
        result("Ann", "Boris", "Cleo", "Eva", edition="master"),
        result("Ann", "Boris", scores=(7, 0), edition="master", animals=6),
    )
    bests = {kind.name: score for kind, score in found["Ann"].bests.items()}
    assert bests == {"classic": 300, "classic_duel": 200, "master": 400, "master_duel_short": 7}


def test_a_column_that_would_be_all_dashes_is_left_out():
    [solo] = standings([result("Ann", "Otto", "Hugo", bots=(1, 2), animals=6)], Spellings(), None)
    headings = total_rows(solo.totals, solo.score_kinds)[0]
    assert headings == ("", "Name", "Games", "Wins", "Avg. place", "Best (short)")


def test_all_time_is_shown_until_this_year_has_a_game():
    old, new = (result("Ann", "Boris", date=day) for day in ("2019-01-01", str(date.today())))
    assert (default_year([old]), default_year([new, old])) == (None, date.today().year)


@pytest.mark.parametrize(
    "merged", [{"A": "B", "B": "C"}, {"A": "B", "B": "C", "C": "A"}, {"A": "B", "B": "C", "C": "B"}]
)
def test_merges_may_be_chained_and_a_circle_is_one_person(merged):
    found = table(*(result(name, "Zoe") for name in "abc"), merged=merged)
    assert [total.games for total in found.values()] == [3, 3]


def test_whoever_had_two_seats_counts_once_with_the_better():
    cleo = table(result("Cleo 2", "Ann", "Cleo"), merged={"Cleo 2": "Cleo"})["Cleo"]
    assert (cleo.games, cleo.wins, cleo.average_place) == (1, 1, 1)


def test_a_career_has_places_rivals_a_favourite_and_records():
    cow, goose = Animal.COW, Animal.GOOSE
    games = [
        result("Ann", "Boris", "Eva", quartets=((0, goose), (0, cow), (1, Animal.PIG))),
        result("Ann", "Boris", "Cleo", scores=(900, 900, 0), quartets=((0, goose),), key="best"),
        result("Boris", "Cleo", "Eva", quartets=((0, cow),)),
        result("Boris", "Ann", "Cleo"),
        result("Ann", "Boris", "Cleo"),
    ]
    ann = career(standings(games, Spellings(), None)[0], Spellings(), Player("ann"))
    assert [place for _game, place in ann.places] == [1, 2, 1, 1]
    assert [(each.rival.name, each.ahead, each.behind) for each in ann.rivalries] == [
        ("Boris", 2, 1),
        ("Cleo", 3, 0),
        ("Eva", 1, 0),
    ]
    assert (ann.favourite, ann.most_quartets, ann.most_wins_in_a_row) == ((goose, 2), 2, 2)
    assert [(score, game.key) for score, game in ann.bests.values()] == [(900, "best")]


def challenge(cards):
    cows = [*free(ANN, "cow"), *free(BORIS, "cow"), *free(CLEO, "pig")]
    return [*cows, move(ANN, "challenge", target=BORIS, animal="cow", cards=cards)]


@pytest.mark.parametrize(
    ("lines", "bluffs"),
    [
        ([*challenge([0, 0]), move(BORIS, "accept")], [(ANN, True)]),
        ([*challenge([50]), move(BORIS, "counter", cards=[10])], [(ANN, True)]),
        ([*challenge([10]), move(BORIS, "counter", cards=[50])], [(ANN, False)]),
        ([*challenge([10]), move(BORIS, "counter", cards=[10])], []),
        ([*challenge([50, 10]), move(BORIS, "accept")], []),
        ([*knocked_down(ANN, "cow", CLEO, 100), move(ANN, "sell")], [(CLEO, False)]),
        ([*knocked_down(ANN, "cow", CLEO, 90), move(ANN, "sell")], []),
        (
            [
                *challenge([50]),
                move(BORIS, "accept"),
                *knocked_down(BORIS, "pig", ANN, 50),
                move(BORIS, "buy", cards=[50]),
            ],
            [(ANN, True), (ANN, True)],
        ),
    ],
)
def test_a_bluff_is_a_tiny_offer_or_a_bid_above_the_bidders_money(lines, bluffs):
    assert list(summarise(game(lines)).bluffs) == bluffs


@pytest.mark.parametrize(("players", "kind"), [(2, "master_duel"), (3, "master")])
def test_a_master_record_has_its_own_kind_of_score_and_rats_are_no_quartet(players, kind):
    summary = summarise(played(*["easy"] * players, variant=MASTER))
    assert (summary.score_kind.name, len(summary.quartets)) == (kind, 10)
