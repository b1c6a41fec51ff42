"""The names and commands that the manual has shown to players and bot writers still work."""

import shutil
from pkgutil import resolve_name

import pytest

from kuhhandel.arena import Tournament
from kuhhandel_client.cli import main
from tests.support.releases import RELEASE

NAMES = {
    "kuhhandel.bots": "Bot",
    "kuhhandel.bots:Bot": "choose bid sell_or_buy pay answer reoffer observe",
    "kuhhandel.bots.sparring": "AllIn EmptyPalm",
    "kuhhandel.rules": "POINTS MOST_PLAYERS Animal events sums cheapest_payment most_within"
    " Auction Challenge Bid Pass Sell Buy Pay Accept Counter Reoffer",
    "kuhhandel.rules:MayChoose": "auction trades",
    "kuhhandel.rules:MayBid": "card least most leading",
    "kuhhandel.rules:MaySell": "card price leader can_buy",
    "kuhhandel.rules:MayPay": "card price",
    "kuhhandel.rules:MayAnswer": "challenger trade palm tied",
    "kuhhandel.rules:MayReoffer": "trade",
    "kuhhandel.rules:Trade": "target animal stake",
    "kuhhandel.rules:Variant": "animals ties open_money head_start",
    "kuhhandel.rules:View": "hand cash herd herds scores deck dealt next_donkey turn phase"
    " variant house_rules hands",
}
RULES = "--deck --ties --open-money --cash-bids --time-limit"
OPTIONS = {
    "": "--version --lang --ascii --interface",
    "host": "--name --port --bots --level --seats --pace --passcode --web --web-port --once"
    f" --resume --lang --interface {RULES}",
    "stop": "TABLE",
    "join": "TABLE --name --passcode --watch",
    "solo": f"--bots --level --pace --name {RULES}",
    "tables": "--json",
    "bot": "TABLE --level --name --passcode",
    "replay": "FILE --json",
    "history": "--json --year --merge --separate",
    "arena": "--games --save",
    "doctor": "TABLE",
}


@pytest.mark.parametrize("owner", NAMES)
def test_a_bot_finds_every_name_where_the_manual_showed_it(owner):
    assert [name for name in NAMES[owner].split() if not hasattr(resolve_name(owner), name)] == []


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_takes_every_option_that_the_manual_showed(command, capsys):
    assert main([*command.split(), "--help"]) == 0
    words = {word.strip("[].,") for word in capsys.readouterr().out.split()}
    assert set(OPTIONS[command].split()) - words == set()


def test_the_manual_s_bot_still_plays(tmp_path, monkeypatch):
    shutil.copy(RELEASE / "thrifty.py.txt", tmp_path / "released_thrifty.py")
    monkeypatch.syspath_prepend(tmp_path)
    tournament = Tournament(("released_thrifty:Thrifty", "normal", "easy"), 3)
    assert [result.finished for result in tournament.results(1)] == [True] * 3
