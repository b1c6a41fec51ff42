"""The rules of the game being played, short enough to read at the table."""

from collections.abc import Sequence

from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import DUEL, POINTS, Caught, Ties, Variant
from kuhhandel_client.i18n import _
from kuhhandel_client.optional_rules import chosen, head_starts
from kuhhandel_client.words import animals


def rulebook(setup: Setup, names: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Titles and paragraphs. What this table has chosen comes first."""
    variant, duel = setup.variant, len(names) == DUEL
    here = [rule.sentence(value) for rule, value in chosen(setup, duel=duel)]
    if variant.head_start:
        ahead = _("A head start of one more card of 100: {names}.")
        here.append(ahead.format(names=head_starts(variant, names)))
    paragraphs = {
        _("At this table"): here,
        _("The goal"): [_goal(variant), _turn(duel=duel)],
        _("An auction"): [_auction()] * (not duel),
        _("Drawing"): [_drawing()] * duel,
        _("Rats"): _rats(duel=duel) * variant.master,
        _("Pedigree cards"): _pedigrees(setup, duel=duel) * variant.master,
        _("Money"): _money(setup, duel=duel),
        _("A cow trade"): _trade(variant),
        _("The end"): [_end()],
    }
    return [(title, " ".join(sentences)) for title, sentences in paragraphs.items() if sentences]


def _goal(variant: Variant) -> str:
    *_others, second, best = variant.animals
    return _(
        "Collect quartets: all four cards of an animal. Your score is the sum of your "
        "quartets times how many you have: {first} and {second} make ({points}) × 2. "
        "Money scores nothing."
    ).format(
        first=animals.name(best),
        second=animals.name(second),
        points=f"{POINTS[best]} + {POINTS[second]}",
    )


def _turn(*, duel: bool) -> str:
    if duel:
        return _("Two players play a duel. On your turn, draw or start a cow trade.")
    return _("On your turn, hold an auction or start a cow trade.")


def _drawing() -> str:
    return _(
        "You alone look at the top card. Keep it and your rival gets the next, or give it away "
        "and you get the next. Both are then shown. Six cards in the deck are money, of 50, 100 "
        "or 200, and their values are not shown."
    )


def _rats(*, duel: bool) -> list[str]:
    laying = _(
        "When a rat turns up, each player in turn lays a money card on it, face down, or takes "
        "it with all the cards laid. The auctioneer then turns up another card."
    )
    harm = _(
        "Rats are traded in reverse: the winner gives the stake to the loser. The game goes on "
        "until one player has all four. They eat one quartet: the one that is missed least."
    )
    return [harm] if duel else [laying, harm]


def _pedigrees(setup: Setup, *, duel: bool) -> list[str]:
    if setup.pace.timed:
        claiming = _(
            "The table counts down from 10, and the first to claim offers that many money cards, "
            "of any value."
        )
    else:
        claiming = _(
            "Each player names in secret how many money cards they offer, of any value, and the "
            "highest number wins."
        )
    selling = _("The auctioneer sells, or pays as many cards and keeps it.")
    worth = _(
        "A pedigree card adds 250 to its animal's quartet, before multiplying. Without that "
        "quartet it adds 250 at the end. It is never traded."
    )
    return [worth] if duel else [claiming, selling, worth]


def _auction() -> str:
    return _(
        "The auctioneer turns up a card and the others bid, in any order and in steps of 10. "
        "The leader may raise, and whoever has passed may bid again. After the hammer the "
        "auctioneer either sells, or pays the leader that price and keeps the animal. "
        "With no bid the auctioneer keeps it for nothing."
    )


def _money(setup: Setup, *, duel: bool) -> list[str]:
    seen = (
        _("Everyone can see your money, and nobody gives change.")
        if setup.variant.open_money
        else _("Your money is secret, and nobody gives change.")
    )
    donkeys = _("Each donkey that turns up pays everyone: 50, then 100, 200 and 500.")
    bluffs = _(
        "You may bid more than you hold, but if you cannot pay you must show your money, and "
        "the card is auctioned again without you."
    )
    if setup.variant.caught is Caught.CAPPED:
        bluffs = _(
            "You may bid more than you hold, but if you cannot pay you must show your money, and "
            "the bidding starts again."
        )
    return [seen, donkeys] if duel or setup.house_rules.cash_bids else [seen, donkeys, bluffs]


def _trade(variant: Variant) -> list[str]:
    trade = _(
        "Challenge someone who owns the same animal as you. One card is at stake, or both if "
        "you each have two. Hide an offer under your palm: money, zeros or nothing at all. "
        "Your rival accepts it unseen and hands over the stake, or counters. Then the piles "
        "change hands for good, and the higher one wins the stake."
    )
    if variant.ties is Ties.ONCE:
        return [trade, _("A tie goes to the challenger.")]
    return [trade, _("After a tie you offer again; a second tie goes to the challenger.")]


def _end() -> str:
    return _(
        "Once the deck is empty, everyone must trade; whoever cannot is skipped. The game "
        "ends when all the quartets are complete, and the highest score wins."
    )
