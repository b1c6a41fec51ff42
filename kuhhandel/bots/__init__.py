"""Players that get one seat's view and events, and nothing more."""

from kuhhandel.bots.base import Bot
from kuhhandel.bots.hard.bot import Hard
from kuhhandel.bots.levels.easy import Easy
from kuhhandel.bots.levels.fallible import Clever, Cunning
from kuhhandel.bots.levels.normal import Normal
from kuhhandel.bots.loading import LEVELS, load

__all__ = ["LEVELS", "Bot", "Clever", "Cunning", "Easy", "Hard", "Normal", "load"]
