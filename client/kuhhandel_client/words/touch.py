"""Sentences that name a key, and what a browser's guest reads instead: they may have no keys."""

from kuhhandel.text.problems import N_

WORDINGS = {
    # A guest has no program to close.
    "Quit Kuhhandel?": N_("Leave?"),
    "Hidden. Press * to look.": N_("Hidden. Hold the eye to look."),
    "Everyone here? Press s to start.": N_("Everyone here? Then start the game."),
    "Two can play a duel: press s. Or wait for more.": N_("Two can play a duel. Or wait for more."),
    "Your offer to be rid of {animal}: pick cards or type an amount.": N_(
        "Your offer to be rid of {animal}: tap your cards."
    ),
    "Press space when the count reaches a number of cards that you would pay. Zeros count too!": N_(
        "Tap when the count reaches a number of cards that you would pay. Zeros count too!"
    ),
    "Press r to play yourself again.": N_("Say when you are back, and you play yourself again."),
    # Its amount ends in a cursor. The button shows it too.
    "Your bid: {amount}   (at least {least})": N_("How much? At least {least}."),
    "Press m to let a bot stand in.": N_("In the menu you can let a bot stand in."),
    "Want this animal? Press space to bid, or p to pass. Money scores nothing at the "
    "end, so spend it well.": N_(
        "Want this animal? Then bid, or else pass. Money scores nothing at the end, so spend it "
        "well."
    ),
    "Nobody gives change here. The cheapest cards are picked for you: press Enter to pay.": N_(
        "Nobody gives change here. The cheapest cards are picked for you: tap to pick others."
    ),
    "Your offer for {animal}: pick cards or type an amount.": N_(
        "Your offer for {animal}: tap your cards."
    ),
    "A tie! Offer again for {animal}: pick cards or type an amount.": N_(
        "A tie! Offer again for {animal}: tap your cards."
    ),
}
