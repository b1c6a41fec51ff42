"""Firefox and WebKit play a short game against each other and a bot, at a real host.

    xvfb-run python -m scripts.check_browsers [FOLDER]

It needs Debian's firefox-esr, webkit2gtk-driver and xvfb, and saves screenshots in the folder.
Playwright drives only its own builds of these two, so this speaks WebDriver to each.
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
from typing import Any

import aiohttp

from tests.support.programs import KUHHANDEL, free_port, piped

SECONDS_TO_START, SECONDS_TO_PLAY, SECONDS_TO_READ = 60, 600, 0.55
WINDOW = {"width": 390, "height": 750}
LABELS = ("OK", "Pay", "Send", "Ready", "This one", "Counter…", "Auction", "Sell", "Finish")
LABELS += ("Bid 10", "Bid 20", "Pass", "Next card", "Got it")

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
    card: middle([...document.querySelectorAll(".hand button:not(.spent)")].at(-1)),
    field: middle(front.querySelector("#answer")),
    score: document.querySelector(".farewell") && document.querySelector(".scores").innerText,
    tooWide: document.documentElement.scrollWidth > innerWidth,
  });
})()"""


async def _once_it_listens(connect: Any) -> Any:
    async with asyncio.timeout(SECONDS_TO_START):
        while True:
            with suppress(aiohttp.ClientError):
                return await connect()
            await asyncio.sleep(0.5)


class Firefox:
    """WebDriver BiDi, which it speaks by itself."""

    async def start(self, stack: AsyncExitStack, client: aiohttp.ClientSession) -> None:
        port, profile = free_port(), stack.enter_context(tempfile.TemporaryDirectory())
        options = ("--headless", "--profile", profile, "--remote-debugging-port", port)
        stack.enter_context(piped("firefox-esr", *options))
        address = f"ws://127.0.0.1:{port}/session"
        self._socket = await _once_it_listens(lambda: client.ws_connect(address, max_msg_size=0))
        self._numbers = itertools.count()
        await self._ask("session.new", capabilities={})
        self._tab = {"context": (await self._ask("browsingContext.create", type="tab"))["context"]}
        await self._ask("browsingContext.setViewport", viewport=WINDOW, **self._tab)

    async def go(self, link: str) -> None:
        await self._ask("browsingContext.navigate", url=link, wait="complete", **self._tab)

    async def evaluate(self, script: str) -> Any:
        asked = {"expression": script, "target": self._tab, "awaitPromise": False}
        return (await self._ask("script.evaluate", **asked))["result"].get("value")

    async def perform(self, actions: dict[str, Any]) -> None:
        await self._ask("input.performActions", actions=[actions], **self._tab)

    async def screenshot(self) -> str:
        return (await self._ask("browsingContext.captureScreenshot", **self._tab))["data"]

    async def _ask(self, method: str, **params: Any) -> Any:
        number = next(self._numbers)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while (answer := await self._socket.receive_json()).get("id") != number:
            pass
        assert "result" in answer, answer
        return answer["result"]


class WebKit:
    """Classic WebDriver, through WebKitWebDriver."""

    async def start(self, stack: AsyncExitStack, client: aiohttp.ClientSession) -> None:
        port = free_port()
        stack.enter_context(piped("WebKitWebDriver", f"--port={port}"))
        self._client, self._address = client, f"http://127.0.0.1:{port}/session"
        session = await _once_it_listens(lambda: self._ask("", capabilities={}))
        self._address += f"/{session['sessionId']}"
        stack.push_async_callback(self._ask, "", "DELETE")
        await self._ask("/window/rect", **WINDOW)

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


async def click(browser: Firefox | WebKit, spot: list[int]) -> None:
    steps = [{"type": "pointerMove", "x": spot[0], "y": spot[1]}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    await browser.perform({"type": "pointer", "id": "mouse", "actions": steps})
    await asyncio.sleep(SECONDS_TO_READ)


async def play(browser: Firefox | WebKit, link: str, folder: Path | None) -> None:
    name, pressed = type(browser).__name__, []

    async def photograph(what: str) -> None:
        if folder and what not in pressed:
            picture = base64.b64decode(await browser.screenshot())
            (folder / f"{name}-{what.strip('…')}.png").write_bytes(picture)

    await browser.go(link)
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
        await photograph(label)
        await click(browser, seen["buttons"][label])
        pressed.append(label)
        if len(pressed) == 10:
            await browser.go(link)
    await asyncio.sleep(SECONDS_TO_READ)
    await photograph("result")
    assert name in seen["score"]
    print(
        f"{name} played to the result: {len(pressed)} presses, of {', '.join(sorted({*pressed}))}"
    )


async def main(folder: Path | None) -> None:
    async with AsyncExitStack() as stack, asyncio.timeout(SECONDS_TO_PLAY):
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(KUHHANDEL_HOME=home, KUHHANDEL_INTERFACE="127.0.0.1", LC_ALL="C.UTF-8")
        port, client = free_port(), await stack.enter_async_context(aiohttp.ClientSession())
        options = ("--bots", 1, "--seats", 3, "--deck", "short", "--pace", "instant", "--once")
        stack.enter_context(
            piped(*KUHHANDEL, "host", *options, "--port", free_port(), "--web-port", port)
        )
        link, browsers = f"http://127.0.0.1:{port}", (Firefox(), WebKit())
        await _once_it_listens(lambda: client.get(link))
        for browser in browsers:
            await browser.start(stack, client)
        await asyncio.gather(*(play(browser, link, folder) for browser in browsers))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
