"""What the port for browsers refuses. None of it needs a browser."""

import asyncio
import logging
import socket
import struct
import subprocess
import sys

import aiohttp
import psutil
import pytest

from kuhhandel import protocol
from kuhhandel.text.problems import Problem
from kuhhandel_client import i18n
from kuhhandel_client.web import files, guards
from kuhhandel_client.web import tab as tabs
from tests.support.browser.kit import seated
from tests.support.network.kit import deafen, eventually


async def admitted(evening, **arrival):
    tab = await evening.tab(**arrival)
    await tab.sees("Your name")
    return tab


def guests_of(host):
    return list(host._web._server._guests._guests.values())


@pytest.mark.parametrize("origin", [None, "null", "http://example.com", "http://127.0.0.1:1"])
async def test_another_site_gets_no_websocket(evening, origin):
    await evening.host()
    client = await evening.client()
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await client.ws_connect(f"{evening.link}/play", origin=origin)
    assert refusal.value.status == 403


async def test_the_page_is_served_by_any_address_but_not_by_a_websites_name(evening):
    await evening.host()
    client = await evening.client()
    for name in "192.168.1.20:5845", "[fe80::1]:5845", "laptop", "laptop.local", "laptop.fritz.box":
        async with client.get(evening.link, headers={"Host": name}) as answer:
            assert answer.status == 200
            assert "://" not in await answer.text()
    for name in "example.com", "127.0.0.1.example.com:5845", "laptop.fritz.box.example.com":
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await client.ws_connect(
                f"{evening.link}/play", origin=f"http://{name}", headers={"Host": name}
            )
        assert refusal.value.status == 403


async def test_the_name_that_the_router_has_for_this_machine_is_ours_too(evening, monkeypatch):
    monkeypatch.setattr(socket, "getnameinfo", lambda *_: ("Laptop.router.example", "0"))
    await evening.host()
    client = await evening.client()
    for name, status in ("laptop.router.example", 200), ("other.router.example", 403):
        async with client.get(evening.link, headers={"Host": name}) as answer:
            assert answer.status == status


@pytest.mark.skipif(sys.platform == "win32", reason="there the port closes, and is opened again")
async def test_a_phone_that_drops_or_tries_https_is_no_error(evening, caplog):
    await evening.host()
    headers = f"Host: 127.0.0.1:{evening.port}\r\nOrigin: {evening.link}\r\n"
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    requests = (f"GET /play HTTP/1.1\r\n{headers}{upgrade}\r\n", f"GET / HTTP/1.1\r\n{headers}\r\n")
    for request in (*requests, "\x16\x03\x01\x02", "GET / HTTP/1.1\r\nHo\0"):
        for turns in range(8):
            with socket.create_connection(("127.0.0.1", evening.port)) as phone:
                phone.sendall(request.encode())
                for _ in range(turns):
                    await asyncio.sleep(0)
                # So that closing resets the connection.
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        await admitted(evening, secret="0" * 32)
    assert [each for each in caplog.records if each.levelno >= logging.ERROR] == []


async def test_only_the_pages_own_files_are_served(evening):
    await evening.host()
    client = await evening.client()
    for path in "/static/", "/download/x", "/guest.py", "/..%2fguest.py":
        async with client.get(evening.link + path) as answer:
            assert answer.status == 404
    async with client.get(f"{evening.link}/main.js") as answer:
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert answer.headers["Content-Encoding"] in ("deflate", "gzip")
        again = {"If-None-Match": answer.headers["ETag"]}
    async with client.get(f"{evening.link}/main.js", headers=again) as answer:
        assert answer.status == 304


async def test_guests_are_capped_by_address_and_in_all(evening, monkeypatch, second_address):
    monkeypatch.setattr(guards, "GUESTS_PER_ADDRESS", 2)
    monkeypatch.setattr(guards, "GUESTS", 3)
    host = await evening.host()
    first, second = await admitted(evening), await admitted(evening)
    assert await (await evening.tab()).why() == "crowded"
    await admitted(evening, address=second_address)
    assert await (await evening.tab(address=second_address)).why() == "crowded"

    # A reload gets in even when the old line has not been noticed to be dead.
    await admitted(evening, secret=first.secret)
    assert await first.why() == "replaced"
    await second.close()
    await eventually(lambda: sum(each.tab is not None for each in guests_of(host)) == 2)
    await admitted(evening)
    # Whoever has gone is forgotten when their room is needed.
    await eventually(lambda: len(guests_of(host)) == 3)


async def test_reloading_without_end_is_stopped(evening, monkeypatch):
    monkeypatch.setattr(guards, "STARTS", (2, 1e-6))
    await evening.host()
    for _ in range(2):
        await (last := await admitted(evening)).close()
    assert await (await evening.tab()).why() == "too_fast"
    assert await (await evening.tab(returning=True)).why() == "too_fast"
    # A page on bad Wi-Fi is not loading anew.
    await admitted(evening, secret=last.secret, returning=True)


async def test_a_flood_of_keys_ends_the_visit(evening, monkeypatch):
    monkeypatch.setattr(guards, "INPUT_BYTES", (1000, 1e-6))
    await evening.host()
    tab = await admitted(evening)
    await tab.press(type="submit", text="x" * 1000)
    assert await tab.why() == "too_fast"


async def test_idle_connections_crowd_out_only_their_own_address(
    evening, monkeypatch, second_address
):
    monkeypatch.setattr(guards, "CONNECTIONS_PER_ADDRESS", 2)
    await evening.host()
    for _ in range(2):
        await evening.socket()
    with pytest.raises(aiohttp.ClientConnectionError):
        await evening.socket()
    await admitted(evening, address=second_address)


@pytest.mark.parametrize(
    "change",
    [{"secret": "short"}, {"television": "yes"}, {"settings": "x" * 3000}],
)
async def test_a_bad_arrival_starts_nothing(evening, change):
    await evening.host()
    tab = await evening.tab(**change)
    assert await tab.why() == "malformed"
    assert not tab.frame


@pytest.mark.parametrize(
    "text",
    [
        "{",
        '{"type": "quit"}',
        '{"type": "say", "number": 1, "frame": 1, "after": 0, "text": "\\ud800"}',
    ],
)
async def test_a_bad_message_ends_only_that_visit(evening, text):
    await evening.host()
    tab = await admitted(evening)
    await tab.websocket.send_str(text)
    assert await tab.why() == "malformed"
    await admitted(evening)


async def test_a_silent_socket_is_sent_away(evening, monkeypatch):
    monkeypatch.setattr(guards, "SECONDS_TO_ARRIVE", 0.01)
    await evening.host()
    assert await (await evening.socket()).why() == "lost"


async def test_a_silent_tab_is_hung_up_on_and_in_the_end_forgotten(evening, monkeypatch):
    monkeypatch.setattr(tabs, "SECONDS_OF_SILENCE", 0.1)
    monkeypatch.setattr(guards, "SECONDS_KEPT", 0.3)
    host = await evening.host()
    tab = await admitted(evening)
    tab.answering = False
    assert await tab.why() == "lost"
    await eventually(lambda: not guests_of(host))


async def test_a_tab_that_falls_far_behind_is_hung_up_on(evening, monkeypatch):
    host = await evening.host()
    tab = await admitted(evening)
    [guest] = guests_of(host)
    for _ in range(3):
        guest.display.toast("x" * (guards.BACKLOG_BYTES // 2))
    assert await tab.why() == "lost"


def test_a_guest_who_keeps_the_processor_busy_must_rest(monkeypatch):
    burst, share = guards.SECONDS_OF_WORK
    readings = iter([0, burst, 0, share])
    monkeypatch.setattr(guards.time, "thread_time", lambda: next(readings))
    monkeypatch.setattr(guards.time, "monotonic", lambda: 100.0)
    work, rests = guards.WorkLimit(), []
    for _ in range(2):
        with work.charged():
            pass
        rests.append(work.seconds_to_rest)
    assert rests == pytest.approx([0, 1])


async def test_a_taken_port_is_one_sentence(evening):
    with (
        socket.create_server(("127.0.0.1", evening.port)),
        pytest.raises(Problem, match=f"Port {evening.port} for browsers is taken"),
    ):
        await evening.host()


@pytest.mark.skipif(sys.platform == "win32", reason="under Wine psutil misses a listening socket")
async def test_it_listens_only_where_it_is_confined_and_only_until_stopped(evening):
    host, port = await evening.host(), evening.port
    listening = [each.laddr for each in psutil.Process().net_connections() if not each.raddr]
    assert [each.ip for each in listening if each.port == port] == ["127.0.0.1"]
    await asyncio.gather(host.close(), host.close())
    assert port not in [each.laddr.port for each in psutil.Process().net_connections()]


def test_the_pages_words_leave_the_hosts_language_alone():
    i18n.speak("ru")
    files.files.cache_clear()
    files.files()
    assert i18n.spoken() == "ru"


def test_a_host_without_browsers_imports_no_screen_or_web_server():
    script = "import sys, kuhhandel_client.cli.host; print({'textual', 'aiohttp'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


async def test_a_port_that_the_system_closed_is_opened_again(evening, monkeypatch):
    monkeypatch.setattr(protocol, "BEAT", 0.01)
    host = await evening.host()
    deafen(closed := host._web_server, monkeypatch)
    await eventually(lambda: host._web_server is not closed)
    async with (await evening.client()).get(evening.link) as page:
        assert page.status == 200


async def test_six_seats_and_a_television_fit_behind_one_address(evening):
    host = await evening.host()
    await (await evening.tab(television=True)).sees("Players")
    for name in "ABCDEF":
        await evening.tab(name)
        await seated(host, name)
    assert len(host.table.seating.players) == 6


async def test_a_seats_own_browser_gets_in_however_crowded_the_table_is(evening, monkeypatch):
    monkeypatch.setattr(guards, "GUESTS", 2)
    host = await evening.host()
    anna = await evening.tab("Anna")
    await seated(host, "Anna")
    await anna.close()
    await eventually(lambda: not any(each.tab for each in guests_of(host)))
    for _ in range(2):
        await (await evening.tab(television=True)).sees("Players")
    await (await evening.tab("Anna", secret=anna.secret)).sees("Players")


async def test_a_tab_that_wakes_up_does_not_unseat_the_one_in_use(evening):
    await evening.host()
    new = await admitted(evening, tab=2)
    old = await evening.tab(secret=new.secret, tab=1, returning=True)
    assert (await old.why(), new.last("notice")) == ("replaced", None)
