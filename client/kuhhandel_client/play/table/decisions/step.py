"""What every step of a decision has in common."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kuhhandel.rules import QUARTET, Animal, Cards, Move, Seat, Trade, View
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.words.sentences import Sentence, Who, who


class Decision:
    """The answer to one prompt, in the making: what the player sees, and their steps so far."""

    def __init__(
        self, view: View, play: Callable[[Move, View], None], warn: Callable[[Sentence], None]
    ) -> None:
        self.view = view
        self.names: Sequence[str] = ()
        self.timed = True
        self.in_browser = False
        self.simple = False
        # Whether the player is hiding their money from a neighbour.
        self.hidden = False
        self.steps: list[Step] = []
        # In the simple view, later steps begin at the move that a hint has named.
        self.hinted: Move | None = None
        self.warn = warn
        self._play = play

    def play(self, move: Move, seen: View | None = None) -> None:
        self._play(move, seen or self.view)

    def who(self, seat: Seat) -> Who:
        return who(self.names, seat)

    def amount(self, cards: Cards) -> str:
        """Their sum, for a line that a neighbour may read."""
        return "…" if self.hidden else str(sum(cards))

    def back(self) -> list[Choice]:
        def go_back() -> None:
            self.steps = earlier

        earlier = self.steps[:-1]
        return [Choice("escape", _("Back"), go_back)] if earlier else []

    def prospect(self, animal: Animal, cards: int = 1) -> str:
        """Where these cards would leave the player."""
        if animal is Animal.RAT:
            return _("The winner gets rid of the rats at stake. The loser must take them.")
        view = self.view
        count, points = view.herd.get(animal, 0) + cards, view.quartet_gain(view.seat, animal)
        if count >= QUARTET:
            return _("You would have the quartet: +{points} points!").format(points=points)
        text = _("You would hold {count} of 4; the quartet would add {points} points.")
        return text.format(count=count, points=points)


class Simply(NamedTuple):
    """A step as the simple view puts it."""

    # It names no amount that the player is hiding.
    question: Sentence
    # At most three, and a way back.
    choices: list[Choice]


def pictured(choices: Iterable[Choice], **pictures: str) -> list[Choice]:
    """Only those with these keys, each with its picture or with none."""
    return [each._replace(picture=pictures[each.key]) for each in choices if each.key in pictures]


class Step:
    # Which tip a newcomer gets.
    kind = ""
    # Whether `outlook` speaks of the player's money.
    private = False
    # Whether money cards can be picked in it, even if the hand has none.
    picks_cards = False
    # What the herds, the stage and the hand should point at.
    trades: Sequence[Trade] = ()
    trade: Trade | None = None
    picked: Cards = ()
    cursor: int | None = None

    def __init__(self, decision: Decision) -> None:
        self.decision = decision

    @property
    def ready_made(self) -> bool:
        """Whether `picked` is the game's suggestion, which the player has not changed."""
        return False

    @property
    def last_picked(self) -> int:
        return max(self.picked, default=0)

    def status(self) -> Sentence:
        """What is being asked."""
        raise NotImplementedError

    def outlook(self) -> str:
        """What the choices would do."""
        raise NotImplementedError

    def warning(self) -> str:
        """What must be said even while a private `outlook` is hidden. It names no amount."""
        return ""

    def choices(self) -> list[Choice]:
        raise NotImplementedError

    def simply(self) -> Simply:
        return Simply(self.status(), self.choices())

    def follow(self) -> None:
        """The view has changed, though the question has not."""

    def forget_move(self) -> None:
        """The move that this step made has not counted."""

    def take_hint(self, move: Move) -> bool:
        """Set the simple view's buttons to this move. False if they do not lead to it."""
        return True

    def press(self, key: str) -> bool:
        """Take a key that is no choice's, such as a digit."""
        return False

    def pick_card(self, value: int, by: int | None = None) -> None:
        """Add or take back one card. Without `by`, add one, and after the last start again."""

    def pick_animal(self, seat: Seat, animal: Animal) -> None:
        pass


def edit_amount(typed: str, key: str) -> str | None:
    """The amount after this key, or None if the key is not for typing."""
    if key == "backspace":
        return typed[:-1]
    if len(key) == 1 and key in "0123456789":
        return str(int(typed + key)) if len(typed) < 5 else typed
    return None
