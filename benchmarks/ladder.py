"""Each level against the one below, `hard` against `normal`, and how the middle two play.

python -m benchmarks.ladder [--games N] [--seed S] [--jobs N] [--only classic|master|duel]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from kuhhandel import rules
from kuhhandel.arena import Bout, Tournament, standings
from kuhhandel.bots import LEVELS
from kuhhandel.rules import CLASSIC, SHORT_DECK, EditionName, Variant

MASTER = Variant(edition_name=EditionName.MASTER)
TABLES = {
    "classic": {
        "3 players": (3, CLASSIC),
        "3 players, short game": (3, Variant(SHORT_DECK)),
        "5 players": (5, CLASSIC),
    },
    "master": {"Master, 3 players": (3, MASTER)},
    "duel": {"duel": (2, CLASSIC), "Master duel": (2, MASTER)},
}
MATCHES = [*pairwise(LEVELS), ("normal", "hard")]


def manner(level: str, games: int, seed: int) -> dict[str, float]:
    """Shares of the moves at a table of three of this level."""
    seen: Counter[str] = Counter()
    for number in range(games):
        bout = Bout([LEVELS[level]] * 3, [level] * 3, f"{seed}/{number}", f"{seed}/luck/{number}")
        bout.play()
        cards_left = len(CLASSIC.deck())
        for _, move in bout.moves:
            cards_left -= isinstance(move, rules.Auction)
            offer = isinstance(move, rules.Challenge | rules.Reoffer)
            seen[type(move).__name__] += 1
            seen["offers"] += offer
            seen["worthless"] += offer and not sum(getattr(move, "cards", ()))
            seen["early"] += isinstance(move, rules.Challenge) and cards_left > 0
    return {
        "offers that are worthless": seen["worthless"] / seen["offers"],
        "offers accepted": seen["Accept"] / seen["offers"],
        "trades before the deck is empty": seen["early"] / seen["Challenge"],
        "auctions that the auctioneer buys": seen["Buy"] / seen["Auction"],
    }


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2028)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", choices=TABLES, nargs="+", default=list(TABLES))
    given = parser.parse_args(arguments)
    print(f"{given.games} games, seed {given.seed}")
    for level in ("clever", "cunning") if "classic" in given.only else ():
        for what, share in manner(level, given.games, given.seed).items():
            print(f"three {level}: {what}: {share:.1%}", flush=True)
    tables = {name: table for kind in given.only for name, table in TABLES[kind].items()}
    for table, (players, variant) in tables.items():
        for lower, upper in MATCHES:
            bots = (upper, *[lower] * (players - 1))
            tournament = Tournament(bots, given.games, given.seed, variant=variant)
            results = list(tournament.results(given.jobs))
            first, unfinished = standings(bots, results)[0], sum(not r.finished for r in results)
            print(
                f"{table}: {upper} against {lower}: {first.win_share:.1%} ± {first.stderr:.1%},"
                f" {len(results)} games, {unfinished} unfinished",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
