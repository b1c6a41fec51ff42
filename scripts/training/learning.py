"""One step of actor-critic learning, from games the actor has just played."""

import numpy as np

from scripts.training.networks import Actor, Critic
from scripts.training.simulation import Array, Games

ACTOR_RATE, CRITIC_RATE = 2.5e-3, 2e-3
# How much of the next decision's surprise is blamed on this one.
TRACE = 0.7
# In wins. People do not enjoy a bot whose every other bid has to be done over.
CAUGHT_SHORT = 0.01
# The worth of staying unpredictable, by kind of decision: most of all under the palm.
MIXING = np.array([1, 1, 1, 1, 1.5, 1.5], "f4")


def learn(actor: Actor, critic: Critic, games: Games, pace: float, mixing: float) -> None:
    runs = games.runs
    surprises = _surprises(games, critic.guess(games.decisions["features"]))
    slopes = surprises[runs["decision"], None] * runs["chosen"]
    slopes += mixing * MIXING[runs["kind"], None] * runs["entropy"]
    critic.learn(surprises, CRITIC_RATE * pace)
    actor.learn(runs, slopes, ACTOR_RATE * pace)


def _surprises(games: Games, guesses: Array) -> Array:
    """How much better than the critic guessed each decision turned out (GAE)."""
    decisions = games.decisions
    previous, costs = decisions["previous"].copy(), CAUGHT_SHORT * decisions["caught"]
    last = np.ones(len(decisions), bool)
    last[previous[previous >= 0]] = False
    rows = np.flatnonzero(last)
    ahead = games.rewards[decisions["game"][rows], decisions["seat"][rows]]
    found = np.zeros(len(decisions), "f4")
    while len(rows):
        found[rows] = ahead - costs[rows] - guesses[rows]
        ahead = guesses[rows] + TRACE * found[rows]
        rows = previous[rows]
        rows, ahead = rows[rows >= 0], ahead[rows >= 0]
    return found
