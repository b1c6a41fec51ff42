"""Games written by hand, and whole ones played by bots."""

import json
from functools import cache
from pathlib import Path

import pytest

from kuhhandel import record
from kuhhandel.arena import Bout
from kuhhandel.bots import Normal
from kuhhandel.system.files import games_folder, tables_folder

ANN, BORIS, CLEO = range(3)
NAMES = ["Ann", "Boris", "Cleo"]
REFERENCE = Path(__file__).parents[3] / "shared" / "games"
needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="the reference games are not beside this repo"
)


def move(seat, name, **fields):
    return {"seat": seat, "move": name, **fields}


def free(seat, card):
    return [move(seat, "auction", card=card), {"move": "hammer"}]


def knocked_down(seat, card, bidder, price):
    bid = move(bidder, "bid", amount=price)
    return [move(seat, "auction", card=card), bid, {"move": "hammer"}]


def sold(seat, card, bidder, price, cards):
    payment = [move(seat, "sell"), move(bidder, "pay", cards=cards)]
    return knocked_down(seat, card, bidder, price) + payment


def text(lines, players=NAMES, **header):
    first = {"kuhhandel": 1, "players": players, "first": 0, **header}
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in [first, *lines])


def game(lines, **header):
    return record.parse(text(lines, **header))


@cache
def _played(seed, players):
    bout = Bout([Normal] * players, ["bot"] * players, deck=str(seed), luck=str(seed))
    bout.play()
    return [json.loads(line) for line in bout.record().splitlines()[1:]]


def whole(seed=0, players=3):
    return list(_played(seed, players))


def keep(name, content):
    path = games_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def make_resumable(game_id):
    tables_folder().mkdir(parents=True, exist_ok=True)
    (tables_folder() / f"{game_id}.json").write_text("{}")
