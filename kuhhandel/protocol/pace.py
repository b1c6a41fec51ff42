"""How fast a table plays."""

from enum import StrEnum


class Pace(StrEnum):
    UNTIMED = "untimed"
    RELAXED = "relaxed"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def timed(self) -> bool:
        """Whether a clock drops the hammer. If not, it falls when all have passed at one price."""
        return self not in (Pace.UNTIMED, Pace.INSTANT)

    @property
    def stretch(self) -> float:
        """What every wait is multiplied by."""
        return {Pace.RELAXED: 2, Pace.FAST: 2 / 3, Pace.INSTANT: 0}.get(self, 1)


# Seconds, at the normal pace.
NEW_CARD = 8.0
AFTER_A_BID = 5.0
LAST_CALL = 3.0
# Of a pedigree card's falling count.
EACH_NUMBER = 0.8
