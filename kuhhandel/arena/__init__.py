"""Bots against bots, in process, with no clock."""

from kuhhandel.arena.bout import Bout
from kuhhandel.arena.tournament import Result, Standing, Tournament, standings

__all__ = ["Bout", "Result", "Standing", "Tournament", "standings"]
