"""What a record comes to, and what many of them add up to for each name."""

import hashlib
from collections.abc import Iterable
from datetime import datetime

import msgspec
from msgspec import Struct

from kuhhandel.record import Note, Played, Record
from kuhhandel.rules import Over, Seat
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

    @property
    def when(self) -> datetime | None:
        """As the host's clock showed it."""
        try:
            return datetime.fromisoformat(self.date)
        except ValueError:
            return None


class Total(Struct):
    name: str
    games: int = 0
    wins: int = 0
    best: int = 0


def summarise(record: Record) -> Summary:
    """Raises FileProblem at an illegal move."""
    header, game = record.header, record.outcome()
    names = header.players
    for entry in record.entries.values():
        if isinstance(entry, Note):
            names = entry.rename(names)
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
    )


def _fingerprint(record: Record) -> str:
    """Of what was played, not of the bytes: an editor may have saved one copy differently."""
    header = record.header
    moves = [entry for entry in record.entries.values() if isinstance(entry, Played)]
    played = msgspec.json.encode((header.players, header.first, header.date, moves))
    return hashlib.sha256(played).hexdigest()[:32]


def totals(games: Iterable[Summary]) -> list[Total]:
    """Most wins first. A name is spelt as in the first game that has it."""
    by_name: dict[str, Total] = {}
    for game in games:
        keys = [likeness(name) for name in game.players]
        # Another program's record may have one name in two seats.
        for key in dict.fromkeys(keys):
            seats = [seat for seat, each in enumerate(keys) if each == key]
            total = by_name.setdefault(key, Total(game.players[seats[0]]))
            total.games += 1
            total.wins += any(seat in game.winners for seat in seats)
            total.best = max(total.best, *(game.scores[seat] for seat in seats))
    return sorted(by_name.values(), key=lambda t: (-t.wins, t.games, -t.best, t.name))
