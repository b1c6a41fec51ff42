import os

import pytest

from kuhhandel import protocol
from kuhhandel_client.net.session import Session
from kuhhandel_client.play import guard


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


@pytest.fixture(autouse=True)
def own_neighbourhood(monkeypatch):
    """The table of a test running beside this one would move the menu under a click."""
    monkeypatch.setattr(protocol, "SERVICE_TYPE", f"_k{os.getpid()}._tcp.local.")


@pytest.fixture
def still_clock(monkeypatch):
    """A countdown stays where the host last put it."""
    monkeypatch.setattr(Session, "seconds_left", property(lambda s: s.countdown.left / 1000))
