"""How often something may happen."""

from collections.abc import Callable


class RateLimit:
    """A token bucket. Its limit is a burst, and how many more each second."""

    def __init__(self, limit: tuple[int, float], now: Callable[[], float]) -> None:
        self._burst, self._rate = limit
        self._now = now
        self._left = float(self._burst)
        self._counted = now()

    @property
    def untouched(self) -> bool:
        return self.available(self._burst)

    def available(self, amount: int = 1) -> bool:
        now = self._now()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        return self._left >= amount

    def spend(self, amount: int = 1) -> bool:
        if allowed := self.available(amount):
            self._left -= amount
        return allowed

    def refund(self) -> None:
        self._left += 1
