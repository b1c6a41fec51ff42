"""Who the learner plays against, and how those rivals are tuned in their turn."""

import numpy as np

from kuhhandel.bots import Hard
from scripts.training.simulation import NUMBERS, SEATS, SETUP, Array, Quirk, Style, play

SIZES = (3, 4, 5)
RIVALS = (Style.NORMAL, Style.COUNTING, Style.FROZEN)
_NUDGE = 0.3


def one_against(players: int, games: int, one: Style, rest: Style) -> Array:
    """Seat 0 against a table of another style. The first player is drawn by lot."""
    setups = np.zeros(games, SETUP)
    setups["players"] = players
    setups["seats"]["style"] = [one] + [rest] * (SEATS - 1)
    return setups


def tune(
    layers: list[Array], style: Style, against: Style, players: int, start: Array, rounds: int = 60
) -> Array:
    """Evolve a style's numbers against a table: try nudges, and move towards those that won."""
    random = np.random.default_rng([style, against, players])
    numbers, games = start.copy(), 500
    for done in range(rounds):
        nudges = random.normal(size=(games, NUMBERS))
        setups = one_against(players, games, style, against)
        setups["seats"]["numbers"][:, 0] = numbers + _NUDGE * nudges
        played = play(layers, setups, int(random.integers(2**63)), temperatures=Hard.temperatures)
        rewards = played.rewards[:, 0]
        numbers += 3 * (1 - done / rounds) * (rewards - rewards.mean()) @ nudges / games
        numbers = numbers.clip(-3, 2)
    return numbers


class Pool:
    """Each style has numbers that stay put, and numbers that keep adapting to the learner."""

    def __init__(self, random: np.random.Generator, counting: dict[int, Array]) -> None:
        self._random = random
        self._usual = np.zeros((len(Style), SEATS + 1, NUMBERS))
        for players, numbers in counting.items():
            self._usual[Style.COUNTING, players] = numbers
        self.adapted = self._usual.copy()
        self._nudges = self._adapting = np.zeros(0)

    def draw(self, games: int) -> Array:
        random, shape = self._random, (games, SEATS)
        setups = np.zeros(games, SETUP)
        players = setups["players"] = random.choice(SIZES, games)
        # Exactly `normal`; one random rival in every seat; a mixed table; mostly learners.
        table = random.choice(4, (games, 1), p=[0.2, 0.33, 0.22, 0.25])

        def for_seats(values: Array) -> Array:
            alike = (table == 1).reshape(games, *[1] * (values.ndim - 1))
            return np.where(alike, values[:, :1], values)

        styles = for_seats(random.choice(RIVALS, shape, p=[0.35, 0.5, 0.15]))
        scripted = styles != Style.FROZEN
        quirky = for_seats(random.random(shape) < 0.22) & scripted
        quirks = for_seats(random.integers(1, len(Quirk), shape)) * quirky
        adapting = for_seats(random.random(shape) < 0.5) & scripted & ~quirky
        strangeness = for_seats(random.uniform(0.2, 1, (*shape, 1)))
        nudges = for_seats(random.normal(size=(*shape, NUMBERS)))
        numbers = np.where(
            adapting[..., None],
            self.adapted[styles, players[:, None]] + _NUDGE * nudges,
            self._usual[styles, players[:, None]] + strangeness * nudges,
        )
        learning = random.random(shape) < np.array([0, 0, 0.25, 0.85])[table]
        learning[:, 0] = True
        varied = (table > 0) & ~learning
        seats = setups["seats"]
        seats["style"] = np.where(learning, Style.LEARNER, np.where(varied, styles, Style.NORMAL))
        seats["quirk"] = quirks * varied
        seats["numbers"] = numbers.clip(-4, 2.5) * varied[..., None]
        seated = np.arange(SEATS) < players[:, None]
        self._nudges, self._adapting = nudges, adapting & varied & seated
        return setups

    def adapt(self, setups: Array, rewards: Array) -> None:
        """Move the adapting rivals of the last draw towards the nudges that paid."""
        games, seats = np.nonzero(self._adapting)
        styles, players = setups["seats"]["style"][games, seats], setups["players"][games]
        surprise = rewards[games, seats] - 0.6 / players
        np.add.at(
            self.adapted, (styles, players), 0.002 * surprise[:, None] * self._nudges[games, seats]
        )
        self.adapted = self.adapted.clip(-3, 2)
