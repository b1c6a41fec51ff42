"""Whatever happens around it, a seat is not lost."""

import shutil
import socket

import pytest

from kuhhandel.protocol import requests
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Goodbye, Profile, TableState
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Settings, Setup
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.seat_keeper import SeatKeeper
from kuhhandel_client.storage.tickets import Tickets
from kuhhandel_server import Host, saved_games
from tests.support.screens.laptop import laptop, storage_in


def state(you=0):
    return TableState("kitchen", "Kitchen", you, 0, (Profile(0, "Ann"),))


@pytest.mark.parametrize(
    ("returning", "heard", "kept"),
    [
        (False, [state()], True),
        (False, [state(you=7), state()], True),
        (False, [state(you=7)], False),
        (False, [Goodbye(GoodbyeReason.WRONG_PASSCODE)], False),
        (True, [], True),
        (True, [Goodbye(GoodbyeReason.NEWER_CLIENT)], True),
        (True, [state(), Goodbye(GoodbyeReason.ADJOURNED)], True),
        (True, [state(), Goodbye(GoodbyeReason.REMOVED)], False),
    ],
)
def test_a_ticket_is_kept_while_it_may_hold_a_seat(home, returning, heard, kept):
    tickets = Tickets(home)
    if returning:
        tickets.issue("kitchen", "Ann").release()
    keeper = SeatKeeper(tickets.take("kitchen", "Ann"), Session(None, "", "Ann"))
    for news in heard:
        keeper.hear(news)
    keeper.close()
    assert bool(tickets.waiting("kitchen")) == kept


def opening(*table):
    return lambda app: app.entrance.host(OwnTables(), *table)


async def test_a_solo_game_continues_under_another_name_and_without_its_ticket(home):
    solo = opening(Setup(pace=Pace.UNTIMED).solo("Solo", ["normal"] * 2), ["normal"] * 2)
    async with laptop(storage_in(home), OwnTables(), solo) as ann:
        await ann.sees("Your money")
    shutil.rmtree(home / "tickets")
    async with laptop(storage_in(home, "Bob"), OwnTables()) as bob:
        await bob.sees("Continue a game…")
        await bob.press("c")
        await bob.click("cards left")
        await bob.sees("Your money")
        assert bob.session.table.hold is None


async def test_two_who_shared_a_laptop_are_asked_whose_seat_to_return_to(home):
    async with laptop(
        storage_in(home), OwnTables(), opening(Settings(name="Kitchen"), ["normal"])
    ) as ann:
        await ann.sees("How to join")
        address = f"127.0.0.1:{ann.session.table.port}"
        guest = storage_in(home, "Boris")
        async with laptop(guest, None, lambda app: app.entrance.find_and_join(address)) as boris:
            await ann.sees("Boris sits down")
            await ann.press("s")
            await boris.sees("Your money")
        seat = ann.session.table.seat
    async with laptop(guest, OwnTables()) as again:
        await again.click("Still running: Kitchen")
        await again.click("Return to the table")
        await again.sees("Who are you?")
        await again.click("Ann")
        await again.sees("Your money")
        assert again.session.table.seat == seat


async def test_a_busy_browser_port_does_not_keep_a_game_from_going_on():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        settings = Settings(name="Barn", web=True, web_port=squatter.getsockname()[1])
        host = Host(settings)
        for _ in range(3):
            host.table.seating.add_bot("normal")
        host.table.start()
        await host.close()
        [game], _ = OwnTables().unfinished()
        table = await OwnTables().resume(game)
        wire = await table.route.connect()
        assert wire.listing.started
        wire.close()
        await table.close()
    assert len(saved_games()[0]) == 1


async def test_removing_the_hosting_player_does_not_close_the_table(home, tmp_path):
    async with laptop(storage_in(home), OwnTables(), opening(Settings(name="Kitchen"))) as ann:
        await ann.sees("How to join")
        address, member = f"127.0.0.1:{ann.session.table.port}", ann.session.table.you
        guest = storage_in(tmp_path / "guest", "Boris")
        async with laptop(guest, None, lambda app: app.entrance.find_and_join(address)) as boris:
            await ann.sees("Boris sits down")
            await ann.press("p", "enter", "o", "y")
            await boris.sees("you, owner")
            boris.session.send(requests.Remove(member))
            await boris.sees("Watching: Ann")


async def test_a_line_being_typed_follows_its_writer_into_the_game(home):
    async with laptop(
        storage_in(home), OwnTables(), opening(Settings(name="Kitchen"), ["normal"] * 2)
    ) as ann:
        await ann.sees("How to join")
        await ann.type("tgood")
        ann.session.send(requests.Start())
        await ann.sees("Your money")
        await ann.type(" luck")
        await ann.press("enter")
        await ann.sees("Ann: good luck")
