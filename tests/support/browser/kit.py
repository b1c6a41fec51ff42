"""Guests for the tests: a bare websocket that speaks as the page does, and a page in Chromium."""

import asyncio
import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

import aiohttp

from tests.support.network.kit import PATIENCE, soon

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def member(host, name):
    return next((each for each in host.table.seating.members if each.name == name), None)


async def seated(host, name):
    await soon(host.until(lambda: member(host, name) and member(host, name).link))
    return member(host, name)


def parts_of(value):
    """Every dict in a view."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from parts_of(each)


def words_of(value):
    if (
        isinstance(value, list)
        and value
        and all(isinstance(e, dict) and "tone" in e for e in value)
    ):
        yield "".join(span["text"] for span in value)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from words_of(each)
    elif isinstance(value, str):
        yield value


class Tab:
    def __init__(self, websocket):
        self.websocket = websocket
        self.pages, self.frame, self.heard, self.answering = [], None, [], True
        self._presses = 0
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @property
    def view(self):
        return self.pages[-1]["view"] if self.pages else {}

    @property
    def text(self):
        toasts = [each["text"] for each in self.heard if each["type"] == "toast"]
        return "\n".join([*words_of(self.view), *toasts])

    def last(self, kind):
        return next((each for each in reversed(self.heard) if each["type"] == kind), None)

    async def arrive(self, name="", secret=None, **changes):
        self.secret = secret or secrets.token_hex(16)
        settings = json.dumps({"name": name, "animations": False, "tips": False})
        await self.websocket.send_json({"secret": self.secret, "settings": settings} | changes)
        return self

    async def aim(self, label):
        """The tap that a finger would make on this button now, for `press` to send later."""

        def button():
            buttons = (each for each in parts_of(self.view) if "path" in each and each["enabled"])
            return next((each for each in buttons if each["label"].startswith(label)), None)

        await self.until(button)
        return {"type": "tap", "path": button()["path"], "frame": self.frame["number"]}

    async def press(self, **press):
        """It is taken by the time this returns."""
        self._presses += 1
        usual = {"number": self._presses, "frame": self.frame["number"], "after": 0}
        # Ten seconds after the press before, and at another spot.
        usual |= {"time": 10_000 * self._presses, "elsewhere": True}
        await self.websocket.send_json(usual | press)
        await self.until(lambda: self.frame["taken"] >= self._presses or self.last("notice"))

    async def tap(self, label):
        await self.press(**await self.aim(label))

    async def answer(self, question, text):
        await self.sees(question)
        await self.press(type="submit", text=text)

    async def until(self, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (condition() or self._reading.done()):
                    self._news.clear()
                    await self._news.wait()
        assert condition(), f"{self.last('notice')}\n{self.text}"

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def why(self):
        await self.until(lambda: self.last("notice"))
        return self.last("notice")["notice"]

    async def close(self):
        await self.websocket.close()
        await self._reading

    async def _read(self):
        async for frame in self.websocket:
            if frame.type == aiohttp.WSMsgType.TEXT:
                await self._hear(frame.json())
            self._news.set()
        self._news.set()

    async def _hear(self, message):
        self.heard.append(message)
        if message["type"] == "beat" and self.answering:
            with suppress(ConnectionError):
                await self.websocket.send_json(message)
        elif message["type"] == "frame":
            known = {page["id"]: page["view"] for page in self.pages}
            self.frame = message
            self.pages = [
                page | {"view": known.get(page["id"], {}) | page["changes"]}
                for page in message["pages"]
            ]


LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
AXE = Path(__file__).parents[3] / ".ci" / "web" / "node_modules" / "axe-core" / "axe.min.js"


class Page:
    """A Playwright page, used by its words as a person would."""

    def __init__(self, page):
        self.page = page
        self.requests, self.errors = [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda websocket: self.requests.append(websocket.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        # A request that the page's policy blocked shows only here.
        page.on("console", lambda said: "Policy" in said.text and self.errors.append(said.text))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    async def sees(self, words):
        await self.page.locator("#screen", has_text=words).wait_for(state="attached")

    async def touch(self, button):
        await button.tap()
        await self.taken()

    async def taken(self):
        """Wait until the host has answered every press."""
        await self.page.evaluate(
            """async () => {
              const { unanswered } = await import("/connection.js");
              while (unanswered()) await new Promise((done) => setTimeout(done, 5));
            }"""
        )

    async def show(self, screen):
        """One of `stage.prepared`'s, in place of what the host sends."""
        if not await self.page.evaluate("'layout' in window"):
            await self.page.locator(".dialog, .page").wait_for()
            await self.page.evaluate(LAYOUT)
        await self.page.evaluate("(screen) => layout.show(JSON.parse(screen))", json.dumps(screen))

    async def faults(self, *, roomy=True):
        return await self.page.evaluate("(roomy) => layout.faults(roomy)", roomy)

    async def barriers(self):
        """What axe-core finds serious."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = await self.page.evaluate("axe.run({resultTypes: ['violations']})")
        return [
            (each["id"], node["target"], node["failureSummary"])
            for each in found["violations"]
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]

    async def photograph(self, name):
        if folder := os.environ.get("KUHHANDEL_SCREENSHOTS"):
            await self.page.screenshot(path=Path(folder) / f"{name}.png")
