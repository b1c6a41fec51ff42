"""Saved games for a real host to resume, so that any point of a game can be measured."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import msgspec

from kuhhandel import record, rules
from kuhhandel.bots import Normal
from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Settings, new_id
from kuhhandel.record import Played
from kuhhandel.rules import Animal, Auction, Game
from kuhhandel_client.storage import Storage
from kuhhandel_server.match.deck import draw
from kuhhandel_server.people.seating import digest
from kuhhandel_server.storage.saved_table import FORMAT, SavedSeat, SavedTable

Moves = list[Played]


def play(players: int, detour: Callable[[Game], Played | None]) -> Iterator[tuple[Played, Game]]:
    """A game among normal bots, with whatever other moves `detour` asks for."""
    random, game = Random(1), rules.new_game(players)
    bots = [Normal(seat, players, random) for seat in game.seats]
    while not isinstance(game.phase, rules.Over):
        seat = next(iter(rules.awaited(game.phase, game.turn)), None)
        move = rules.Hammer() if seat is None else bots[seat].decide(rules.view_for(game, seat))
        move = Auction(draw(game, random)) if isinstance(move, Auction) else move
        played = detour(game) or Played(seat, move)
        game, _ = rules.play(game, *played)
        yield played, game


def first_card() -> Moves:
    return [Played(0, Auction(Animal.DONKEY))]


def last_card(players: int) -> Moves:
    moves = []
    for played, game in play(players, lambda _: None):
        moves.append(played)
        if not game.deck:
            break
    return moves


def outcome(moves: Moves, players: int) -> Game:
    game = rules.new_game(players)
    for played in moves:
        game, _ = rules.play(game, *played)
    return game


def save(
    moves: Moves, host: Path, people: Sequence[Path], *, pace: Pace, port: int | None = None
) -> Path:
    """A bot has the seat of the last move's maker, and the people have the others."""
    settings, seats = Settings(name="Benchmark", pace=pace, port=port), []
    for folder in people:
        ticket = Storage(folder).tickets.take(settings.id, folder.name)
        ticket.release()
        seats.append(SavedSeat(folder.name, MemberKind.PERSON, digest(ticket.token)))
    seats.insert(moves[-1].seat or 0, SavedSeat("Otto", MemberKind.BOT, level="normal"))
    names = tuple(seat.name for seat in seats)
    header = record.Header(kuhhandel=1, players=names, first=0, id=new_id(), date="2026-01-01")
    for folder in ("games", "tables"):
        (host / folder).mkdir(exist_ok=True)
    (host / "games" / header.file_name).write_bytes(
        b"".join(map(record.encode_line, [header, *moves]))
    )
    for earlier in (host / "tables").iterdir():
        earlier.unlink()
    file = host / "tables" / f"{header.id}.json"
    file.write_bytes(msgspec.json.encode(SavedTable(FORMAT, header.file_name, settings, seats)))
    return file
