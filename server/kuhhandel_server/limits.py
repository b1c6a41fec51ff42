"""How much anyone may ask of a host. All are far above what a family evening needs."""

from collections.abc import Callable

from kuhhandel.system.rate_limit import RateLimit

SECONDS_TO_SAY_HELLO = 5
UNGREETED_CONNECTIONS = 64
CLOSING_CONNECTIONS = 32
CONNECTIONS_PER_ORIGIN = 16
SPECTATORS = 20
# Unsent to one client, beyond its longest message; and to all of them together.
BACKLOG_BYTES = 512 * 1024
ALL_BACKLOGS_BYTES = 8 * 1024 * 1024
MOVES = 50_000
# Of one player.
MOVES_KEPT_IN_A_HOLD = 8
# The latest that are remembered.
REMOVALS = 20
# From which one person can take their seat back.
FORMER_DEVICES = 8
# Chat lines and notices that a newcomer is sent.
REMEMBERED_TALK = 1000

# A burst, and how many more each second.
MESSAGES = (200, 50.0)
NEW_CONNECTIONS = (200, 20.0)
CHAT = (8, 1.0)
GUESSES_PER_ORIGIN = (5, 1 / 12)
GUESSES = (30, 1 / 2)

_ORIGINS = 1024


class RateLimits:
    """A rate limit for each origin heard from lately."""

    def __init__(self, limit: tuple[int, float], now: Callable[[], float]) -> None:
        self._limit = limit
        self._now = now
        self._known: dict[str, RateLimit] = {}

    def __getitem__(self, origin: str) -> RateLimit:
        rate = self._known.pop(origin, None) or RateLimit(self._limit, self._now)
        if len(self._known) >= _ORIGINS:
            del self._known[next(iter(self._known))]
        self._known[origin] = rate
        return rate
