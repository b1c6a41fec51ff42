"""What is in the box: the deck, the money, how many can play, and how a herd scores."""

from enum import StrEnum, auto

from kuhhandel.rules.cards import Herd
from kuhhandel.rules.edition.classic import Edition
from kuhhandel.rules.edition.master import Master
from kuhhandel.rules.edition.score import PEDIGREE_POINTS, Score

__all__ = [
    "CLASSIC_EDITION",
    "EDITIONS",
    "MONEY_CARDS",
    "PEDIGREE_POINTS",
    "Edition",
    "EditionName",
    "Score",
    "score",
]


class EditionName(StrEnum):
    CLASSIC = auto()
    MASTER = auto()


CLASSIC_EDITION = Edition()
EDITIONS = {EditionName.CLASSIC: CLASSIC_EDITION, EditionName.MASTER: Master()}
MONEY_CARDS = sorted({card for edition in EDITIONS.values() for card in edition.money_cards})


def score(herd: Herd) -> int:
    """In the classic game."""
    return CLASSIC_EDITION.score(herd).total
