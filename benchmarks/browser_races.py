"""Races of equal bids between a tap in Chromium and a key in a terminal."""

import re
import time
from collections import Counter
from random import Random

from tests.support import positions
from tests.support.browser.phones import chromium, phone, resumed
from tests.support.programs import KUHHANDEL, Terminal, laptop

RACES = 120
# How far apart two people press who both mean the same moment, at most.
SPREADS = (0.0, 0.02)
_SECONDS_TO_GET_SET = 0.15

# A timer alone would be a millisecond or two late.
_TAP_AT = """(when) => {
  const now = () => performance.timeOrigin + performance.now();
  setTimeout(() => {
    const button = document.querySelector(".place-4");
    while (now() < when);
    button.click();
  }, when - now() - 3);
}"""


def _race(spread: float, random: Random) -> tuple[Counter[str], Counter[str]]:
    moves, wins, firsts = positions.last_card(3), Counter[str](), Counter[str]()
    game = positions.outcome(moves, 3)
    names = dict(
        zip((s for s in game.seats if s != game.turn), ("terminal", "browser"), strict=True)
    )
    with (
        resumed(moves, list(names.values()), ["terminal"]) as (_host, link, port, record),
        Terminal(*KUHHANDEL, "join", f"127.0.0.1:{port}", folder=laptop("terminal")) as terminal,
        chromium() as browser,
    ):
        page, winner = phone(browser, "browser"), None
        page.goto(link)
        terminal.wait_for("What will you bid")
        page.get_by_role("button", name="Amount…").wait_for()
        # Above everyone's money, so that every bid waits on one last press.
        for amount in range(max(map(sum, game.hands)) + 10, game.dealt, 10)[:RACES]:
            terminal.forget()
            terminal.press(f"{amount}" + ("r" if winner == "terminal" else "\r"))
            page.keyboard.type(f"{amount}" + ("r" if winner == "browser" else "\n"))
            terminal.wait_for("anyway")
            page.get_by_role("button", name="Yes, bluff").wait_for()
            # Or the tap would be the second half of a double tap.
            Terminal.idle(0.35)
            key_at, lead = time.time() + _SECONDS_TO_GET_SET, random.uniform(-spread, spread)
            page.evaluate(_TAP_AT, (key_at - lead) * 1000)
            time.sleep(max(0, key_at - time.time() - 0.002))
            while time.time() < key_at:
                pass
            terminal.press("y")
            # The loser's late tap may have landed on Pass, so the bid need not be the last line.
            while not (bid := re.search(f'"seat":(.),.*"amount":{amount}}}', record.read_text())):
                Terminal.idle(0.05)
            winner = names[int(bid[1])]
            wins[winner] += 1
            firsts["browser" if lead > 0 else "terminal"] += 1
            Terminal.idle(0.1)
    return wins, firsts


def main() -> None:
    for spread in SPREADS:
        wins, firsts = _race(spread, Random(1))
        apart = f"up to {spread * 1000:.0f} ms apart" if spread else "at the same instant"
        print(f"  pressed {apart}: browser {wins['browser']}, terminal {wins['terminal']}")
        if spread:
            print(f"    floor, pressed first: {firsts['browser']}, {firsts['terminal']}")
