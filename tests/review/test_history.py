import json
import os
import zlib
from datetime import date
from pathlib import Path

import msgspec
import pytest

from kuhhandel import __version__, record
from kuhhandel.arena import Bout
from kuhhandel.bots import Normal
from kuhhandel.rules import SHORT_DECK, Variant
from kuhhandel.text.problems import Problem
from kuhhandel_client.cli import history as command
from kuhhandel_client.cli import main
from kuhhandel_client.storage.history import Archive, index_game, open_for_review
from tests.support.records import (
    NAMES,
    REFERENCE,
    game,
    keep,
    make_resumable,
    needs_reference,
    text,
    whole,
)

EARLY = {"note": "ended_early"}


@pytest.fixture
def history(capsys):
    def run(*options):
        assert main(["history", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def names(entries):
    return [Path(entry["file"]).name for entry in entries]


def test_no_games_is_no_error(history, capsys, home):
    assert history() == {"games": [], "standings": [], "problems": []}
    assert main(["history"]) == 0
    assert "No finished games" in capsys.readouterr().out
    assert not home.exists()


def test_standings_add_up_by_name_whatever_its_case(history):
    keep("a.jsonl", text(whole(0), date="2026-01-02T10:00:00+00:00"))
    keep("b.jsonl", text(whole(1), ["ANN", "boris", "Cleo"], date="2026-01-01"))
    outcomes = [game(whole(seed)).outcome() for seed in (0, 1)]
    expected = {
        name: {
            "name": name,
            "games": 2,
            "wins": sum(seat in each.phase.winners for each in outcomes),
            "best": max(each.scores[seat] for each in outcomes),
        }
        for seat, name in enumerate(NAMES)
    }
    standings = history()["standings"]
    assert {t["name"]: {key: t[key] for key in expected["Ann"]} for t in standings} == expected
    assert standings[0]["wins"] == max(total["wins"] for total in standings)


def test_a_short_games_score_does_not_compete_with_a_full_games(history):
    bout = Bout([Normal] * 3, NAMES, "deck", "luck", Variant(SHORT_DECK))
    bout.play()
    keep("short.jsonl", bout.record())
    keep("full.jsonl", text(whole(), bots=[0, 1, 2]))
    past, full = history(), game(whole()).outcome().scores
    bests = {each["name"]: (each["best"], each.get("best_short", 0)) for each in past["standings"]}
    assert bests == dict(zip(NAMES, zip(full, bout.game.scores, strict=True), strict=True))
    assert [each.get("animals") for each in past["games"]] == [None, 6]


def test_the_familys_games_stand_apart_from_solo_ones_and_lessons_do_not_count(history):
    given = [{"note": "seat_given", "seat": 1, "name": "Eva"}]
    keep("family", text(whole(), id="a", bots=[2]))
    keep("joined late", text(given + whole(), id="b", bots=[1, 2], kind="lan"))
    keep("released solo", text(whole(), id="c", bots=[1, 2]))
    keep("lesson", text(whole(), id="d", bots=[1, 2], kind="lesson"))
    past = history()
    keys = "standings", "standings_lan", "standings_solo"
    assert [t["games"] for key in keys for t in past[key] if t["name"] == "Ann"] == [3, 2, 1]
    assert len(past["games"]) == 4


def test_an_easy_and_a_hard_bot_of_one_name_are_two_players(history, capsys):
    for level in "easy", "hard":
        keep(level, text(whole(), id=level, bots=[1, 2], levels=[None, level, "easy"]))
    rows = {(t["name"], t.get("level"), t["games"]) for t in history()["standings"]}
    assert rows == {
        ("Ann", None, 2),
        ("Boris", "easy", 1),
        ("Boris", "hard", 1),
        ("Cleo", "easy", 2),
    }
    assert main(["history"]) == 0
    assert "Boris (hard)" in capsys.readouterr().out


def test_games_come_latest_first_across_time_zones_then_the_undated(history):
    dates = {"a": "soon", "b": "2026-03-01T12:00:00+03:00", "c": "2026-03-01T11:00:00+00:00"}
    for name, day in dates.items():
        keep(name, text(whole(), id=name, date=day))
    games = history()["games"]
    assert names(games) == ["c", "b", "a"]
    assert games[-1]["date"] is None


@pytest.mark.parametrize("header", [{}, {"id": "abc"}])
def test_copies_count_once_however_they_were_saved(history, header):
    original = text(whole(), **header)
    keep("game.jsonl", original)
    keep("game (1).jsonl", original.replace("\n", "\r\n").encode("utf-16"))
    keep("from Boris/game copy.txt", original.replace(", ", ",") + '{"note":"tea"}\n')
    assert (past := history())["problems"] == []
    assert names(past["games"]) == ["game.jsonl"]


def test_bad_files_are_reported_and_hide_nothing(history, capsys):
    keep("good.jsonl", text(whole()))
    keep("cut.jsonl", text(whole(1))[:-9])
    keep("fragment.jsonl", text(whole(2)[:9]))
    keep("illegal.jsonl", text(whole(2)[1:]))
    keep("photo.jpg", b"\xff\xd8\xff\xe0")
    keep(".DS_Store", b"\0\0")
    for _look in range(2):
        past = history()
        assert names(past["games"]) == ["good.jsonl"]
        assert names(past["problems"]) == [
            "cut.jsonl",
            "fragment.jsonl",
            "illegal.jsonl",
            "photo.jpg",
        ]
    assert main(["history"]) == 0
    printed = capsys.readouterr()
    assert "Ann, Boris, Cleo" in printed.out
    assert "illegal.jsonl, line 2" in printed.err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX files")
def test_a_pipe_and_a_broken_link_are_reported_without_waiting(history):
    folder = keep("good.jsonl", text(whole())).parent
    os.mkfifo(folder / "pipe")
    (folder / "link").symlink_to("nowhere")
    assert names(history()["problems"]) == ["link", "pipe"]


def test_a_game_that_can_be_resumed_stays_secret(history, capsys):
    unfinished = text(whole()[:9], id="abc")
    file = keep("2026-01-01-abc.jsonl", unfinished)
    assert len(open_for_review(file).entries) == 9
    make_resumable("abc")
    assert history() == {"games": [], "standings": [], "problems": []}
    assert main(["replay", str(file)]) == 1
    assert "can still be resumed" in capsys.readouterr().err
    file.write_text(unfinished[:-5])
    assert history()["problems"] == []
    with pytest.raises(Problem):
        open_for_review(file)


def test_a_finished_game_counts_before_the_host_has_tidied_up(history):
    make_resumable("abc")
    file = keep("abc.jsonl", text(whole(), id="abc"))
    assert names(history()["games"]) == ["abc.jsonl"]
    assert open_for_review(file).header.id == "abc"


def test_whoever_finishes_in_a_seat_gets_its_result(history):
    notes = [
        {"note": "seat_given", "seat": 1, "name": "Eva\x1b"},
        {"note": "seat_given", "seat": 9, "name": "Nobody"},
        {"note": "seat_given", "seat": 0, "name": 7},
        {"note": "bot_took_seat", "seat": 2},
    ]
    keep("a.jsonl", text(notes + whole()))
    assert history()["games"][0]["players"] == ["Ann", "Eva", "Cleo (bot)"]


def test_a_game_ended_before_any_quartet_counts_for_nobody(history):
    keep("a.jsonl", text([EARLY]))
    past = history()
    assert past["games"][0]["ended_early"]
    assert (past["games"][0]["counts"], past["standings"]) == (False, [])


def test_a_year_has_its_own_games_and_standings_and_json_has_all_unless_asked(history, capsys):
    now = date.today().year
    for name, day in {"a": f"{now}-01-01", "b": "2019-12-31T23:30-08:00", "c": ""}.items():
        keep(name, text(whole(), id=name, date=day))
    everything, old = history(), history("--year", "2019")
    assert (names(everything["games"]), everything["years"]) == (["a", "b", "c"], [now, 2019])
    assert (names(old["games"]), old["year"]) == (["b"], 2019)
    assert [past["standings"][0]["games"] for past in (everything, old)] == [3, 1]
    assert history("--year", "all") == everything
    for options, said in {
        (): f"1 game together · {now}",
        ("--year", "all"): "3 games together · all time",
        ("--year", "2001"): "No games in 2001.",
    }.items():
        assert main(["history", *options]) == 0
        assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--year", "26"], "a year such as 2026"),
        (["--year", ""], "a year such as 2026"),
        (["--merge", "Zoe", "Ann"], "is called “Zoe”"),
        (["--merge", "Ann", " "], "is empty"),
        (["--separate", "Ann"], "has not been merged"),
    ],
)
def test_a_mistaken_option_is_explained_and_changes_nothing(home, capsys, options, said):
    keep("a", text(whole()))
    assert main(["history", *options]) == 1
    assert said in capsys.readouterr().err
    assert not (home / "names.json").exists()


def games_by_name(past):
    return {total["name"]: total["games"] for total in past["standings"]}


def test_two_spellings_are_merged_and_separated_without_touching_a_record(history):
    keep("a", text(whole(), id="a"))
    second = text(whole(), ["Ann", "Boris", "Cleo 2"], id="b")
    file = keep("b", second)
    history("--merge", "cleo 2", "Cleo")
    assert games_by_name(history()) == {"Ann": 2, "Boris": 2, "Cleo": 2}
    assert games_by_name(history("--merge", "Cleo", "Клео")) == {"Ann": 2, "Boris": 2, "Клео": 2}
    assert games_by_name(history("--merge", "Cleo 2", "Cleo")) == {"Ann": 2, "Boris": 2, "Cleo": 2}
    assert games_by_name(history("--separate", "CLEO 2"))["Cleo 2"] == 1
    assert file.read_text() == second


@pytest.mark.parametrize("damaged", ['{"Ann": ', '["Ann"]', '{"Ann": 2}', '{"Ann": " "}'])
def test_damaged_merges_are_reported_and_never_written_over(history, home, capsys, damaged):
    keep("a", text(whole()))
    (home / "names.json").write_text(damaged)
    past = history()
    assert (names(past["problems"]), len(past["standings"])) == (["names.json"], 3)
    assert main(["history", "--merge", "Ann", "Anna"]) == 1
    assert "names.json" in capsys.readouterr().err
    assert (home / "names.json").read_text() == damaged


def test_the_index_of_an_earlier_release_is_rebuilt(history, home):
    file = keep("a", text(whole(), bots=[2]))
    expected, status = history(), file.stat()
    stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    summary = msgspec.structs.astuple(Archive().history().games[0].summary)[:11]
    body = msgspec.msgpack.encode({os.fsencode(file): (stamp, summary)})
    signature = f"kuhhandel {__version__} index 2\n".encode()
    (home / "history.index").write_bytes(signature + zlib.crc32(body).to_bytes(4) + body)
    assert history() == expected


def test_an_unchanged_file_is_read_once_and_a_changed_one_again(history):
    file = keep("a.jsonl", text(whole()))
    index_game(file)
    assert not Archive().unread
    file.write_text(text(whole(), ["Zoe", "Boris", "Cleopatra"]))
    assert history()["games"][0]["players"][0] == "Zoe"
    assert not Archive().unread
    file.unlink()
    assert history()["games"] == []


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-7], lambda data: data.replace(b"Ann", b"Bob")],
    ids=["emptied", "cut", "altered"],
)
def test_a_damaged_index_changes_nothing(history, home, damage):
    keep("a.jsonl", text(whole()))
    first, index = history(), home / "history.index"
    index.write_bytes(damage(index.read_bytes()))
    assert history() == first
    assert not Archive().unread


def test_an_index_that_cannot_be_written_is_done_without(history, home):
    keep("a.jsonl", text(whole()))
    (home / "history.index").mkdir()
    assert names(history()["games"]) == ["a.jsonl"]


def test_several_processes_read_the_same_as_one(history, home, monkeypatch):
    for seed in range(3):
        keep(f"{seed}.jsonl", text(whole(seed)))
    keep("junk", "junk")
    alone = history()
    (home / "history.index").unlink()
    monkeypatch.setattr(command, "FILES_PER_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    assert history() == alone


@needs_reference
def test_the_reference_games_are_listed_with_their_winners(history):
    expected = json.loads((REFERENCE / "expected.json").read_text(encoding="utf-8"))
    for name in expected:
        keep(name, (REFERENCE / name).read_bytes())
    games = history()["games"]
    assert names(games) == sorted(expected)
    for name, listed in zip(names(games), games, strict=True):
        assert listed["winners"] == expected[name]["winners"]
        assert listed["players"] == list(record.read(REFERENCE / name).header.players)
