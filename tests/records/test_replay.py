import json
from pathlib import Path

import pytest

from kuhhandel import record
from kuhhandel_client.cli import main
from tests.support.short_record import HEADER, MOVES, TEXT

REFERENCE = Path(__file__).parents[3] / "shared" / "games"

START = [0, 0, 10, 10, 10, 10, 50]
OUTCOME = {
    "finished": False,
    "turn": 1,
    "scores": [0, 0, 0],
    "winners": [],
    "money": [[*START, 50], START, START[:-1]],
    "animals": [{}, {}, {"goat": 1}],
}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content, name="game.jsonl"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["replay", "--json", str(path)])
        result = json.loads(capsys.readouterr().out)
        assert result.pop("file") == str(path)
        assert status == ("error" in result)
        return result

    return run


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference games are not beside this repo")
def test_the_twelve_reference_games_end_as_expected(capsys):
    expected = json.loads((REFERENCE / "expected.json").read_text(encoding="utf-8"))
    assert len(expected) == 12
    assert main(["replay", "--json", *(str(REFERENCE / name) for name in expected)]) == 0
    results = map(json.loads, capsys.readouterr().out.splitlines())
    assert {Path(result.pop("file")).name: result for result in results} == expected


SAVED = {
    "clean": TEXT,
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "blank lines": "\n" + TEXT.replace("\n", "\n \t\n"),
    "no final newline": TEXT.rstrip(),
    "indented": TEXT.replace("\n", " \n  "),
    "notepad": TEXT.replace("\n", "\r\n").encode("utf-16"),
    **{name: TEXT.encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32")},
    "utf-16-be with bom": ("\ufeff" + TEXT).encode("utf-16-be"),
    "unknown keys and notes": TEXT.replace("}\n", ',"x":[1]}\n{"note":"tea"}\n'),
    "our keys used otherwise": TEXT.replace(
        '"first":0', '"first":0,"id":7,"date":null,"table":{},"bots":["Cleo"],"kind":7'
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_record_as_people_save_it_reads_like_a_clean_one(replay, how):
    assert replay(SAVED[how], "Spiel für 3, копия.jsonl") == OUTCOME


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        (MOVES[0], 1, "not a Kuhhandel record"),
        (HEADER.replace(":1", ":3"), 1, "newer format 3"),
        (HEADER.replace(":1", ":true"), 1, "$.kuhhandel"),
        (HEADER.replace(',"Cleo"', ""), 1, "needs format 2"),
        (HEADER.replace(":0", ":3"), 1, "first player"),
        (TEXT.encode().replace(b"pass", b"p\xe4ss"), 4, "not UTF-8"),
        (TEXT[:-9], 7, "not one whole JSON object"),
        (TEXT + "[" * 100_000, 8, "not one whole JSON object"),
        (TEXT + TEXT, 8, "second game"),
        (TEXT.replace("pass", "shrug"), 4, "'shrug'"),
        (TEXT.replace(',"amount":50', ""), 3, "`amount`"),
        (TEXT.replace(":50", ':"50"'), 3, "$.amount"),
        (TEXT.replace('"seat":1', '"seat":true'), 4, "$.seat"),
        (TEXT.replace('"seat":1,', ""), 4, "needs a seat"),
        (TEXT.replace(',"card":"goat"', ""), 2, "needs a card"),
        (TEXT.replace("[50]", "[100]"), 7, "Cleo does not hold a 100"),
        ("\n\n" + TEXT.replace(":50", ":55") + "{", 5, "multiple of 10"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_record_names_its_first_bad_line_and_the_cause(replay, content, line, cause):
    result = replay(content)
    assert result["line"] == line
    assert cause in result["error"]


def test_a_record_past_the_size_limit_is_refused(replay, monkeypatch):
    monkeypatch.setattr(record.lines, "SIZE_LIMIT", 1024)
    assert "larger than 1 KB" in replay(TEXT + "\n" * 1024)["error"]


def test_every_file_is_answered_in_order_and_one_bad_one_fails_the_run(tmp_path, capsys):
    (good := tmp_path / "good").write_bytes(TEXT.encode())
    files = [str(tmp_path / "absent"), str(tmp_path), str(good)]
    assert main(["replay", "--json", *files]) == 1
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each["file"] for each in results] == files
    assert ["error" in each for each in results] == [True, True, False]


def test_a_game_ended_early_is_finished_and_takes_no_more_moves(replay):
    ended = TEXT + '{"note":"ended_early"}\n'
    assert replay(ended) == OUTCOME | {"finished": True, "turn": None, "winners": [0, 1, 2]}
    assert replay(ended + MOVES[0]) == {"line": 9, "error": "The game is over"}
