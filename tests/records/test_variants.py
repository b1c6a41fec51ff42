import json

import pytest

from kuhhandel import record
from kuhhandel.rules import Animal, HouseRules, Ties, Variant
from kuhhandel.system.files import FileProblem
from kuhhandel_client.cli import main

NAMES = ("Ann", "Boris", "Cleo", "Dima", "Eva", "Fritz")


def header(**fields):
    return json.dumps({"kuhhandel": 2, "players": NAMES[:3], "first": 0, "variant": {}} | fields)


def written(players, **fields):
    made = record.Header(kuhhandel=record.FORMAT, players=NAMES[:players], first=0, **fields)
    return json.loads(record.encode_line(made))


def test_a_variant_is_read_from_the_header():
    variant = {"animals": ["cow", "pig", "donkey"], "ties": "once", "open_money": True}
    game = record.parse(header(variant=variant | {"head_start": [2]})).outcome()
    assert game.variant == Variant((Animal.DONKEY, Animal.PIG, Animal.COW), Ties.ONCE, True, (2,))


def test_a_classic_game_is_written_in_format_1_whatever_its_house_rules():
    line = written(5, variant=Variant(), house_rules=HouseRules(cash_bids=True))
    assert (line["kuhhandel"], "variant" in line) == (1, False)


@pytest.mark.parametrize(
    ("players", "variant", "keys"),
    [(6, Variant(), {}), (3, Variant(ties="once"), {"ties": "once"})],
)
def test_any_other_game_is_written_in_format_2_with_its_variant(players, variant, keys):
    line = written(players, variant=variant)
    assert (line["kuhhandel"], line["variant"]) == (2, keys)
    assert record.parse(json.dumps(line)).header.variant == variant


def test_format_1_knows_no_variant():
    assert record.parse(header(kuhhandel=1, variant={"ties": "once"})).header.classic


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (header(variant={"jokers": 2}), "`jokers`"),
        (header(variant=None), "$.variant"),
        (header().replace("variant", "variants"), "`variant`"),
        (header(variant={"animals": ["cow", "donkey"]}), "3 to 10"),
        (header(variant={"animals": ["cow", "pig", "cow", "donkey"]}), "different"),
        (header(variant={"animals": ["cow", "pig", "dog"]}), "donkey"),
        (header(variant={"animals": ["cow", "yak", "donkey"]}), "'yak'"),
        (header(variant={"ties": 1}), "$.variant.ties"),
        (header(variant={"open_money": "yes"}), "$.variant.open_money"),
        (header(variant={"head_start": [1, 1]}), "twice"),
        (header(variant={"head_start": [3]}), "not at the table"),
        (header(players=[*NAMES, "Greta"]), "$.players"),
        (header(kuhhandel=1, players=NAMES), "format 2"),
        (header(kuhhandel=1, house_rules={"cash_bids": True, "time_limit": 2}), "time_limit"),
        (header(kuhhandel=1, house_rules={"cash_bid": True}), "`cash_bid`"),
        (header(kuhhandel=1, house_rules="none"), "$.house_rules"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_rule_that_is_wrong_or_unknown_is_an_error_at_its_line(line, cause):
    with pytest.raises(FileProblem) as raised:
        record.parse("\n" + line)
    assert raised.value.line == 2
    assert cause in str(raised.value)


def test_decoration_that_makes_no_sense_is_left_out():
    read = record.parse(header(kind="duel", levels=["easy"])).header
    assert (read.kind, read.levels) == (None, ())


@pytest.mark.parametrize(
    ("players", "variant", "moves", "cause"),
    [
        (3, {}, ['"auction","card":"rat"'], "still in the deck"),
        (3, {"edition": "master"}, ['"auction","card":"pedigree_rat"'], "pedigree_rat"),
        (3, {"edition": "master"}, ['"auction","card":"money_50"'], "still in the deck"),
        (3, {"edition": "master"}, ['"auction","card":"rat"', '"take"'], "not the one to move"),
        (
            3,
            {"edition": "master"},
            ['"auction","card":"pedigree_cow"', '"claim","count":2'],
            "auctioneer",
        ),
        (3, {}, ['"draw","card":"cow"'], "only in a duel"),
        (2, {}, ['"auction","card":"cow"'], "no auctions"),
        (2, {}, ['"draw","card":"cow"', '"keep"'], "still in the deck"),
    ],
)
def test_an_impossible_card_or_move_is_refused_at_its_line(players, variant, moves, cause):
    header = {"kuhhandel": 2, "players": ["A", "B", "C"][:players], "first": 0, "variant": variant}
    lines = [json.dumps(header), *(f'{{"seat":0,"move":{move}}}' for move in moves)]
    with pytest.raises(FileProblem, match=cause) as refused:
        record.parse("\n".join(lines)).outcome()
    assert refused.value.line == len(lines)


def test_replay_prints_rats_and_pedigree_cards_and_leaves_out_what_lies_on_a_rat(tmp_path, capsys):
    (file := tmp_path / "game.jsonl").write_text(
        """{"kuhhandel":2,"players":["A","B","C"],"first":0,"variant":{"edition":"master"}}
        {"seat":0,"move":"auction","card":"rat"}
        {"seat":1,"move":"take"}
        {"seat":0,"move":"auction","card":"pedigree_cow"}
        {"move":"hammer"}
        {"seat":1,"move":"auction","card":"rat"}
        {"seat":2,"move":"lay","cards":[50]}"""
    )
    main(["replay", "--json", str(file)])
    printed = json.loads(capsys.readouterr().out)
    assert (printed["animals"], printed["pedigrees"]) == ([{}, {"rat": 1}, {}], [["cow"], [], []])
    assert (printed["scores"], printed["money"][2]) == ([250, 0, 0], [0, 0, 10, 10, 10, 20])
