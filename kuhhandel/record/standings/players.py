"""Which seats of different games were the same player's."""

from collections.abc import Mapping
from typing import NamedTuple

from kuhhandel.record.standings.summary import Summary
from kuhhandel.rules import Seat
from kuhhandel.text import likeness


class Player(NamedTuple):
    # The name's likeness.
    key: str
    bot: bool = False
    # Bots of one name at two levels are two players.
    level: str | None = None


class Spellings:
    """Names that the family has merged, each with the name that it counts as."""

    def __init__(self, merged: Mapping[str, str] = {}) -> None:
        self.merged = merged
        self._next = {likeness(name): into for name, into in merged.items()}
        self._chosen = {likeness(into): into for into in merged.values()}
        self._people: dict[str, Player] = {}

    def person(self, name: str) -> Player:
        if name not in self._people:
            chain: dict[str, None] = {}
            key = likeness(name)
            while key in self._next and key not in chain:
                chain[key] = None
                key = likeness(self._next[key])
            if key in chain:
                # An edited file may go round in a circle, all of which is one person.
                key = min([*chain][[*chain].index(key) :])
            self._people[name] = Player(key)
        return self._people[name]

    def name(self, player: Player, recorded: str) -> str:
        return recorded if player.bot else self._chosen.get(player.key, recorded)

    def others(self, person: Player) -> list[str]:
        """The names that have been merged into this person's."""
        return [name for name in self.merged if self.person(name) == person]

    def seats(self, game: Summary) -> dict[Player, Seat]:
        """Best first. Whoever has two seats counts once, with the better."""
        seats: dict[Player, Seat] = {}
        for seat in sorted(range(len(game.players)), key=game.scores.__getitem__, reverse=True):
            name = game.players[seat]
            if seat in game.bots:
                seats.setdefault(Player(likeness(name), True, game.levels[seat]), seat)
            else:
                seats.setdefault(self.person(name), seat)
        return seats
