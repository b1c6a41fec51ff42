"""Why a move is illegal. A reason speaks only of what the mover may know."""

from enum import StrEnum

from kuhhandel.text.problems import N_


class Reason(StrEnum):
    GAME_OVER = "game_over"
    NO_SUCH_SEAT = "no_such_seat"
    NOT_NOW = "not_now"
    NOT_YOUR_MOVE = "not_your_move"
    CLOCK_ONLY = "clock_only"
    DECK_EMPTY = "deck_empty"
    NOT_IN_DECK = "not_in_deck"
    OWN_AUCTION = "own_auction"
    BARRED = "barred"
    NOT_TENS = "not_tens"
    TOO_LOW = "too_low"
    TOO_HIGH = "too_high"
    BEYOND_MEANS = "beyond_means"
    NOT_HELD = "not_held"
    TOO_FEW_HELD = "too_few_held"
    UNDERPAID = "underpaid"
    OWN_SEAT = "own_seat"
    NOT_SHARED = "not_shared"
    MUST_TURN_UP = "must_turn_up"
    WRONG_COUNT = "wrong_count"
    CLAIM_OUT_OF_RANGE = "claim_out_of_range"
    TOO_FEW_CARDS = "too_few_cards"
    NO_AUCTIONS = "no_auctions"
    DUEL_ONLY = "duel_only"


SENTENCES = {
    Reason.GAME_OVER: N_("The game is over"),
    Reason.NO_SUCH_SEAT: N_("The move needs a seat that is at this table"),
    Reason.NOT_NOW: N_("That move cannot be made at this point of the turn"),
    Reason.NOT_YOUR_MOVE: N_("{name} is not the one to move"),
    Reason.CLOCK_ONLY: N_("Only the clock drops the hammer, never a player"),
    Reason.DECK_EMPTY: N_("The deck is empty, so {name} must trade"),
    Reason.NOT_IN_DECK: N_("The move needs a card that is still in the deck"),
    Reason.OWN_AUCTION: N_("{name} is the auctioneer and takes no part in the bidding"),
    Reason.BARRED: N_("{name} could not pay and is out of the bidding for this card"),
    Reason.NOT_TENS: N_("A bid must be a multiple of 10"),
    Reason.TOO_LOW: N_("A bid must top {amount}"),
    Reason.TOO_HIGH: N_("A bid cannot exceed {amount}, all the money dealt so far"),
    Reason.BEYOND_MEANS: N_("At this table a bid cannot exceed the bidder's money, {amount}"),
    Reason.NOT_HELD: N_("{name} does not hold a {amount}"),
    Reason.TOO_FEW_HELD: N_("{name} does not hold that many cards of {amount}"),
    Reason.UNDERPAID: N_("The cards do not cover the price of {amount}"),
    Reason.OWN_SEAT: N_("A trade needs another player"),
    Reason.NOT_SHARED: N_("Both traders must own that animal"),
    Reason.MUST_TURN_UP: N_("After a rat, {name} must turn up another card"),
    Reason.WRONG_COUNT: N_("The number of money cards must be exactly {amount}"),
    Reason.CLAIM_OUT_OF_RANGE: N_("A claim is for 1 to {amount} cards"),
    Reason.TOO_FEW_CARDS: N_("{name} does not hold that many money cards"),
    Reason.NO_AUCTIONS: N_("A duel has no auctions"),
    Reason.DUEL_ONLY: N_("Cards are drawn only in a duel"),
}


class Refusal(Exception):
    """An illegal move. The game it was tried on is unchanged."""

    def __init__(self, reason: Reason, amount: int = 0) -> None:
        super().__init__(reason, amount)
        self.reason = reason
        self.amount = amount
