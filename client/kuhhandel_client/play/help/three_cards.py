"""The idea of the game in three cards, for someone who sits straight down at a live table."""

from functools import partial

from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer
from kuhhandel_client.play.core.visitor import Visitor

# Kept among the tips that have been seen.
_SEEN = "idea"

# Each is a picture, a title and a text.
CARDS = (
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


def greet_newcomer(visitor: Visitor) -> None:
    """Only once, and not for anyone who has played already or wants no tips."""
    if visitor.settings.tips and not visitor.settings.tips_seen:
        show_idea(visitor)


def show_idea(visitor: Visitor, index: int = 0) -> None:
    note_as_known(visitor)
    picture, title, text = CARDS[index]
    if index + 1 < len(CARDS):
        onward = Choice("n", _("Next card"), partial(show_idea, visitor, index + 1), primary=True)
    else:
        onward = Choice("n", _("Got it"), lambda: None, primary=True)
    heading = f"{index + 1}/{len(CARDS)} · {_(title)}"
    # One button, so that three taps on the same spot read all three.
    offer(visitor, heading, [onward], _(text), picture=picture)


def note_as_known(visitor: Visitor) -> None:
    if _SEEN not in (seen := visitor.settings.tips_seen):
        visitor.storage.preferences.change(tips_seen=(*seen, _SEEN))
