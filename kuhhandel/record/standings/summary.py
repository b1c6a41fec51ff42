"""All that the standings need to know of one record."""

import hashlib
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from kuhhandel.record import BOT_TOOK_SEAT, SEAT_GIVEN, GameKind, Note, Played, Record
from kuhhandel.record.standings.bluffs import Bluff, bluff_in
from kuhhandel.rules import FULL_DECK, QUARTET, SHORT_DECK, Animal, Over, Seat

_CLASSIC = "classic"


class ScoreKind(NamedTuple):
    """Scores compete only with those of the same kind of game."""

    edition: str = _CLASSIC
    duel: bool = False
    animals: int = len(FULL_DECK)

    @property
    def name(self) -> str:
        """Such as `classic`, `master_duel_short` or `classic_4`."""
        deck = {len(FULL_DECK): "", len(SHORT_DECK): "short"}.get(self.animals, str(self.animals))
        return "_".join(filter(None, (self.edition, "duel" * self.duel, deck)))


CLASSIC_GAME = ScoreKind()
SHORT_GAME = ScoreKind(animals=len(SHORT_DECK))


class Summary(Struct, frozen=True, array_like=True, gc=False):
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
    edition: str = _CLASSIC
    # The seats that a bot held last.
    bots: tuple[Seat, ...] = ()
    quartets: tuple[tuple[Seat, Animal], ...] = ()
    bluffs: tuple[Bluff, ...] = ()

    @property
    def when(self) -> datetime | None:
        """As the host's clock showed it."""
        try:
            return datetime.fromisoformat(self.date)
        except ValueError:
            return None

    @property
    def year(self) -> int | None:
        return when.year if (when := self.when) else None

    @property
    def counts(self) -> bool:
        return bool(self.winners) and self.kind is not GameKind.LESSON

    @property
    def score_kind(self) -> ScoreKind:
        return ScoreKind(self.edition, len(self.players) == 2, self.animals)

    def place(self, seat: Seat) -> int:
        """Equal scores share the better place."""
        return 1 + sum(score > self.scores[seat] for score in self.scores)


def summarise(record: Record) -> Summary:
    """Raises FileProblem at an illegal move."""
    header = record.header
    game, bluffs = header.new_game(), []
    for step in record.steps():
        if bluff := bluff_in(game, step):
            bluffs.append(bluff)
        game = step.game
    names, levels = header.players, list(header.levels or [None] * len(header.players))
    bots = {seat for seat in game.seats if seat in header.bots or levels[seat]}
    people = set(game.seats) - bots
    for entry in record.entries.values():
        if isinstance(entry, Note) and (seat := entry.seat_changed(len(names))) is not None:
            names, levels[seat] = entry.rename(names), None
            if entry.fields["note"] == SEAT_GIVEN:
                people.add(seat)
                bots.discard(seat)
            elif entry.fields["note"] == BOT_TOOK_SEAT:
                bots.add(seat)
    over = game.phase if isinstance(game.phase, Over) else None
    quartets = tuple(
        (seat, animal)
        for seat, herd in enumerate(game.herds)
        for animal in header.variant.animals
        if herd.get(animal) == QUARTET
    )
    return Summary(
        key=header.id or _fingerprint(record),
        date=header.date,
        table=header.table,
        players=names,
        scores=game.scores,
        # A game given up before the first quartet is nobody's win.
        winners=over.winners if over and quartets else (),
        finished=over is not None,
        early=bool(over and over.early),
        kind=_kind(header.kind, len(people)),
        levels=tuple(levels),
        animals=len(header.variant.animals),
        edition=header.variant.edition_name.value,
        bots=tuple(sorted(bots)),
        quartets=quartets,
        bluffs=tuple(bluffs),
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
