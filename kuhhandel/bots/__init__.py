"""Players that get one seat's view and events, and nothing more."""

from kuhhandel.bots.base import Bot
from kuhhandel.bots.easy import Easy
from kuhhandel.bots.fallible import Clever, Cunning
from kuhhandel.bots.hard import Hard
from kuhhandel.bots.loading import LEVELS, load
from kuhhandel.bots.normal import Normal

__all__ = ["LEVELS", "Bot", "Clever", "Cunning", "Easy", "Hard", "Normal", "load"]
