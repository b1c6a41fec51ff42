"""Claims for a pedigree card by a terminal and a page in Chromium, through delaying relays.

The host runs in this process, so that it can put the same card up again after each race.
"""

import asyncio
import threading
import time
from collections import Counter
from random import Random

from msgspec.structs import replace
from playwright.sync_api import Browser

from kuhhandel import rules
from kuhhandel.protocol.settings import Settings
from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_server import Host
from tests.support.browser.phones import chromium, phone
from tests.support.network.slow_link import SlowLink
from tests.support.programs import KUHHANDEL, Terminal, free_port, laptop

DELAYS = (0, 0.1, 0.4)
# Of each kind at each delay. The two change seats half way.
RACES = 24
KINDS = ("terminal", "page")
# How far apart two people press who both mean the same moment, at most.
SPREAD = 0.02

_TAP_AT = """(when) => {
  const now = () => performance.timeOrigin + performance.now();
  setTimeout(() => {
    while (now() < when);
    document.querySelector(".button.primary").click();
  }, when - now() - 3);
}"""


class _Table:
    async def open(self) -> None:
        variant = rules.Variant(edition_name="master")
        ports = {"port": free_port(), "web_port": free_port()}
        settings = Settings(variant, name="Races", web=True, starts_at=3, **ports)
        self.host = Host(settings, web=LazyWeb())
        self.host.table.seating.add_bot("normal")
        await self.host.open()
        links = [await SlowLink(port).open() for port in ports.values()]
        self.links = dict(zip(KINDS, links, strict=True))

    async def put_up(self) -> None:
        """A count from 10, with the bot as its auctioneer and hands that can claim any number."""
        match = self.host.table.match
        # The bot would answer the claim, and its sale would hold the table.
        match.await_moves = lambda: None
        match.stop()
        game = rules.new_game(3, variant=match.game.variant)
        # The time that a slow link may add is granted anew only when the deck's size changes.
        if game.cards_left - 1 == match.game.cards_left:
            game, _ = game.without(rules.Animal.COW)
        game = replace(game, hands=((0,) * 10,) * 3, moves=match.game.moves + 1)
        with self.host.table.batch:
            match.game, _ = rules.play(game, 0, rules.Auction("pedigree_cow"))

    async def winner(self) -> tuple[str, int]:
        match = self.host.table.match
        while isinstance(match.game.phase, rules.Claiming):
            await asyncio.sleep(0.01)
        return self.host.table.seating.players[match.game.phase.leader].name, match.game.phase.count

    async def close(self) -> None:
        for link in self.links.values():
            link.close()
        await self.host.close()


def _races(browser: Browser, first_seat: str, random: Random, tally: Counter[object]) -> None:
    loop, table = asyncio.new_event_loop(), _Table()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def on_host(work):
        future = asyncio.run_coroutine_threadsafe(work, loop)
        while not future.done():
            Terminal.idle(0.01)
        return future.result()

    def until_seated(count: int) -> None:
        while len(table.host.table.seating.players) < count:
            Terminal.idle(0.05)

    def race(delays: dict[str, float], number: int, shown_on: tuple[str, ...], lead: float):
        """Both press once these screens show the number, the page `lead` seconds sooner."""
        for kind, link in table.links.items():
            link.delay = delays[kind]
        terminal.forget()
        on_host(table.put_up())
        if "page" in shown_on:
            page.wait_for_function(
                f"() => document.querySelector('.price')?.textContent == {number}"
            )
        if "terminal" in shown_on:
            terminal.wait_for(f"Claim: {number} cards")
        key_at = time.time() + (0.15 if len(shown_on) > 1 else 0.03)
        page.evaluate(_TAP_AT, (key_at - lead) * 1000)
        time.sleep(max(0, key_at - time.time()))
        terminal.press(" ")
        return on_host(table.winner())

    on_host(table.open())
    page, link = phone(browser, "page"), f"http://127.0.0.1:{table.links['page'].port}"
    if first_seat == "page":
        page.goto(link)
        until_seated(2)
    address = f"127.0.0.1:{table.links['terminal'].port}"
    with Terminal(*KUHHANDEL, "join", address, folder=laptop("terminal")) as terminal:
        if first_seat == "terminal":
            until_seated(2)
            page.goto(link)
        terminal.wait_for("Deck")
        claims, match = [], table.host.table.match
        submit = match.submit
        match.submit = lambda seat, play: (claims.append(play.move.count), submit(seat, play))
        for delay in DELAYS:
            for n in range(RACES // 2):
                lead = random.uniform(-SPREAD, SPREAD)
                winner, _ = race(dict.fromkeys(KINDS, delay), 9, KINDS, lead)
                tally.update([(delay, winner), (delay, "first seat", winner == first_seat)])
                tally[delay, "pressed first", KINDS[lead > 0]] += 1
                Terminal.idle(0.3 + delay)
                # The slow screen still shows 9 when the quick one has fallen to 8.
                claims.clear()
                slow, quick = KINDS[n % 2], KINDS[1 - n % 2]
                _, count = race({slow: delay, quick: 0}, 8, (quick,), 0)
                Terminal.idle(0.3 + delay)
                tally[delay, "differed"] += len(set(claims)) > 1
                tally[delay, "lower won"] += count < max(claims)
    page.close()
    on_host(table.close())


def main() -> None:
    tally, random = Counter[object](), Random(1)
    with chromium() as browser:
        for first_seat in KINDS:
            _races(browser, first_seat, random, tally)
    for delay in DELAYS:
        wins = ", ".join(f"{kind} {tally[delay, kind]}" for kind in KINDS)
        firsts = ", ".join(str(tally[delay, "pressed first", kind]) for kind in KINDS)
        seats = f"{tally[delay, 'first seat', True]}, {tally[delay, 'first seat', False]}"
        print(f"  {delay * 1000:.0f} ms, equal claims: {wins}; by seat {seats}")
        print(f"    floor, who pressed first: {firsts}")
        lost, unequal = tally[delay, "lower won"], tally[delay, "differed"]
        print(f"    of {unequal} unequal claims, the lower won {lost}")
