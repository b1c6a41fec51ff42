"""Guests in Chromium at a phone's size, and a saved game with seats for them."""

import asyncio
import hashlib
import json
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import msgspec
from playwright.sync_api import Browser, Page, sync_playwright

from kuhhandel.protocol.pace import Pace
from kuhhandel.system.files import home
from kuhhandel_client.web.guest import token_for
from kuhhandel_client.web.messages import Arrival
from kuhhandel_server.people.seating import digest
from kuhhandel_server.storage.saved_table import SavedTable
from tests.support import positions
from tests.support.programs import KUHHANDEL, Terminal, free_port, laptop

_QUIET = ("--disable-gpu", "--disable-background-networking", "--no-proxy-server")
_NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def secret_of(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=[*_QUIET, _NO_NAMES])


def phone(browser: Browser, name: str, size: tuple[int, int] = (360, 640), scale: int = 1) -> Page:
    viewport = {"width": size[0], "height": size[1]}
    context = browser.new_context(
        viewport=viewport, has_touch=True, is_mobile=True, device_scale_factor=scale
    )
    kept = {"kuhhandel.secret": secret_of(name), "kuhhandel.settings": _settings(name)}
    context.add_init_script(f"Object.assign(localStorage, {json.dumps(kept)})")
    return context.new_page()


def guest_without_a_screen(link: str, name: str) -> None:
    """It takes every frame and answers every beat, from a second address, until the host goes."""

    async def attend() -> None:
        connector = aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))
        async with aiohttp.ClientSession(connector=connector) as client:
            socket = await client.ws_connect(f"{link}/play", origin=link)
            await socket.send_json({"secret": secret_of(name), "settings": _settings(name)})
            with suppress(ConnectionError):
                async for message in socket:
                    if message.data == '{"type":"beat"}':
                        await socket.send_str(message.data)

    threading.Thread(target=asyncio.run, args=[attend()], daemon=True).start()


@contextmanager
def resumed(
    moves: positions.Moves,
    people: Sequence[str],
    in_terminals: Sequence[str] = (),
    pace: Pace = Pace.UNTIMED,
) -> Iterator[tuple[Terminal, str, int, Path]]:
    """The host, its link, its port and its record. Most of the people are in browsers."""
    port, web_port = free_port(), free_port()
    file = positions.save(moves, home(), list(map(laptop, people)), pace=pace, port=port)
    table = msgspec.json.decode(file.read_bytes(), type=SavedTable)
    for number, seat in enumerate(table.seats):
        if seat.name in people and seat.name not in in_terminals:
            token = digest(token_for(Arrival(secret_of(seat.name))))
            table.seats[number] = msgspec.structs.replace(seat, token_digest=token)
    file.write_bytes(msgspec.json.encode(table))
    options = ("--resume", "--name", "Kitchen table", "--web-port", web_port)
    with Terminal(*KUHHANDEL, "host", *options) as host:
        host.wait_for("/tv")
        yield host, f"http://127.0.0.1:{web_port}", port, home() / "games" / table.record


def _settings(name: str) -> str:
    return json.dumps({"name": name, "tips": False, "language": "en"})
