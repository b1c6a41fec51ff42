"""The lesson, turn by turn. Each text fits three lines of 41 cells.

Rivals pass, sell and pay without being told to. A learner's move has a tip for each step on the
way to it, and a hint for anyone who does something else.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kuhhandel.rules import (
    Accept,
    Animal,
    Auction,
    Bid,
    Buy,
    Challenge,
    Counter,
    Move,
    Pass,
    Pay,
    Seat,
    Sell,
    Variant,
)
from kuhhandel.text.problems import N_

BLUFFER, SPENDER, LEARNER = SEATS = (0, 1, 2)
# Who plays the bluffer and the spender.
RIVALS = ("berta", "otto")
ROOSTER, DONKEY, COW = Animal.ROOSTER, Animal.DONKEY, Animal.COW
VARIANT = Variant((ROOSTER, DONKEY, COW))


class LessonCue(NamedTuple):
    seat: Seat
    move: Move
    # For a rival: what the learner reads first.
    caption: str = ""
    # For the learner, by the kind of step.
    tips: Mapping[str, str] = {}
    hint: str = ""


def bluffer(move: Move, caption: str = "") -> LessonCue:
    return LessonCue(BLUFFER, move, caption)


def spender(move: Move, caption: str = "") -> LessonCue:
    return LessonCue(SPENDER, move, caption)


def you(move: Move, *, hint: str = "", **tips: str) -> LessonCue:
    return LessonCue(LEARNER, move, tips=tips, hint=hint)


_BID_FOR_THE_COW = N_(
    "You need this cow, but as cheaply as you can get it. Press space: it bids the least."
)
_LET_IT_GO = N_("In a real game you could bid. Today, save your money for what is coming: press p.")
_HOLD_AN_AUCTION = N_(
    "A trade is best when you know how one goes, and you soon will. For now, press a."
)
_SELL_THE_DONKEY = N_(
    "You are not collecting donkeys, and this money will buy you cows. Press s to sell."
)
_YOUR_TURN = N_("Your turn. Press a to see what comes up.")
_LIFT_THE_PALM = N_("Press Enter, and see what is under that palm.")
_FINISH = you(
    Pass(),
    bid=N_("Nobody goes higher. Press Enter, and the hammer falls."),
    hint=N_("You lead already, so raising would only cost you more. Press Enter."),
)

STORY = (
    # Winning an auction.
    bluffer(
        Auction(COW),
        N_(
            "Collect all four cards of an animal: a quartet. Today's deck has only "
            "cows, donkeys and roosters."
        ),
    ),
    you(
        Bid(10),
        bid=N_(
            "A cow for sale! Four cows score 800. Money scores nothing, so use "
            "it: press space to bid 10."
        ),
        hint=_BID_FOR_THE_COW,
    ),
    spender(Bid(20)),
    you(
        Bid(30),
        bid=N_("{spender} wants it too. Anyone may bid at any time. Press space to go to 30."),
        hint=_BID_FOR_THE_COW,
    ),
    _FINISH,
    you(
        Pay((10, 10, 10)),
        pay=N_(
            "Sold to you! Your money is cards that nobody else sees. Three tens "
            "are picked: press Enter."
        ),
    ),
    # Paying with no change.
    spender(Auction(ROOSTER), N_("Your first cow! Players take turns to sell a card.")),
    bluffer(Bid(10)),
    you(
        Bid(20),
        bid=N_(
            "Four roosters score just 10, but they have a secret, as you will "
            "see. Press space to bid 20."
        ),
        hint=N_("Trust this rooster: it will pay you back at the end. Press space to bid just 20."),
    ),
    _FINISH,
    you(
        Pay((50,)),
        pay=N_(
            "Ouch: your cards cannot make 20, and nobody gives change. The 50 "
            "has to go. Press Enter."
        ),
    ),
    # Donkey money, and selling.
    you(
        Auction(DONKEY),
        choose=N_(
            "Only 10 left! Luckily it is your turn to sell, and the seller gets the money. Press a."
        ),
        hint=_HOLD_AN_AUCTION,
    ),
    spender(Bid(100)),
    you(
        Sell(),
        sell=N_(
            "Every donkey brings everyone money: 50 this time. And {spender} bids "
            "100 for it! Press s to sell."
        ),
        hint=_SELL_THE_DONKEY,
    ),
    bluffer(Auction(COW), N_("From 10 to 160 in one turn!")),
    spender(Bid(90)),
    you(
        Pass(),
        bid=N_(
            "That is dear. Let it go: you can win a rival's cow later, in a trade. Press p to pass."
        ),
        hint=_LET_IT_GO,
    ),
    spender(Auction(ROOSTER), N_("Everyone's animals lie face up.")),
    bluffer(Bid(10)),
    you(
        Pass(),
        bid=N_(
            "Save your money. And your two zeros? They buy nothing, but face down "
            "they look like cash. Press p."
        ),
        hint=_LET_IT_GO,
    ),
    # Buying as the auctioneer.
    you(Auction(COW), choose=_YOUR_TURN, hint=_HOLD_AN_AUCTION),
    bluffer(Bid(100)),
    you(
        Buy((50, 50)),
        sell=N_(
            "You need not sell! The auctioneer may pay the top bid to the bidder "
            "and keep the animal. Press b."
        ),
        pay=N_("{bluffer} gets your 100, and you get your second cow. Press Enter."),
        hint=N_(
            "Selling would give away a cow that you need, and now you can "
            "afford it. Press b to buy."
        ),
    ),
    bluffer(Auction(DONKEY), N_("Two cows: half a quartet.")),
    spender(Bid(110)),
    you(
        Pass(),
        bid=N_(
            "Each donkey pays more than the last. {spender} spends it all at "
            "once. Keep yours: press p."
        ),
        hint=_LET_IT_GO,
    ),
    spender(Auction(COW), N_("Here comes the last cow.")),
    bluffer(Bid(200)),
    you(
        Pass(),
        bid=N_(
            "You may bid more than you hold, but if you cannot pay, everyone "
            "sees your money. Press p."
        ),
        hint=_LET_IT_GO,
    ),
    you(Auction(ROOSTER), choose=_YOUR_TURN, hint=_HOLD_AN_AUCTION),
    # Calling a bluff.
    bluffer(
        Challenge(LEARNER, COW, (0, 0)),
        N_(
            "No bids, so it is yours for free! The missing cows are with your rivals: "
            "only a trade can move them."
        ),
    ),
    you(
        Counter((10,)),
        answer=N_(
            "A cow trade! Take the hidden cards and lose a cow, or offer more and "
            "win one. A bluff? Press c."
        ),
        offer=N_(
            "You will swap piles, and the higher one wins. If those are zeros, 10 is "
            "enough. Press ↑, then Enter."
        ),
        confirm=_LIFT_THE_PALM,
        hint=N_(
            "Those two cards could be zeros, and your cow would be gone for "
            "nothing. Press c to counter."
        ),
    ),
    spender(
        Auction(ROOSTER),
        N_(
            "Two zeros: you called the bluff! You win the cow, and the zeros are "
            "yours now. They will be useful."
        ),
    ),
    bluffer(Bid(10)),
    you(
        Pass(),
        bid=N_("Let {bluffer} have it. When you both own two, one trade can win the lot. Press p."),
        hint=_LET_IT_GO,
    ),
    # Keeping cash for the end.
    you(Auction(DONKEY), choose=_YOUR_TURN, hint=_HOLD_AN_AUCTION),
    spender(Bid(300)),
    you(
        Sell(),
        sell=N_("{spender} does love donkeys. Take the 300: press s."),
        hint=_SELL_THE_DONKEY,
    ),
    bluffer(Auction(DONKEY), N_("One card is left.")),
    spender(Bid(500)),
    you(
        Pass(),
        bid=N_(
            "After this card no new money comes, and everyone must trade. Keep "
            "your cash for that: press p."
        ),
        hint=_LET_IT_GO,
    ),
    spender(
        Challenge(LEARNER, COW, (10, 100)),
        N_("{spender} has a quartet, but has spent almost everything on it."),
    ),
    you(
        Counter((200,)),
        answer=N_(
            "Now cash decides. {spender} wants a cow, but cannot have much left. "
            "You kept yours: press c."
        ),
        offer=N_("Offer more than {spender} can have: type 200, then press Enter."),
        confirm=_LIFT_THE_PALM,
        hint=N_(
            "You are one cow short of a quartet, and far richer than {spender}. Press c to counter."
        ),
    ),
    # Winning with zeros, and the cheap quartet.
    you(
        Challenge(BLUFFER, ROOSTER, (0, 0, 0, 0)),
        pick=N_(
            "Your cash won: 800 points! Now the roosters' secret: a second quartet "
            "doubles your score. Press Enter."
        ),
        offer=N_(
            "{bluffer} is richer, so bluff: four zeros look like a fortune. Press ←, "
            "then ↑ four times, then Enter."
        ),
        confirm=N_(
            "{bluffer} sees only how many cards there are. Keep a straight face, and press Enter."
        ),
    ),
    bluffer(Accept()),
)
LAST_WORDS = N_(
    "{bluffer} falls for it! Two roosters for nothing but zeros, and your score has doubled."
)
