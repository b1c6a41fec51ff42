import pytest

from kuhhandel_client.play.core import guard


class Fingers:
    """The clock by which key presses are judged. By default each look at it takes a second."""

    def __init__(self):
        self.time, self.pace = 0.0, 1.0

    def __call__(self):
        self.time += self.pace
        return self.time

    def freeze(self):
        self.time, self.pace = self.time + 10, 0.0

    def wait(self, seconds):
        self.time += seconds


@pytest.fixture(autouse=True)
def fingers(monkeypatch):
    monkeypatch.setattr(guard, "monotonic", clock := Fingers())
    return clock
