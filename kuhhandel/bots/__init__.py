"""Players that get one seat's view and events, and nothing more."""

from kuhhandel.bots.base import Bot
from kuhhandel.bots.normal import Normal

LEVELS: dict[str, type[Bot]] = {"normal": Normal}

__all__ = ["LEVELS", "Bot", "Normal"]
