"""What a record comes to, and what many of them add up to for each name."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from kuhhandel.record import SEAT_GIVEN, GameKind, Note, Played, Record
from kuhhandel.rules import FULL_DECK, SHORT_DECK, Over, Seat
from kuhhandel.text import likeness


class Summary(Struct, frozen=True, array_like=True):
    # The same for every copy of a game.
    key: str
    date: str
    table: str
    # Whoever held each seat last.
    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
    finished: bool
    early: bool
    kind: GameKind
    # By seat: the level of the bot that played it throughout, where the record says.
    levels: tuple[str | None, ...]
    # How many were in the deck.
    animals: int

    @property
    def when(self) -> datetime | None:
        """As the host's clock showed it."""
        try:
            return datetime.fromisoformat(self.date)
        except ValueError:
            return None


class Total(Struct, omit_defaults=True):
    name: str
    games: int
    wins: int
    # Scores compete only with those of the same deck.
    best: int
    best_short: int = 0
    # Bots of one name at two levels are two players.
    level: str | None = None


class Standings(NamedTuple):
    kind: GameKind
    games: int
    totals: list[Total]


def summarise(record: Record) -> Summary:
    """Raises FileProblem at an illegal move."""
    header, game = record.header, record.outcome()
    names, levels = header.players, list(header.levels or [None] * len(header.players))
    people = set(game.seats) - set(header.bots)
    for entry in record.entries.values():
        if isinstance(entry, Note) and (seat := entry.seat_changed(len(names))) is not None:
            names, levels[seat] = entry.rename(names), None
            if entry.fields["note"] == SEAT_GIVEN:
                people.add(seat)
    over = game.phase if isinstance(game.phase, Over) else None
    return Summary(
        key=header.id or _fingerprint(record),
        date=header.date,
        table=header.table,
        players=names,
        scores=game.scores,
        # A game given up before the first quartet is not a win for everybody.
        winners=over.winners if over and any(game.scores) else (),
        finished=over is not None,
        early=bool(over and over.early),
        kind=_kind(header.kind, len(people)),
        levels=tuple(levels),
        animals=len(header.variant.animals),
    )


def _kind(stated: GameKind | None, people: int) -> GameKind:
    """One person among bots plays solo, also at an open table and in a record that does not say."""
    if stated in (GameKind.LESSON, GameKind.SOLO):
        return stated
    return GameKind.LAN if people > 1 else GameKind.SOLO


def _fingerprint(record: Record) -> str:
    """Of what was played, not of the bytes: an editor may have saved one copy differently."""
    header = record.header
    moves = [entry for entry in record.entries.values() if isinstance(entry, Played)]
    played = msgspec.json.encode((header.players, header.first, header.date, moves))
    return hashlib.sha256(played).hexdigest()[:32]


def standings(games: Sequence[Summary]) -> list[Standings]:
    """The family's games, then solo ones, of those that there are. Lessons do not count."""
    groups = {kind: [g for g in games if g.kind is kind] for kind in (GameKind.LAN, GameKind.SOLO)}
    return [Standings(kind, len(group), totals(group)) for kind, group in groups.items() if group]


def totals(games: Iterable[Summary]) -> list[Total]:
    """Most wins first. A name is spelt as in the first game that has it."""
    by_player: dict[tuple[str, str | None], Total] = {}
    for game in games:
        keys = list(zip(map(likeness, game.players), game.levels, strict=True))
        # Another program's record may have one name in two seats.
        for key in dict.fromkeys(keys):
            seats = [seat for seat, each in enumerate(keys) if each == key]
            total = by_player.setdefault(key, Total(game.players[seats[0]], 0, 0, 0, level=key[1]))
            total.games += 1
            total.wins += any(seat in game.winners for seat in seats)
            score = max(game.scores[seat] for seat in seats)
            if game.animals == len(FULL_DECK):
                total.best = max(total.best, score)
            elif game.animals == len(SHORT_DECK):
                total.best_short = max(total.best_short, score)
    return sorted(
        by_player.values(), key=lambda t: (-t.wins, t.games, -t.best, -t.best_short, t.name)
    )
