"""The page in Firefox, WebKit and Chromium 87, which is the browser of a television of 2022.

    xvfb-run -s "-screen 0 1920x1200x24" python -m scripts.check_browsers [FOLDER]

Each lays out every screen of the tests, and then the three play a short game at a real host, with a
second Chromium 87 as its television. Pictures go to the folder.

It needs Debian's firefox-esr, webkit2gtk-driver, gstreamer1.0-libav, python3-pyqt5.qtwebengine,
xvfb and fonts-roboto-unhinted. Playwright drives only its own builds, so this speaks each browser's
protocol.
"""

import asyncio
import base64
import itertools
import json
import os
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, TypeAlias
from unittest.mock import patch

import aiohttp

from kuhhandel_client.play.core import guard
from tests.support.browser.evening import Evening
from tests.support.browser.kit import LAYOUT
from tests.support.browser.stage import ON_TELEVISION, SITUATIONS, prepared
from tests.support.programs import KUHHANDEL, free_port, piped

SECONDS_TO_START, SECONDS_TO_PLAY, SECONDS_TO_READ = 60, 900, 0.55
SECONDS_IN_THE_LOBBY = 3
PHONE, TELEVISIONS = (375, 553), ((1920, 1080), (1280, 720), (960, 540))
PHOTOGRAPHED = ("bidding", "seven_trades", "bluff_called", "tv_lobby", "result", "closed")
LABELS = ("OK", "Pay", "Send", "Ready", "This one", "Counter…", "Auction", "Sell", "Finish")
LABELS += ("Bid 10", "Bid 20", "Pass", "Next card", "Got it")

_QT_WINDOW = """
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication
application, view = QApplication(["window"]), QWebEngineView()
view.setHtml("")
view.resize(1920, 1080)
view.show()
application.exec()
"""
_LOOK = """(() => {
  const front = document.querySelector("[role=dialog]") ?? document;
  const middle = (element) => {
    const box = element?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  };
  const buttons = {};
  for (const each of front.querySelectorAll("button:not([aria-disabled])")) {
    buttons[(each.querySelector("span") ?? each).textContent] = middle(each);
  }
  return JSON.stringify({
    buttons,
    card: middle([...document.querySelectorAll(".hand button:not(.spent)")].pop()),
    field: middle(front.querySelector("#answer")),
    score: document.querySelector(".farewell") && document.querySelector(".scores").innerText,
    awake: document.querySelector("video").played.length > 0,
    tooWide: document.documentElement.scrollWidth > innerWidth,
  });
})()"""


async def _once_it_listens(connect: Any) -> Any:
    async with asyncio.timeout(SECONDS_TO_START):
        while True:
            with suppress(aiohttp.ClientError):
                return await connect()
            await asyncio.sleep(0.5)


class _OnWebsocket:
    async def _connect(self, client: aiohttp.ClientSession, address: str) -> None:
        self._socket = await _once_it_listens(lambda: client.ws_connect(address, max_msg_size=0))
        self._numbers = itertools.count()
        self.errors: list[Any] = []

    async def _ask(self, method: str, **params: Any) -> Any:
        number = next(self._numbers)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while (answer := await self._socket.receive_json()).get("id") != number:
            if answer.get("method") == "Runtime.exceptionThrown":
                self.errors.append(answer["params"])
        assert "result" in answer, answer
        return answer["result"]


class Chromium87(_OnWebsocket):
    """Qt's build of it, through the DevTools protocol."""

    async def start(self, stack: AsyncExitStack, client: aiohttp.ClientSession) -> None:
        port, profile = free_port(), stack.enter_context(tempfile.TemporaryDirectory())
        options = (f"QTWEBENGINE_REMOTE_DEBUGGING={port}", "QT_QUICK_BACKEND=software")
        options += (f"XDG_DATA_HOME={profile}", f"XDG_CACHE_HOME={profile}")
        as_root = ["QTWEBENGINE_DISABLE_SANDBOX=1"] * (os.geteuid() == 0)
        stack.enter_context(piped("env", *options, *as_root, "/usr/bin/python3", "-c", _QT_WINDOW))
        tabs = await _once_it_listens(lambda: client.get(f"http://127.0.0.1:{port}/json"))
        await self._connect(client, (await tabs.json())[0]["webSocketDebuggerUrl"])
        await self._ask("Runtime.enable")
        assert "Chrome/87" in await self.evaluate("navigator.userAgent")

    async def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        await self._ask("Emulation.setDeviceMetricsOverride", **size)
        await self._ask("Emulation.setScrollbarsHidden", hidden=True)

    async def go(self, link: str) -> None:
        await self._ask("Page.navigate", url=link)

    async def evaluate(self, script: str) -> Any:
        return (await self._ask("Runtime.evaluate", expression=script))["result"].get("value")

    async def perform(self, actions: dict[str, Any]) -> None:
        steps = actions["actions"]
        if actions["type"] == "key":
            await self._ask("Input.insertText", text="".join(key["value"] for key in steps[::2]))
            return
        click = {"x": steps[0]["x"], "y": steps[0]["y"], "button": "left", "clickCount": 1}
        for kind in "mousePressed", "mouseReleased":
            await self._ask("Input.dispatchMouseEvent", type=kind, **click)

    async def screenshot(self) -> str:
        return (await self._ask("Page.captureScreenshot"))["data"]


class Firefox(_OnWebsocket):
    """WebDriver BiDi, which it speaks by itself."""

    async def start(self, stack: AsyncExitStack, client: aiohttp.ClientSession) -> None:
        port, profile = free_port(), stack.enter_context(tempfile.TemporaryDirectory())
        options = ("--headless", "--profile", profile, "--remote-debugging-port", port)
        stack.enter_context(piped("firefox-esr", *options))
        await self._connect(client, f"ws://127.0.0.1:{port}/session")
        await self._ask("session.new", capabilities={})
        self._tab = {"context": (await self._ask("browsingContext.create", type="tab"))["context"]}

    async def resize(self, width: int, height: int) -> None:
        viewport = {"width": width, "height": height}
        await self._ask("browsingContext.setViewport", viewport=viewport, **self._tab)

    async def go(self, link: str) -> None:
        await self._ask("browsingContext.navigate", url=link, wait="complete", **self._tab)

    async def evaluate(self, script: str) -> Any:
        asked = {"expression": script, "target": self._tab, "awaitPromise": False}
        return (await self._ask("script.evaluate", **asked))["result"].get("value")

    async def perform(self, actions: dict[str, Any]) -> None:
        await self._ask("input.performActions", actions=[actions], **self._tab)

    async def screenshot(self) -> str:
        return (await self._ask("browsingContext.captureScreenshot", **self._tab))["data"]


class WebKit:
    """Classic WebDriver, through WebKitWebDriver."""

    async def start(self, stack: AsyncExitStack, client: aiohttp.ClientSession) -> None:
        port = free_port()
        stack.enter_context(piped("WebKitWebDriver", f"--port={port}"))
        self._client, self._address = client, f"http://127.0.0.1:{port}/session"
        session = await _once_it_listens(lambda: self._ask("", capabilities={}))
        self._address += f"/{session['sessionId']}"
        stack.push_async_callback(self._ask, "", "DELETE")

    async def resize(self, width: int, height: int) -> None:
        bars = await self.evaluate("outerHeight - innerHeight")
        await self._ask("/window/rect", width=width, height=height + bars)

    async def go(self, link: str) -> None:
        await self._ask("/url", url=link)

    async def evaluate(self, script: str) -> Any:
        return await self._ask("/execute/sync", script=f"return {script}", args=[])

    async def perform(self, actions: dict[str, Any]) -> None:
        await self._ask("/actions", actions=[actions])

    async def screenshot(self) -> str:
        return await self._ask("/screenshot", "GET")

    async def _ask(self, path: str, method: str = "POST", **body: Any) -> Any:
        async with self._client.request(method, self._address + path, json=body or None) as answer:
            assert answer.ok, await answer.text()
            return (await answer.json())["value"]


Browser: TypeAlias = Chromium87 | Firefox | WebKit


async def until(browser: Browser, condition: str) -> None:
    async with asyncio.timeout(SECONDS_TO_START):
        while not await browser.evaluate(f"Boolean({condition})"):
            await asyncio.sleep(0.1)


async def photograph(browser: Browser, folder: Path | None, what: str) -> None:
    if folder:
        picture = base64.b64decode(await browser.screenshot())
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{type(browser).__name__}-{what}.png").write_bytes(picture)


async def lay_out(
    browser: Browser, link: str, size: tuple[int, int], screens: dict[str, Any], folder: Path | None
) -> list[str]:
    await browser.resize(*size)
    await browser.go(link)
    await until(browser, "!window.layout && document.querySelector('.dialog, .page')")
    await browser.evaluate(LAYOUT[LAYOUT.index("(async") :])
    await until(browser, "window.layout")
    seen = await browser.evaluate("`${innerWidth}x${innerHeight}`")
    faults = []
    for name, screen in screens.items():
        check = f"(layout.show({json.dumps(screen)}), JSON.stringify(layout.faults(true)))"
        faults += [f"{name}: {fault}" for fault in json.loads(await browser.evaluate(check))]
        if screen["name"] in PHOTOGRAPHED:
            await photograph(browser, folder, f"{seen}-{name}")
    print(f"{type(browser).__name__} at {seen}: {len(screens)} screens, {len(faults)} faults")
    return faults


async def click(browser: Browser, spot: list[int]) -> None:
    steps = [{"type": "pointerMove", "x": spot[0], "y": spot[1]}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    await browser.perform({"type": "pointer", "id": "mouse", "actions": steps})
    await asyncio.sleep(SECONDS_TO_READ)


async def play(browser: Browser, link: str, folder: Path | None) -> None:
    name, pressed = type(browser).__name__, []
    await browser.go(link)
    await until(browser, "!window.layout && document.querySelector('.dialog')")
    # It slides into place.
    await asyncio.sleep(SECONDS_TO_READ)
    while not (seen := json.loads(await browser.evaluate(_LOOK))).get("score"):
        assert not seen["tooWide"], f"{name}: the page scrolls sideways"
        label = next((each for each in LABELS if each in seen["buttons"]), None)
        if label is None:
            await asyncio.sleep(0.2)
            continue
        if seen.get("field"):
            await click(browser, seen["field"])
            keys = [{"type": kind, "value": key} for key in name for kind in ("keyDown", "keyUp")]
            await browser.perform({"type": "key", "id": "keyboard", "actions": keys})
        if label == "Ready" and seen.get("card"):
            await click(browser, seen["card"])
        if label not in pressed:
            await photograph(browser, folder, label.strip("…"))
        await click(browser, seen["buttons"][label])
        pressed.append(label)
        if len(pressed) == 10:
            await browser.go(link)
            await until(browser, "document.querySelector('.page')")
    await asyncio.sleep(SECONDS_TO_READ)
    await photograph(browser, folder, "result")
    assert name in seen["score"].split()
    assert seen["awake"], f"{name} has not played the video that keeps a screen on"
    print(
        f"{name} played to the result: {len(pressed)} presses, of {', '.join(sorted({*pressed}))}"
    )


async def watch(television: Chromium87, link: str, folder: Path | None) -> None:
    await television.resize(*TELEVISIONS[0])
    await television.go(f"{link}/tv")
    for part in "lobby", "price", "farewell":
        while not await television.evaluate(
            f"!!document.querySelector('.{part}') && !window.layout"
        ):
            await asyncio.sleep(0.5)
        await photograph(television, folder, f"television-{part}")
    assert json.loads(await television.evaluate(_LOOK))["awake"]
    assert not television.errors, television.errors
    print("Chromium87 showed the game as a television, and threw nothing")


async def check_layouts(
    phones: list[Browser], television: Chromium87, folder: Path | None
) -> list[str]:
    async with AsyncExitStack() as stack:
        evening, faults = Evening(stack), []
        await evening.host()
        # The situations press their keys faster than a person can.
        with patch.object(guard, "monotonic", itertools.count().__next__):
            screens = await prepared(evening, SITUATIONS, {"ru": "light"})
            shown = await prepared(evening, ON_TELEVISION.split(), {"de": "dark"}, television=True)
        for browser in phones:
            faults += await lay_out(browser, evening.link, PHONE, screens, folder)
        for size in TELEVISIONS:
            faults += await lay_out(television, f"{evening.link}/tv", size, shown, folder)
    return faults


async def main(folder: Path | None) -> None:
    async with AsyncExitStack() as stack, asyncio.timeout(SECONDS_TO_PLAY):
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(KUHHANDEL_HOME=home, KUHHANDEL_INTERFACE="127.0.0.1", LC_ALL="C.UTF-8")
        port, client = free_port(), await stack.enter_async_context(aiohttp.ClientSession())
        phones, television = [Firefox(), WebKit(), Chromium87()], Chromium87()
        for browser in *phones, television:
            await browser.start(stack, client)
        faults = await check_layouts(phones, television, folder)
        print(*faults, sep="\n")

        options = ("--seats", len(phones), "--deck", "short", "--pace", "instant", "--once")
        stack.enter_context(
            piped(*KUHHANDEL, "host", *options, "--port", free_port(), "--web-port", port)
        )
        link = f"http://127.0.0.1:{port}"
        await _once_it_listens(lambda: client.get(link))
        watching = asyncio.create_task(watch(television, link, folder))
        await asyncio.sleep(SECONDS_IN_THE_LOBBY)
        await asyncio.gather(watching, *(play(browser, link, folder) for browser in phones))
    if faults:
        sys.exit("Some screens have faults")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
