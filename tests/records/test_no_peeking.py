"""No command shows the cards of a game that this machine can still resume."""

import json

import pytest

from kuhhandel.protocol import requests as r
from kuhhandel.system.files import spare_home
from kuhhandel_client.cli import main
from tests.support.fake_table import instant
from tests.support.records import keep, make_resumable, move, text, whole

EDITS = {
    "copied": lambda header, moves: [header, *moves],
    "shortened": lambda header, moves: [header, *moves[:-7]],
    "another id": lambda header, moves: [header | {"id": "other"}, *moves],
    "other names": lambda header, moves: [header | {"id": "", "players": list("ABC")}, *moves[:-7]],
    "no passes": lambda header, moves: [
        header | {"id": "other"},
        *(move for move in moves if move["move"] != "pass"),
    ],
    "ended": lambda header, moves: [header | {"id": "other"}, *moves, {"note": "ended_early"}],
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("place", ["home", "spare"])
def test_no_copy_of_a_running_game_is_shown_until_it_ends(home, tmp_path, capsys, place, edit):
    if place == "spare":
        home.touch()
    ann, _, _ = (evening := instant()).start()
    evening.play_on(60)
    [file] = (home if place == "home" else spare_home()).glob("games/*")
    header, *moves = map(json.loads, file.read_bytes().splitlines())
    copy = tmp_path / "copy.jsonl"
    copy.write_text("\n".join(map(json.dumps, EDITS[edit](header, moves))), encoding="utf-8")

    for command in (["replay"], ["replay", "--json"]):
        assert main([*command, str(copy)]) == 1
        printed = "".join(capsys.readouterr())
        assert ("can still be resumed" in printed, "money" in printed) == (True, False)
    ann.do(r.EndNow())
    assert main(["replay", "--json", str(copy)]) == 0


def test_another_game_is_shown_meanwhile(tmp_path):
    (evening := instant()).start()
    evening.play_on(60)
    for moves in (whole(), whole()[:40]):
        (other := tmp_path / "other.jsonl").write_text(text(moves), encoding="utf-8")
        assert main(["replay", "--json", str(other)]) == 0


def test_a_duel_s_money_card_is_a_secret_before_any_cards_have_changed_hands(tmp_path, capsys):
    moves = [move(0, "draw", card="cow"), move(0, "give", card="money_200")]
    duel = {"players": ["Ann", "Boris"], "kuhhandel": 2, "variant": {}}
    keep("2026-01-01-abc.jsonl", text(moves, id="abc", **duel))
    make_resumable("abc")
    (copy := tmp_path / "copy.jsonl").write_text(text(moves, id="other", **duel), encoding="utf-8")
    assert main(["replay", "--json", "--chances", str(copy)]) == 1
    assert "can still be resumed" in capsys.readouterr().out
