"""Players that get one seat's view and events, and nothing more."""

from kuhhandel.bots.base import Bot
from kuhhandel.bots.easy import Easy
from kuhhandel.bots.hard import Hard
from kuhhandel.bots.loading import LEVELS, load
from kuhhandel.bots.normal import Normal

__all__ = ["LEVELS", "Bot", "Easy", "Hard", "Normal", "load"]
