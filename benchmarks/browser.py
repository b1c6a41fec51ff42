"""The page in Chromium: its first load, a tap's way, waking, and the host's memory."""

import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Locator, Page

from tests.support import positions
from tests.support.browser.phones import chromium, guest_without_a_screen, phone, resumed
from tests.support.programs import Terminal, floor, free_port, key_file, ratio, spread

TAPS = 100
# After the table has called the page away. By then the host has hung up on it too.
SECONDS_LOCKED = 11
NAMES = ("Ann", "Boris", "Cleo", "Dora", "Emil", "Finn")

# When a finger was lifted and when the page heard of it; when a price was put on the page and when
# the frame with it had been drawn.
_STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  const note = (click) => (window.tapped = [performance.timeOrigin + click.timeStamp, now()]);
  addEventListener("click", note, { capture: true });
  window.shown = (price) => new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (document.querySelector(".price")?.textContent !== String(price)) return;
      observer.disconnect();
      const arrived = now(), { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done([arrived, now()]);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
WAYS = (
    "a tap, to the bid drawn on another page",
    "the same from the page's click handler",
    "from there to the bid being in the other document",
)
Times = tuple[list[float], ...]


def _time_taps(
    bidder: Page, other: Page, prices: Iterable[int], ready: Callable[[int], Locator]
) -> Times:
    times, random = ([], [], []), Random(1)
    for page in bidder, other:
        page.evaluate(_STOPWATCH)
    for price in islice(prices, TAPS):
        box = ready(price).bounding_box()
        other.evaluate("(price) => { window.next = shown(price); }", price)
        # Past the last bid's animation, and at no fixed point of the browser's frames.
        Terminal.idle(random.uniform(0.3, 0.35))
        bidder.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # Asking the browser anything now would take the processor from it.
        time.sleep(0.1)
        (arrived, drawn), (lifted, heard) = other.evaluate("next"), bidder.evaluate("tapped")
        for way, took in zip(times, (drawn - lifted, drawn - heard, arrived - heard), strict=True):
            way.append(took / 1000)
    return times


def _load(page: Page, link: str) -> int:
    """The bytes of everything that the page asks for, its sounds and its first frames included."""
    frames: list[int] = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(len(data))))
    page.goto(link)
    page.locator(".price").tap()
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(500)
    sizes = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    return page.evaluate(sizes) + sum(frames)


def _time_waking(sleeper: Page, other: Page) -> float:
    """From a frozen page's waking until the others see that it is back, at worst."""
    control, seconds = sleeper.context.new_cdp_session(sleeper), []
    away = "document.querySelector('.herds .away')"
    for _ in range(3):
        control.send("Debugger.enable")
        control.send("Debugger.pause")
        other.wait_for_function(f"() => {away}")
        Terminal.idle(SECONDS_LOCKED)
        woke = time.monotonic()
        control.send("Debugger.disable")
        other.wait_for_function(f"() => !{away}")
        seconds.append(time.monotonic() - woke)
    return max(seconds)


def _peak_megabytes(program: Terminal) -> float:
    status = Path(f"/proc/{program.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def _ours(browser: Browser) -> tuple[Times, int, float]:
    # Making the key loads a library that a host needs only at its very first start.
    key_file()
    moves = positions.last_card(len(NAMES))
    game = positions.outcome(moves, len(NAMES))
    with resumed(moves, NAMES[:-1]) as (host, link, _port, _record):
        ann, boris = (phone(browser, name) for name in NAMES[:2])
        ann.goto(link)
        ann.locator(".price").wait_for()
        size = _load(boris, link)
        for name in NAMES[2:]:
            guest_without_a_screen(link, name)
        ann.get_by_role("button", name="Amount…").wait_for()

        def ready(price: int) -> Locator:
            # Above everyone's money, so that each bid waits for one last tap.
            ann.keyboard.type(str(price))
            ann.get_by_role("button", name=f"Bid {price}").tap()
            return ann.get_by_role("button", name="Yes, bluff")

        times = _time_taps(ann, boris, range(max(map(sum, game.hands)) + 10, game.dealt, 10), ready)
        print(f"  back after a lock: {_time_waking(boris, ann):.2f} s at worst")
        # The review and the hard bot's opinion count towards the host's memory.
        for keys, shown in ("mny", "Review"), ("r!", "Second opinion"):
            for key in keys:
                Terminal.idle(0.8)
                ann.keyboard.press(key)
            ann.get_by_text(shown).first.wait_for()
        for page in ann, boris:
            page.close()
        return times, size, _peak_megabytes(host)


def _bare(browser: Browser) -> tuple[Times, int, float]:
    port = free_port()
    link = f"http://127.0.0.1:{port}"
    with Terminal(*floor("page", port)) as server:
        server.wait_for("Hosting")
        ann, boris = (phone(browser, name) for name in NAMES[:2])
        ann.goto(link)
        size = _load(boris, link)
        for name in NAMES[2:]:
            guest_without_a_screen(link, name)
        times = _time_taps(ann, boris, range(10, 10**6, 10), lambda _: ann.locator("button"))
        return times, size, _peak_megabytes(server)


def main() -> None:
    with chromium() as browser:
        (times, size, memory), (bare_times, bare_size, bare_memory) = _ours(browser), _bare(browser)
    for what, ours, bare in zip(WAYS, times, bare_times, strict=True):
        print(f"  {what}: {spread(ours)}: {ratio(ours, bare)}")
        print(f"    floor: {spread(bare)}")
    print(f"  first load: {size / 1000:.0f} KB; floor {bare_size / 1000:.1f} KB")
    print(f"  the host's peak with six guests: {memory:.1f} MB; floor {bare_memory:.1f} MB")
