"""What a newcomer is told the first time each kind of decision comes up."""

from typing import NamedTuple

from kuhhandel.rules import Animal, Ties
from kuhhandel.text.problems import N_
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions import Step
from kuhhandel_client.play.table.stage.scenes import animal_in_play


class Tip(NamedTuple):
    title: str
    text: str
    # A lesson's advice cannot be closed.
    close: Choice | None = None


# Each fits three lines of 41 cells.
TIPS = {
    "choose": N_(
        "Collect all four of an animal to score. On your turn, auction a card: the others"
        " bid, you get the money."
    ),
    "bid": N_(
        "Want this animal? Press space to bid, or p to pass. Money scores nothing at the "
        "end, so spend it well."
    ),
    "sell": N_(
        "Take the top bid and give up the animal, or pay that price to the bidder and "
        "keep it yourself."
    ),
    "pay": N_(
        "Nobody gives change here. The cheapest cards are picked for you: press Enter to pay."
    ),
    "pick": N_(
        "When you and a rival own the same animal, you can play for it. Two against two "
        "puts both at stake."
    ),
    "offer": N_(
        "Both hide money, then swap piles. The higher pile wins the animal. Zeros make a "
        "pile look fat!"
    ),
    "answer": N_(
        "Take the hidden money and give up your animal, or counter: the higher pile wins."
        " It may be a bluff!"
    ),
    "reoffer": N_(
        "The piles were equal and have changed hands. Offer once more: if it is a tie "
        "again, you win."
    ),
    "offer, one tie": N_(
        "Both hide money, then swap piles. The higher pile wins the animal, and at this "
        "table a tie is yours."
    ),
    "answer, one tie": N_(
        "Take the hidden money and give up your animal, or counter with more. At this "
        "table a tie loses."
    ),
    "pick, open money": N_(
        "When you and a rival own the same animal, you can play for it. Look first at how "
        "much money they hold!"
    ),
    "choose, duel": N_(
        "Collect all four of an animal to score. Draw, and you each get a card, but you choose "
        "which."
    ),
    "share": N_(
        "Keep this card and your rival gets the next, unseen. Give it away and the next is yours."
    ),
    "lay": N_(
        "Whoever ends with all four rats loses a quartet. But one or two do no harm, and bring "
        "money."
    ),
    "claim": N_(
        "Press space when the count reaches a number of cards that you would pay. Zeros count too!"
    ),
    "name a claim": N_(
        "A pedigree card scores 250, and more with its quartet. Pay with any cards: zeros count "
        "too!"
    ),
    "sell a pedigree": N_(
        "A pedigree card scores 250, and more with its quartet. The cards you would get may be "
        "zeros."
    ),
    "rats": N_(
        "Rats are traded in reverse: the higher pile gets rid of them, and the loser takes them."
    ),
}

# What the lesson has taught. Tips on other rules are still news afterwards.
BEGINNERS_TIPS = ("choose", "bid", "sell", "pay", "pick", "offer", "answer", "reoffer")


def tip_name(step: Step) -> str:
    """A rule that changes a decision has a tip of its own, which is new even to an old hand."""
    view, step_kind = step.decision.view, step.kind
    if (
        Animal.RAT in (step.trade and step.trade.animal, animal_in_play(view))
        and step_kind != "lay"
    ):
        return "rats"
    variant = view.variant
    rules = {
        "one tie": variant.ties is Ties.ONCE,
        "open money": variant.open_money,
        "duel": view.duel,
    }
    names = (f"{step_kind}, {rule}" for rule, chosen in rules.items() if chosen)
    return next((name for name in names if name in TIPS), step_kind)
