import json
import re
import shlex
from pathlib import Path

import pytest

from kuhhandel import record
from kuhhandel.arena import Result, Tournament, bout, standings
from kuhhandel.rules import Auction, Over, Variant
from kuhhandel_client.cli import main

FAULTY = """
from kuhhandel.bots import Normal
from kuhhandel.rules import *

class Faulty(Normal):
    def {method}(self, *arguments):
        {body}
"""


@pytest.fixture
def arena(capsys):
    def run(arguments):
        status = main(["arena", *shlex.split(arguments)])
        return status, *capsys.readouterr()

    return run


def test_json_lists_the_bots_in_the_order_given(arena):
    status, out, _ = arena("normal easy normal --games 6 --jobs 1 --json")
    report = json.loads(out)
    assert (status, list(report), report["games"]) == (0, ["games", "bots"], 6)
    assert [bot["name"] for bot in report["bots"]] == ["normal", "easy", "normal"]
    assert list(report["bots"][0]) == ["name", "win_share", "stderr", "mean_score"]
    assert sum(bot["win_share"] for bot in report["bots"]) == pytest.approx(1)


def test_two_bots_play_a_duel_by_the_rules_given(arena, tmp_path):
    rules = "--edition master --caught capped --open-counts"
    status, *_ = arena(f"normal easy --games 1 {rules} --save {tmp_path.as_posix()}")
    (saved,) = map(record.read, tmp_path.glob("*.jsonl"))
    assert (status, saved.outcome().duel, type(saved.outcome().phase)) == (0, True, Over)
    assert saved.header.variant == Variant(edition_name="master", caught="capped", open_counts=True)


def test_a_seed_plays_the_same_games_on_any_number_of_cores():
    def results(seed, jobs):
        return list(Tournament(("hard", "easy", "normal"), 3, seed).results(jobs))

    assert results(5, jobs=1) == results(5, jobs=2) != results(6, jobs=1)


def test_every_bot_plays_every_seat_over_the_same_deck(tmp_path):
    results = list(Tournament(("easy", "normal", "normal"), 4, save=tmp_path).results(1))
    records = [record.read(path) for path in sorted(tmp_path.glob("*.jsonl"))]
    seats = [saved.header.players.index("easy") for saved in records]
    decks = [
        [move.card for _, move in saved.entries.values() if isinstance(move, Auction)]
        for saved in records
    ]
    assert seats == [0, 1, 2, 0]
    assert decks[0] == decks[1] == decks[2] != decks[3]
    for saved, seat, result in zip(records, seats, results, strict=True):
        assert isinstance(saved.outcome().phase, Over)
        assert saved.outcome().scores[seat] == result.scores[0]


def test_a_standing_is_the_mean_and_its_standard_error():
    results = [Result((win,), (score,), True) for win, score in [(1, 30), (0, 0), (0.5, 30)]]
    assert standings(["a"], results) == [("a", 0.5, pytest.approx(0.5 / 3**0.5), 20)]


def test_a_game_past_the_turn_limit_is_unfinished_and_nobody_wins_it(arena, monkeypatch):
    monkeypatch.setattr(bout, "TURN_LIMIT", 20)
    report = json.loads(arena("easy easy easy --games 2 --jobs 1 --json")[1])
    assert report["unfinished"] == 2
    assert [bot["win_share"] for bot in report["bots"]] == [0, 0, 0]
    assert "won by nobody: 2" in arena("easy easy easy --games 2 --jobs 1")[1]


def test_the_example_in_the_docs_plays(arena, write_bot):
    page = (Path(__file__).parents[2] / "docs/dev/bots.md").read_text(encoding="utf-8")
    write_bot("thrifty", re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    status, out, _ = arena(re.search(r"kuhhandel arena (thrifty.*)", page)[1])
    assert status == 0
    assert re.search(r"thrifty:Thrifty +[\d.]+% +±[\d.]+% +\d+", out)


@pytest.mark.parametrize(
    ("method", "body", "told"),
    [
        ("bid", "return Bid(15)", "Bid(amount=15) is illegal. A bid must be a multiple of 10"),
        ("bid", "return Hammer()", "Only the clock"),
        ("bid", "return None", "None is not a move"),
        ("bid", "return Bid(10.0)", "Bid(amount=10.0) is not a move"),
        ("bid", "return object()", "is not a move"),
        ("bid", "return 1 / 0", "ZeroDivisionError: division by zero (faulty.py:7)"),
        ("bid", "raise SystemExit", "SystemExit (faulty.py:7)"),
        ("observe", "raise KeyError(7)", "KeyError: 7"),
        ("__init__", "raise OSError('no')", "OSError: no"),
    ],
)
def test_a_fault_names_the_bot_and_the_position(arena, write_bot, method, body, told):
    write_bot("faulty", FAULTY.format(method=method, body=body))
    status, out, error = arena("normal faulty:Faulty normal --games 1")
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert error.startswith("Game 1 of seed 0: faulty:Faulty (seat 1, hand [0, 0, 10,")
    assert told in error


def test_a_fault_on_another_core_is_told_too_and_its_game_is_kept(arena, write_bot):
    write_bot("faulty", FAULTY.format(method="bid", body="return Bid(15)"))
    status, _, error = arena("normal faulty:Faulty normal --games 4 --jobs 2 --save kept")
    assert status == 1
    assert 'failed at move 2, {"type":"may_bid"' in error
    assert len(record.read(Path("kept/seed0-game00001.jsonl")).entries) == 1


def test_what_a_bot_prints_stays_out_of_the_json(arena, write_bot):
    write_bot("faulty", FAULTY.format(method="observe", body="print('hm')") + "print('hello')")
    _, out, error = arena("faulty:Faulty easy easy --games 1 --json")
    assert json.loads(out)["games"] == 1
    assert error.startswith("hello\nhm\n")


def test_a_bot_cannot_pick_the_card_it_turns_up(write_bot):
    body = "return Auction(Animal.HORSE) if arguments[1].auction else super().choose(*arguments)"
    write_bot("faulty", FAULTY.format(method="choose", body=body))
    assert Tournament(("faulty:Faulty",) * 3, 1).play(0).finished


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("easy", "2 to 6 bots"),
        ("easy " * 7, "2 to 6 bots"),
        ("easy easy wise", "no bot called wise"),
        ("easy easy easy --games 0", "--games"),
        ("easy easy easy --games 1 --save taken.py", "cannot be saved in taken.py"),
    ],
)
def test_a_mistake_gets_one_sentence(arena, write_bot, arguments, told):
    write_bot("taken", "")
    status, out, error = arena(arguments)
    assert status
    assert (out, error.count("\n")) == ("", 1)
    assert told in error
