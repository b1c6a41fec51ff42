import os

import pytest

from kuhhandel import protocol
from kuhhandel_client.net.session import Session
from tests.support.screens.fingers import fingers

__all__ = ["fingers"]


@pytest.fixture(autouse=True)
def own_neighbourhood(monkeypatch):
    """The table of a test running beside this one would move the menu under a click."""
    monkeypatch.setattr(protocol, "SERVICE_TYPE", f"_k{os.getpid()}._tcp.local.")


@pytest.fixture
def still_clock(monkeypatch):
    """A countdown stays where the host last put it."""
    monkeypatch.setattr(Session, "seconds_left", property(lambda s: s.countdown.left / 1000))
