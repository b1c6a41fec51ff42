"""Addresses and names as people type them, and this machine's own."""

import asyncio
import socket
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kuhhandel.protocol.news import Listing
from kuhhandel.system import interfaces
from kuhhandel.text.problems import Problem
from kuhhandel_client.net import adverts, wire
from kuhhandel_client.net.addresses import Endpoint, parse
from kuhhandel_client.net.discovery import meant, only
from kuhhandel_client.net.wire import Nearby
from tests.support.network.adapters import pretend
from tests.support.network.kit import soon

HOME = "192.168.1.20"


@pytest.mark.parametrize(
    ("typed", "endpoints"),
    [
        (HOME, [(HOME, 5844)]),
        ("  192.168. 1.20 : 6000\n", [(HOME, 6000)]),
        ("192.168.001.020", [(HOME, 5844)]),
        ("192,168,1,20:6000", [(HOME, 6000)]),
        ("192.168.1.20.", [(HOME, 5844)]),
        ("\u200b192.168.1.20\u00a0", [(HOME, 5844)]),
        ("kuhhandel join 192.168.1.20:5846", [(HOME, 5846)]),
        ("http://192.168.1.20:5845/", [(HOME, 5845), (HOME, 5844)]),
        ("HTTP://192.168.1.20/", [(HOME, 5844)]),
        ("Annas-Laptop.local", [("annas-laptop.local", 5844)]),
        ("laptop:6000", [("laptop", 6000)]),
        ("[::1]:5844", [("::1", 5844)]),
        ("[::1]", [("::1", 5844)]),
        ("fe80::1%eth0", [("fe80::1%eth0", 5844)]),
    ],
)
def test_an_address_as_people_type_it(typed, endpoints):
    assert parse(typed) == endpoints


@pytest.mark.parametrize(
    "typed",
    ["", "Kitchen table", "a..b", "2024", "192.168.1", "1.2.3.999", "x:0", "x:99999", "[::"],
)
def test_what_is_no_address_is_not_guessed_at(typed):
    assert parse(typed) == []


@given(st.text() | st.text("0123456789.,:[]/ %af"))
def test_whatever_is_typed_reads_back_as_it_is_shown(typed):
    for endpoint in parse(typed):
        assert parse(str(endpoint)) == [endpoint]


def nearby(name, machine, address, port=5844):
    return Nearby(Listing(1, "t", name, machine, 0, False, False), Endpoint(address, port))


TABLES = [
    nearby("Kitchen", "Annas-MacBook-Pro-von-Papa", "10.0.0.1"),
    nearby("kitchen", "boris", "10.0.0.2"),
    nearby("Cellar", "boris", "10.0.0.2", 5846),
    nearby("Boris", "cleo", "10.0.0.3", 6000),
]


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("Kitchen", [0]),
        ("KITCHEN", [0, 1]),
        (" cel lar ", [2]),
        ("annas-macbook-pro-von-papa.local", [0]),
        ("boris", [3]),
        ("boris.local.", [1]),
        ("boris.local:5846", [2]),
        ("boris.local:7000", []),
        ("cleo", [3]),
    ],
)
def test_a_table_is_meant_by_its_name_or_else_its_machine_s(typed, numbers):
    assert meant(typed, TABLES) == [TABLES[number] for number in numbers]


def test_twins_are_never_chosen_between():
    with pytest.raises(Problem, match=r"10.0.0.1 \(Kitchen\), 10.0.0.2 \(kitchen\)"):
        only(TABLES[:2])


async def test_a_resolver_that_hangs_holds_up_neither_the_answer_nor_the_exit(monkeypatch):
    asked, over = [], threading.Event()

    def hang(*_, **__):
        asked.append(threading.current_thread())
        over.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    monkeypatch.setattr(wire, "SECONDS_TO_ANSWER", 0.05)
    attempt = asyncio.create_task(wire.dial([Endpoint("laptop.invalid")]))
    await soon(asyncio.wait([attempt]))
    over.set()

    assert isinstance(attempt.exception(), TimeoutError)
    assert [thread.daemon for thread in asked] == [True]


@pytest.fixture
def laptop(monkeypatch):
    own = {"lo": "127.0.0.1/8", "docker0": "172.17.0.1/24", "utun3": "10.8.0.2/24"}
    pretend(monkeypatch, own | {"en0": f"{HOME}/24"})


@pytest.mark.parametrize(
    ("confined", "addresses"),
    [
        ("", [HOME, "172.17.0.1", "10.8.0.2"]),
        ("0.0.0.0", [HOME, "172.17.0.1", "10.8.0.2"]),
        (" 10.8.0.2 ", ["10.8.0.2"]),
        ("127.0.0.1", ["127.0.0.1"]),
    ],
)
def test_the_way_to_the_room_is_given_out_first(laptop, monkeypatch, confined, addresses):
    monkeypatch.setenv(interfaces.VARIABLE, confined)
    assert interfaces.addresses() == addresses


@pytest.mark.parametrize(
    ("confined", "tried"), [("", ["192.168.1.7", "10.1.1.1"]), ("127.0.0.1", [])]
)
def test_an_advert_is_followed_only_where_it_may_be(laptop, monkeypatch, confined, tried):
    monkeypatch.setenv(interfaces.VARIABLE, confined)
    addresses = ["0.0.0.0", "10.1.1.1", "192.168.1.7", "224.0.0.251"]
    advert = SimpleNamespace(parsed_addresses=lambda: addresses, port=5844, properties={})

    place = adverts._place(advert)
    assert [each.host for each in (place.endpoints if place else [])] == tried
