"""Guests for the tests: a bare websocket that reads its screen, and a page in Chromium."""

import asyncio
import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

import aiohttp
import psutil
import pyte

from tests.network.kit import PATIENCE, soon

GUEST = "kuhhandel_client.web.guest"


def guest_processes(parent=None, mark=GUEST):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):
            found += [child] * (mark in child.cmdline())
    return found


def ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def member(host, name):
    return next((each for each in host.table.seating.members if each.name == name), None)


async def seated(host, name):
    await soon(host.until(lambda: member(host, name) and member(host, name).link))
    return member(host, name)


class Tab:
    """Speaks as the page does."""

    def __init__(self, websocket):
        self.websocket = websocket
        self.settings = self.ending = None
        self.painted = False
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @property
    def text(self):
        return "\n".join(self._screen.display)

    async def arrive(self, name="", secret=None, **changes):
        self.secret = secret or secrets.token_hex(16)
        arrival = {
            "secret": self.secret,
            "size": {"type": "size", "columns": 80, "rows": 24},
            "settings": json.dumps({"name": name, "animations": False}),
        }
        await self.websocket.send_json(arrival | changes)
        return self

    async def type(self, text):
        await self.websocket.send_json({"type": "keys", "text": text})

    async def until(self, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (condition() or self._reading.done()):
                    self._news.clear()
                    await self._news.wait()
        assert condition(), f"{self.ending}\n{self.text}"

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def why(self):
        await self.until(lambda: self.ending)
        return self.ending["why"]

    async def close(self):
        await self.websocket.close()
        await self._reading

    async def _read(self):
        async for frame in self.websocket:
            if frame.type == aiohttp.WSMsgType.BINARY:
                self.painted = True
                self._stream.feed(frame.data)
            elif frame.type == aiohttp.WSMsgType.TEXT:
                message = frame.json()
                self.settings = message.get("settings", self.settings)
                self.ending = message if message["type"] == "ending" else self.ending
            self._news.set()
        self._news.set()


_LINES = """async () => {
  const { terminal } = await import("/screen.js");
  window.lines = () => Array.from(
    { length: terminal.rows },
    (_, row) => terminal.buffer.active.getLine(row)?.translateToString() ?? "",
  );
}"""


class Page:
    """A Playwright page, read and clicked by the words on its terminal."""

    def __init__(self, page):
        self.page = page
        self.requests, self.errors = [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda websocket: self.requests.append(websocket.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        # A request that the page's policy blocked shows only here.
        page.on("console", lambda said: "Policy" in said.text and self.errors.append(said.text))

    async def lines(self):
        await self.page.evaluate(_LINES)
        return await self.page.evaluate("lines()")

    async def sees(self, words):
        """The column and row where they begin."""
        lines = []
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while True:
                    lines = await self.lines()
                    for row, line in enumerate(lines):
                        if words in line:
                            return line.index(words), row
                    await asyncio.sleep(0.03)
        raise AssertionError("\n".join([f"No {words!r} in:", *lines, *self.errors]))

    async def click(self, words):
        column, row = await self.sees(words)
        lines, box = await self.lines(), await self.grid()
        await self.page.mouse.click(
            box["x"] + (column + 0.5) * box["width"] / len(lines[0]),
            box["y"] + (row + 0.5) * box["height"] / len(lines),
        )

    async def grid(self):
        return await self.page.locator(".xterm-screen").bounding_box()

    async def says(self, words):
        await self.page.locator("#notice", has_text=words).wait_for()

    async def photograph(self, name):
        if folder := os.environ.get("KUHHANDEL_SCREENSHOTS"):
            await self.page.screenshot(path=Path(folder) / f"{name}.png")
