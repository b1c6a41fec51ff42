"""The idea of the game in three cards, for someone who sits straight down at a live table."""

from functools import partial
from typing import TypeAlias

from kuhhandel.rules import Variant
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer
from kuhhandel_client.play.core.visitor import Visitor

# Kept among the tips that have been seen.
_SEEN = "idea"

# Each is a picture, a title and a text.
Cards: TypeAlias = tuple[tuple[str, str, str], ...]
CARDS: Cards = (
    (
        "cow",
        N_("Collect quartets"),
        N_(
            "All four cards of an animal score its number. Your total is multiplied by how many "
            "quartets you have, so cheap animals count too. Money scores nothing."
        ),
    ),
    (
        "hammer",
        N_("Bid for animals"),
        N_(
            "Players take turns to auction a card, and the others bid at any time. The auctioneer "
            "takes the top bid, or pays it and keeps the animal. Nobody gives change!"
        ),
    ),
    (
        "palm",
        N_("Trade, and bluff"),
        N_(
            "Own the same animal as a rival? Offer money face down. They take it and give the "
            "animal up, or counter: you swap piles, and the higher one wins. Zeros make a fine "
            "bluff, but keep real cash for the end."
        ),
    ),
)


_DUEL = (
    "back",
    N_("Keep it, or give it"),
    N_(
        "On your turn you alone look at the top card. Keep it, and your rival gets the next one. "
        "Give it away, and the next one is yours. Some cards are money."
    ),
)
_MASTER = (
    "rat",
    N_("Rats and pedigree cards"),
    N_(
        "Whoever ends with all four rats loses a quartet. A pedigree card scores 250, and with its"
        " animal's quartet it is multiplied too."
    ),
)


def cards_for(variant: Variant, *, duel: bool) -> Cards:
    """Master has a fourth."""
    collect, bid, trade = CARDS
    return collect, _DUEL if duel else bid, trade, *[_MASTER] * variant.master


def greet_newcomer(visitor: Visitor, cards: Cards) -> None:
    """Only once, and not for anyone who has played already or wants no tips."""
    if visitor.settings.tips and not visitor.settings.tips_seen:
        show_idea(visitor, cards)


def show_idea(visitor: Visitor, cards: Cards = CARDS, index: int = 0) -> None:
    note_as_known(visitor)
    picture, title, text = cards[index]
    if index + 1 < len(cards):
        onward = Choice(
            "n", _("Next card"), partial(show_idea, visitor, cards, index + 1), primary=True
        )
    else:
        onward = Choice("n", _("Got it"), lambda: None, primary=True)
    heading = f"{index + 1}/{len(cards)} · {_(title)}"
    # One button, so that taps on the same spot read them all.
    offer(visitor, heading, [onward], _(text), picture=picture)


def note_as_known(visitor: Visitor, *tips: str) -> None:
    """The cards, and these tips too."""
    seen = dict.fromkeys((*visitor.settings.tips_seen, _SEEN, *tips))
    visitor.storage.preferences.change(tips_seen=tuple(seen))
