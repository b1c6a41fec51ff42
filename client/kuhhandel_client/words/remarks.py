"""What the bots say. It is always kind, and tells nothing that is hidden."""

from enum import Enum, auto

from kuhhandel.protocol.characters import Style
from kuhhandel.text.problems import N_


class Occasion(Enum):
    WON_TRADE = auto()
    LOST_TRADE = auto()
    OWN_QUARTET = auto()
    RIVAL_QUARTET = auto()
    RIVAL_CAUGHT = auto()
    BOUGHT = auto()
    GOT_PAID = auto()
    KEPT_FREE = auto()
    DONKEY = auto()
    TIE = auto()


REMARKS = {
    Occasion.WON_TRADE: (
        N_("Come along, there's fresh hay."),
        N_("A pleasure trading with you!"),
        N_("Phew! My hands are shaking."),
    ),
    Occasion.LOST_TRADE: (
        N_("Look after them well, will you?"),
        N_("Nicely done, I must say."),
        N_("My barn feels roomy all of a sudden."),
    ),
    Occasion.OWN_QUARTET: (N_("All four, home at last!"), N_("I shall need a bigger barn.")),
    Occasion.RIVAL_QUARTET: (N_("What a fine herd!"), N_("All four! Hats off.")),
    Occasion.RIVAL_CAUGHT: (N_("It happens to the best of us."), N_("That took courage!")),
    Occasion.BOUGHT: (N_("Just what my farm was missing."), N_("What a friendly face it has!")),
    Occasion.GOT_PAID: (N_("Thank you kindly!"), N_("May it bring you luck.")),
    Occasion.KEPT_FREE: (N_("No takers? Then it lives with me."),),
    Occasion.DONKEY: (N_("Good old donkey!"), N_("A carrot for that donkey!")),
    Occasion.TIE: (N_("Two minds, one sum!"),),
}

# Hints at a style, for a bot that plays in it.
IN_STYLE = {
    (Style.BLUFFER, Occasion.WON_TRADE): N_("Never trust my poker face."),
    (Style.BLUFFER, Occasion.LOST_TRADE): N_("Ah well, it was worth a try!"),
    (Style.MISER, Occasion.LOST_TRADE): N_("I never could resist a thick pile."),
    (Style.MISER, Occasion.GOT_PAID): N_("Straight into the piggy bank."),
    (Style.MISER, Occasion.DONKEY): N_("That is for a rainy day."),
    (Style.COLLECTOR, Occasion.BOUGHT): N_("You never forget your first animal."),
    (Style.COLLECTOR, Occasion.WON_TRADE): N_("For my darlings, no price is too high."),
}

# In the order of the taunts.
ANSWERS = (
    (N_("Moo to you too!"), N_("Is that a cow I hear?")),
    (N_("Who, me? With this honest face?"), N_("There is one way to find out!")),
    (N_("Ask my piggy bank."), N_("A farmer never tells.")),
    (N_("Shall we ask the animal?"), N_("You have good taste!")),
    (N_("You have an eye for them!"), N_("Take me along to the next market.")),
    (N_("It is a fine game, isn't it?"), N_("Hear, hear!")),
)
