"""Real guests' processes at a real table, without a browser."""

import json
import sys

import psutil

from kuhhandel.protocol.requests import Adjourn, EndNow, Start
from kuhhandel_client.cli.own_tables import LazyWeb
from kuhhandel_client.storage import Storage
from kuhhandel_client.web import process
from kuhhandel_server import Host, limits, saved_games
from tests.network.kit import eventually, free_port, soon
from tests.network.processes import KUHHANDEL, Process
from tests.web.kit import ended, guest_processes, member, seated


def kept_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_guests_share_nothing_with_each_other_or_the_host(evening, home):
    Storage(home).preferences.change(name="Hostess", theme="light")
    before = kept_in(home)
    host = await evening.host()
    anna, stranger = await evening.tab("Anna"), await evening.tab(settings="[damaged")
    await stranger.sees("What should the others call you?")
    assert "Hostess" not in stranger.text
    await stranger.type("Ben\r")
    first, second = await seated(host, "Anna"), await seated(host, "Ben")
    assert first.token_digest != second.token_digest
    assert not first.link.local
    await stranger.until(lambda: stranger.settings)
    assert (stranger.settings["name"], stranger.settings["theme"]) == ("Ben", "dark")

    # Where a terminal would go to the home screen.
    await anna.sees("leave")
    await anna.type("x")
    assert await anna.why() == "left"
    assert len(guest_processes()) == 1
    await host.close()
    assert await stranger.why() == "dismissed"
    assert stranger.ending["lines"] == ["The host has closed the table."]
    assert kept_in(home) == before


async def test_a_new_identity_brings_no_new_guesses(evening, monkeypatch, second_address):
    monkeypatch.setattr(limits, "GUESSES_PER_ORIGIN", (1, 1e-6))
    host = await evening.host(passcode="moo")
    guesser, again = await evening.tab("Eve"), await evening.tab("Eve")
    neighbour = await evening.tab("Anna", address=second_address)
    for tab in guesser, again, neighbour:
        await tab.sees("Passcode")
    await guesser.type("baa\r")
    await guesser.sees("That is not the passcode")
    await guesser.type("\x1b")
    assert await guesser.why() == "passcode"

    await again.type("moo\r")
    assert await again.why() == "dismissed"
    assert "Too many wrong passcodes" in again.ending["lines"][0]
    await neighbour.type("moo\r")
    await seated(host, "Anna")
    assert member(host, "Eve") is None


async def test_a_seat_outlasts_the_host_and_the_score_is_left_on_the_page(evening):
    host = await evening.host(bots=1)
    ada = await evening.player(host, "Ada")
    ben = await evening.tab("Ben")
    await seated(host, "Ben")
    ada.send(Start())
    await ben.sees("Your money")
    ada.send(Adjourn())
    assert await ben.why() == "dismissed"
    assert "The game is saved" in ben.ending["lines"][0]
    await host.close()

    [saved], _ = saved_games()
    host = await evening.open(Host.resume(saved.file, web=LazyWeb()))
    ben = await evening.tab("Ben", secret=ben.secret)
    await ben.sees("Your money: 90")
    ada = await evening.player(host, "Ada", ada.hello.token)
    ada.send(EndNow())
    await soon(host.until(lambda: host.table.finished))
    await ben.sees("Ended early")
    await host.close()
    assert await ben.why() == "dismissed"
    assert "Ben: 0" in ben.ending["lines"]


async def test_a_crash_is_logged_for_the_host_and_shown_to_nobody(
    evening, monkeypatch, home, capfd
):
    # It crashes only if the language that the guest chose has come before the browser's.
    script = (
        "from kuhhandel_client.web import guest\n"
        "guest.ask_name = lambda *_, **__: 1 / (guest.i18n.spoken() != 'ru')\n"
        "guest.main()"
    )
    monkeypatch.setattr(process, "COMMAND", (sys.executable, "-c", script))
    await evening.host()
    tab = await evening.tab(language="de", settings=json.dumps({"language": "ru"}))
    assert await tab.why() == "crashed"
    assert tab.ending["lines"] == []
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert capfd.readouterr() == ("", "")


async def test_no_guest_outlives_a_killed_host(evening):
    ports = "--port", free_port(), "--web-port", evening.port
    host = await Process.start(*KUHHANDEL, "host", "--web", *ports)
    evening.stack.push_async_callback(host.kill)
    await host.says(evening.link)
    [running] = guest_processes(mark="--web")
    await (await evening.tab("Anna")).sees("free seat")
    # This one is still starting.
    await evening.tab("Ben")
    await eventually(lambda: len(guest_processes(running.pid)) == 2)
    guests = psutil.Process(running.pid).children()
    await host.kill()
    await eventually(lambda: all(map(ended, guests)))
