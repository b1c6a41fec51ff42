"""Real apps, real hosts, real sockets."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import pytest

from kuhhandel import record, rules
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Settings, Setup, new_id
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_server import Host
from tests.support.screens.laptop import laptop, storage_in


@pytest.fixture
async def host():
    settings = Settings(name=f"Barn {new_id()[:6]}", pace=Pace.INSTANT)
    host = Host(settings, random=Random(1))
    await host.open()
    yield host
    await host.close()


def joining(host):
    return lambda app: app.entrance.find_and_join(f"127.0.0.1:{host.settings.port}")


def keys_for(view, random):
    """A player who bids now and then, and who trades to win."""
    match prompt := view.prompt:
        case rules.MayBid():
            keen = prompt.least <= min(view.cash, 20) and not prompt.leading
            return ["space" if keen and random.random() < 0.3 else "p"]
        case rules.MayChoose() if prompt.auction:
            return ["a"]
        case rules.MayChoose():
            return ["down"] * random.randrange(2) + ["enter", "up", "enter", "enter"]
        case rules.MaySell():
            return ["b", "enter"] if prompt.can_buy and random.random() < 0.5 else ["s"]
        case rules.MayPay():
            return ["enter"]
        case rules.MayAnswer():
            strong = view.herd[prompt.trade.animal] > 1
            return ["c", *str(view.cash), "enter", "enter"] if strong else ["a"]
    return ["enter", "enter"]


async def test_three_people_play_a_whole_game_by_key_presses(host, tmp_path):
    random, people = Random(2), []
    async with AsyncExitStack() as room:
        for name in ("Ann", "Boris", "Cleo"):
            storage = storage_in(tmp_path / name, name)
            people.append(await room.enter_async_context(laptop(storage, None, joining(host))))
            await people[-1].sees(host.settings.name)
        await people[0].sees("Press s to start")
        await people[0].press("s")
        for person in people:
            await person.sees("Your money: 90")
        match = host.table.match
        while not match.over:
            game = match.game
            if not (awaited := rules.awaited(game.phase, game.turn)):
                # The hammer is being saved.
                await people[0].session.until(lambda g=game: match.game is not g)
                continue
            seat = awaited[0]
            person, view = people[seat], rules.view_for(game, seat)
            await person.session.until(lambda p=person, v=view: p.session.view == v)
            await person.settle()
            await person.press(*keys_for(view, random))
            async with asyncio.timeout(60):
                await person.session.until(lambda g=game: match.game is not g)
        for person in people:
            await person.sees(f"with {max(match.game.scores)}!")

        await people[0].press("a")
        await people[0].sees("Nobody else is ready yet")
        await people[0].press("s", "y")
        await people[2].sees("Deck 40")

    [copy] = (tmp_path / "Boris" / "games").iterdir()
    played = record.read(copy)
    assert played.outcome() == match.game
    kinds = {type(entry.move) for entry in played.entries.values()}
    assert kinds >= {rules.Bid, rules.Sell, rules.Buy, rules.Pay, rules.Accept, rules.Counter}


async def test_a_first_start_asks_a_name_and_offers_the_lesson(home):
    storage = storage_in(home, "", welcomed=False)
    async with laptop(storage, OwnTables()) as me:
        await me.sees("What should the others call you?")
        await me.press(*"Zoë", "enter")
        await me.click("Yes, teach me")
        await me.sees("Lesson · turn 1 of 15")
        assert me.session.table.pace == Pace.UNTIMED
    async with laptop(type(storage)(home), OwnTables()) as me:
        await me.sees("Hello, Zoë!")


async def test_a_table_appears_on_the_home_screen_and_a_restart_offers_the_seat_back(host, home):
    for _ in range(2):
        host.table.seating.add_bot("normal")
    async with laptop(storage_in(home), OwnTables(), size=(80, 50)) as ann:
        await ann.click(f"Join: {host.settings.name}")
        await ann.click("Start the game")
        await ann.sees("Your money")
    async with laptop(storage_in(home), OwnTables(), size=(80, 50)) as ann:
        await ann.click(f"Return to your seat: {host.settings.name}")
        await ann.sees("Your money")
        assert ann.session.view == rules.view_for(host.table.match.game, 2)


async def test_a_locked_table_asks_for_its_passcode(host, home):
    host.settings.lock("moo")
    async with laptop(storage_in(home), None, joining(host)) as ann:
        await ann.sees("Ask the host for it")
        await ann.press(*"baa", "enter")
        await ann.sees("That is not the passcode")
        await ann.press(*"moo", "enter")
        await ann.sees("you, owner")


async def test_a_host_who_plays_is_warned_and_can_leave_the_table_running(home, tmp_path):
    async with laptop(storage_in(home), OwnTables()) as ann:
        await ann.sees("Host a table")
        await ann.press("h", "c", *"moo", "enter", "enter")
        await ann.sees("How to join (passcode needed)")
        await ann.press("b", "1", "b", "2")
        await ann.sees("Press s to start")
        await ann.press("s")
        await ann.sees("Your money")
        await ann.press("q")
        assert "You are hosting: stopping the table stops" in ann.text
        await ann.press("b")
        await ann.sees("You are watching")
        assert ann.session.table.playing


async def test_guests_are_told_of_a_deliberate_stop_and_return_with_the_game(home, tmp_path):
    def hosting(app):
        app.entrance.host(OwnTables(), Settings(name="Kitchen", pace=Pace.UNTIMED), ["normal"])

    async with laptop(storage_in(home), OwnTables(), hosting) as ann:
        await ann.sees("How to join")
        address = f"127.0.0.1:{ann.session.table.port}"
        guest = storage_in(tmp_path / "guest", "Boris")
        async with laptop(guest, None, lambda app: app.entrance.find_and_join(address)) as boris:
            await ann.sees("Press s to start")
            await ann.press("s")
            await ann.sees("Your money")
            await ann.press("m", "x", "y")
            await boris.sees("The table has stopped for now")
            await ann.sees("Continue a game…")
            await ann.press("c")
            await ann.click("cards left")
            await boris.until(lambda: boris.visit.connected and not boris.session.table.hold)
            await boris.until(lambda: "stopped for now" not in boris.text)
            assert boris.session.view.seat == 2


def waits_only_for(seat, view):
    return set(view.awaited) - {getattr(view.phase, "leader", None)} == {seat}


async def test_a_solo_game_gives_hints_and_can_be_continued(home):
    def solo(app):
        app.entrance.host(
            OwnTables(), Setup(pace=Pace.INSTANT).solo("Solo", ["normal"] * 2), ["normal"] * 2
        )

    async with laptop(storage_in(home), OwnTables(), solo) as ann:
        await ann.sees("Your money")
        await ann.session.until(lambda: waits_only_for(2, ann.session.view))
        await ann.settle()
        await ann.press("!")
        assert "The hard bot would" in ann.text
        before = ann.session.view
        await ann.press("m", "x", "y")
        await ann.sees("Continue a game…")
        await ann.press("c")
        await ann.click(f"{before.deck} cards left")
        await ann.sees("Your money")
        assert ann.session.view == before


async def test_an_address_where_nobody_answers_is_explained(home, unused_tcp_port):
    async with laptop(storage_in(home), OwnTables()) as ann:
        await ann.click("Join by address")
        await ann.press(*f"127.0.0.1:{unused_tcp_port}", "enter")
        await ann.sees("No table answers at")


async def test_damaged_settings_do_not_stop_the_game(home):
    home.mkdir()
    (home / "settings.json").write_text('{"name": [/b]')
    async with laptop(storage_in(home), OwnTables()) as ann:
        await ann.sees("Your settings are not being used")
    assert (home / "settings.json").read_text(encoding="utf-8") == '{"name": [/b]'
