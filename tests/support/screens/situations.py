"""Every screen and phase, with five long names. Each is a script that leaves it on the screen."""

from collections.abc import Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Countdown, Hold, MemberKind, Notice, Profile, Said
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import (
    Accept,
    Animal,
    Auction,
    Bid,
    Challenge,
    Claim,
    Counter,
    Draw,
    Hammer,
    Keep,
    Lay,
    Pass,
    Pay,
    Sell,
    Take,
)
from kuhhandel_client import i18n
from tests.support.screens.terminal_puppets import LONG_NAMES, RICH, position, seated

HERDS = (
    {"horse": 2, "sheep": 3, "rooster": 2, "goat": 1},
    {"cow": 1, "donkey": 1, "rooster": 2, "dog": 1},
    {"pig": 4, "horse": 1},
    {"goat": 2, "goose": 1},
    {"donkey": 1, "cat": 4},
)
HANDS = (RICH, RICH, (0, 10, 10, 50), RICH, RICH)
GOING_ONCE = Countdown(3000, 5000)


class Situation(NamedTuple):
    turn: int | None
    # Moves as (seat, move), keys as strings, table changes as dicts, the falling count as a
    # number, and news as it is.
    script: tuple = ()
    seat: int | None = 0
    deck: dict | None = None
    tips: bool = False
    # Changes the usual game into another.
    other_game: Callable = lambda game: game


class Held(NamedTuple):
    """A move that holds the table, and how much of the hold has passed."""

    seat: int
    move: rules.Move
    passed: float


def sale(turn, leader, price=1230, card=Animal.SHEEP):
    return (turn, Auction(card)), (leader, Bid(price)), (None, Hammer())


def players(**changes):
    """The five, with something changed about the second."""
    first, second, *others = (Profile(n, name) for n, name in enumerate(LONG_NAMES))
    return {"players": (first, replace(second, **changes), *others)}


TURNED = (1, Auction(Animal.SHEEP))
BIDDING = (TURNED, (2, Pass()), (4, Pass()), (3, Bid(120)))
CHALLENGED = (1, Challenge(0, Animal.ROOSTER, (0, 0, 10, 50)))
CHALLENGING = (0, Challenge(1, Animal.ROOSTER, (0, 10, 50)))
GUESTS = {
    "spectators": (Profile(7, "Grandmother Wilhelmi"),),
    "web_port": 5845,
    "addresses": ("192.168.178.120", "10.8.0.6"),
    "locked": True,
    "house_rules": rules.HouseRules(cash_bids=True, time_limit=120),
}


def master(game, players=None, rats=(2, 1, 0, 1), **variant):
    """The same position in Master, perhaps with fewer players. The deck has every card."""
    seats = range(players or len(game.seats))
    variant = rules.Variant(edition_name="master", **variant)
    herds = [
        game.herds[s] | ({Animal.RAT: rats[s]} if rats[s : s + 1] > (0,) else {}) for s in seats
    ]
    pedigrees = [(Animal.GOOSE, Animal.HORSE), (), (Animal.PIG,), (Animal.DOG,), (), ()][
        : len(seats)
    ]
    return replace(
        rules.new_game(len(seats), game.turn, variant=variant),
        hands=((0, 0, 10, 10, 20, 50, 100, 200, 500), *game.hands[1 : len(seats)]),
        herds=tuple(herds),
        pedigrees=tuple(pedigrees),
        scores=tuple(each.total for each in map(variant.edition.score, herds, pedigrees)),
    )


def duel(game):
    return master(game, players=2)


RAT = (1, Auction("rat")), (2, Lay((0,)))
PEDIGREE = (1, Auction("pedigree_cow"))
OTHER_GAMES = {
    "rat": Situation(
        0, ((0, Auction("rat")), (1, Lay((0,)))), seat=2, tips=True, other_game=master
    ),
    "rat_taken": Situation(
        1, (*RAT[:2], Held(3, Take(), 0.9)), seat=3, other_game=partial(master, rats=())
    ),
    "all_rats": Situation(
        1, (RAT[0], Held(2, Take(), 0.9)), other_game=partial(master, rats=(0, 0, 3))
    ),
    "picking_rats": Situation(
        0, ("c", "up"), tips=True, other_game=partial(master, open_counts=True)
    ),
    "offered_rats": Situation(1, ((1, Challenge(0, Animal.RAT, (0, 50))),), other_game=master),
    "rid_of_rats": Situation(
        1, ((1, Challenge(0, Animal.RAT, (50,))), Held(0, Accept(), 0.9)), other_game=master
    ),
    "get_ready": Situation(1, (Held(*PEDIGREE, 0.9),), other_game=master),
    "falling_count": Situation(1, (PEDIGREE, 7), tips=True, other_game=master),
    "naming_a_claim": Situation(1, ({"pace": Pace.UNTIMED}, PEDIGREE, "4"), other_game=master),
    "selling_a_pedigree": Situation(0, ((0, PEDIGREE[1]), (3, Claim(5))), other_game=master),
    "paying_in_cards": Situation(
        1, (PEDIGREE, (0, Claim(5)), (1, Sell())), other_game=partial(master, open_money=True)
    ),
    "duel_turn": Situation(0, tips=True, other_game=duel),
    "duel_looking": Situation(0, ((0, Draw("money_200")),), tips=True, other_game=duel),
    "duel_shared": Situation(
        1, ((1, Draw("money_50")), Held(1, Keep("pedigree_cow"), 0.9)), other_game=duel
    ),
}

SITUATIONS = {
    "choosing": Situation(0, tips=True),
    "waiting": Situation(1, (Said(LONG_NAMES[2], 2, taunt=1),)),
    "first_bid": Situation(1, (TURNED,), tips=True),
    "bidding": Situation(1, BIDDING),
    "leading": Situation(1, (*BIDDING, (0, Bid(1130)))),
    "passed": Situation(1, (*BIDDING, (0, Pass()))),
    "typing_a_bid": Situation(1, (*BIDDING, "1", "5", "0")),
    "bluffing": Situation(1, (*BIDDING, *"1500", "enter")),
    "talking": Situation(1, (*BIDDING, "t")),
    "donkey": Situation(1, ((1, Auction(Animal.DONKEY)),)),
    "auctioneer": Situation(0, ((0, Auction(Animal.COW)), (3, Bid(50)))),
    "selling": Situation(0, sale(0, 1, 540, Animal.HORSE), tips=True),
    "too_poor_to_buy": Situation(0, sale(0, 1)),
    "paying": Situation(1, (*sale(1, 0, 540), (1, Sell())), tips=True),
    "caught_short": Situation(1, (*sale(1, 2), (1, Sell()))),
    "quartet": Situation(1, (*sale(1, 0, 90), (1, Sell()), (0, Pay((100,))))),
    "no_bids": Situation(1, (TURNED, (None, Hammer()))),
    "picking_a_trade": Situation(0, ("c",), tips=True),
    "forced_trade": Situation(0, ("up",), deck={}),
    "offering": Situation(0, ("c", "up", "enter", *"680", "left", "up"), tips=True),
    "offer_impossible": Situation(0, ("c", "enter", *"140")),
    "confirming": Situation(0, ("c", "up", "enter", *"680", "enter")),
    "under_the_palm": Situation(0, (CHALLENGING,)),
    "answering": Situation(1, (CHALLENGED,), tips=True),
    "accepted": Situation(1, (CHALLENGED, (0, Accept()))),
    "piles_turned_up": Situation(1, (CHALLENGED, (0, Counter((10, 100))))),
    "tie": Situation(0, (CHALLENGING, (1, Counter((10, 50)))), tips=True),
    "counting": Situation(1, (CHALLENGED, Held(0, Counter((10, 100)), 0.3))),
    "bluff_called": Situation(
        2, ((2, Challenge(0, Animal.HORSE, (0,))), Held(0, Counter(RICH), 0.9))
    ),
    "watching_a_trade": Situation(1, (CHALLENGED, Held(0, Accept(), 0.3)), seat=2),
    "hand_laid_out": Situation(1, (*sale(1, 0), Held(1, Sell(), 0.9))),
    "donkey_money": Situation(1, (Held(1, Auction(Animal.DONKEY), 0.9),)),
    "fanfare": Situation(1, (*sale(1, 0, 90), (1, Sell()), Held(0, Pay((100,)), 0.9))),
    "money_hidden": Situation(0, (*sale(0, 1, 540), "*")),
    "spectator": Situation(1, BIDDING, seat=None),
    "untimed": Situation(0, ({"pace": Pace.UNTIMED}, (0, Auction(Animal.GOOSE)))),
    "away": Situation(1, (players(away=True), Notice(Happening.AWAY, LONG_NAMES[1]))),
    "paused": Situation(1, ({"hold": Hold.PAUSED} | GUESTS,)),
    "gathering": Situation(1, ({"hold": Hold.GATHERING, "saving": False}, players(away=True))),
    "table_menu": Situation(1, (GUESTS, players(away=True), "m")),
    "players_menu": Situation(1, (GUESTS, players(away=True), "m", "w", "enter")),
    "taunts": Situation(1, ("t", "up", "up")),
    "settings": Situation(1, ("m", "o")),
    "leaving": Situation(1, ("q",)),
    "help": Situation(1, (*BIDDING, "?")),
    "whole_log": Situation(1, (*BIDDING, "l")),
    "lobby": Situation(None, (GUESTS, players(kind=MemberKind.BOT, level="normal"))),
    "lobby_guest": Situation(None, seat=2),
} | OTHER_GAMES
SIMPLY = ("m", "v", "escape")
HINTED = players(hints=True)
SITUATIONS |= {
    "simple_bid": Situation(1, (*SIMPLY, HINTED, *BIDDING)),
    "simple_counter": Situation(1, (*SIMPLY, CHALLENGED, "c")),
    "simple_rat": Situation(0, (*SIMPLY, (0, RAT[0][1]), (1, Lay((0,)))), 2, other_game=master),
    "simple_claim": Situation(1, (*SIMPLY, {"pace": Pace.UNTIMED}, PEDIGREE), other_game=master),
}


async def act_out(line, table, visitor):
    """Any line of a script but a key."""
    if isinstance(line, int):
        await table.count(line)
    elif isinstance(line, dict):
        await table.change(**line)
    elif isinstance(line, Held):
        visitor.change_settings(animations=True)
        await table.hold(*line)
    elif isinstance(line, tuple):
        after, _ = rules.play(table.game, *line)
        bidding = table.table.pace.timed and isinstance(after.phase, rules.Bidding)
        await table.play(*line, GOING_ONCE if bidding else None)
    else:
        await table.tell(line)


@asynccontextmanager
async def staged(home, name, language="en", size=(80, 24), **settings):
    turn, script, seat, deck, tips, other_game = SITUATIONS[name]
    i18n.speak(language)
    game = None if turn is None else other_game(position(5, turn, HERDS, HANDS, deck))
    names = LONG_NAMES[: len(game.seats) if game else None]
    options = {"size": size, "settings": {"tips": tips} | settings}
    options["table"] = {"variant": game.variant} if game else {}
    async with seated(home, game, names, seat, **options) as (me, table):
        for line in script:
            if isinstance(line, str):
                await me.press(line)
            else:
                await act_out(line, table, me.app.visitor)
        await me.settle()
        yield me
