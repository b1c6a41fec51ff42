"""The rules, short enough to read at the table."""

from kuhhandel.text.problems import N_

RULES = (
    (
        N_("The goal"),
        N_(
            "Collect quartets: all four cards of an animal. Your score is the sum of your "
            "quartets times how many you have, so goats and horses make (350 + 1000) × 2. "
            "Money scores nothing. On your turn, hold an auction or start a cow trade."
        ),
    ),
    (
        N_("An auction"),
        N_(
            "The auctioneer turns up a card and the others bid, in any order and in steps of 10. "
            "The leader may raise, and whoever has passed may bid again. After the hammer the "
            "auctioneer either sells, or pays the leader that price and keeps the animal. "
            "With no bid the auctioneer keeps it for nothing."
        ),
    ),
    (
        N_("Money"),
        N_(
            "Your money is secret, and nobody gives change. Each donkey that turns up pays "
            "everyone: 50, then 100, 200 and 500. You may bid more than you hold, but if you "
            "cannot pay you must show your money, and the card is auctioned again without you."
        ),
    ),
    (
        N_("A cow trade"),
        N_(
            "Challenge someone who owns the same animal as you. One card is at stake, or both if "
            "you each have two. Hide an offer under your palm: money, zeros or nothing at all. "
            "Your rival accepts it unseen and hands over the stake, or counters. Then the piles "
            "change hands for good, and the higher one wins the stake. After a tie you offer "
            "again; a second tie goes to the challenger."
        ),
    ),
    (
        N_("The end"),
        N_(
            "Once the deck is empty, everyone must trade; whoever cannot is skipped. The game "
            "ends when all ten quartets are complete, and the highest score wins."
        ),
    ),
)
