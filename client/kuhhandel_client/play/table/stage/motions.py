"""How the picture on the stage moves after an event. The words beside it change at once."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from kuhhandel.rules import Animal, events


class Movement(StrEnum):
    # A card turns over, from `before` to `after`.
    FLIP = auto()
    # `after` is pushed over `before`, or `before` is lifted off `after`.
    SLIDE = auto()
    LIFT = auto()
    # `after` jolts, as a table does under the hammer.
    KNOCK = auto()


class Motion(NamedTuple):
    movement: Movement
    after: str
    before: str = ""


class Show(NamedTuple):
    # A display plays a show once, when it meets a new number.
    number: int = 0
    motions: Sequence[Motion] = ()

    def followed_by(self, motions: Sequence[Motion]) -> "Show":
        return Show(self.number + 1, motions)


def motions_for(news: Sequence[events.Event]) -> list[Motion]:
    return [motion for event in news for motion in _motions(event)]


def _motions(event: events.Event) -> list[Motion]:
    match event:
        case events.CardTurned(card=card):
            return [Motion(Movement.FLIP, card, "back")]
        case events.RatTurned():
            return [Motion(Movement.FLIP, Animal.RAT, "back")]
        case events.Laid():
            return [
                Motion(Movement.SLIDE, "money", Animal.RAT),
                Motion(Movement.LIFT, Animal.RAT, "money"),
            ]
        case events.Claimed():
            return [Motion(Movement.KNOCK, "rosette")]
        case events.DonkeyPaid():
            return [Motion(Movement.KNOCK, Animal.DONKEY)]
        case events.HammerFell() | events.KeptFree():
            return [Motion(Movement.KNOCK, "hammer")]
        case events.CaughtShort():
            return [Motion(Movement.KNOCK, "palm")]
        case events.Challenged(animal=animal):
            return [Motion(Movement.SLIDE, "palm", animal)]
        case events.TradeWon(animal=animal):
            return [Motion(Movement.LIFT, animal, "palm")]
        case events.QuartetClosed(animal=animal):
            return [
                Motion(Movement.FLIP, "trophy", animal),
                Motion(Movement.KNOCK, "trophy"),
                Motion(Movement.FLIP, animal, "trophy"),
            ]
    return []
