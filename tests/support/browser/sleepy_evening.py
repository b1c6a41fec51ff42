"""Two short games between a terminal and three pages, on a clock that skips every wait.

The host, the terminal's pages and the websockets are real. The people are models: they press only
what their own screens offer, and take a few seconds over each move.
"""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from unittest.mock import patch

import aiohttp

from kuhhandel.protocol.pace import Pace
from kuhhandel.record.standings import counted, totals
from kuhhandel.rules import Animal, Variant
from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_client.net.discovery import locate
from kuhhandel_client.play.core import guard
from kuhhandel_client.storage.history import Archive
from kuhhandel_server import Host, saved_games
from tests.support.browser.evening import Evening
from tests.support.browser.kit import parts_of
from tests.support.network.fast_time import run_fast
from tests.support.network.kit import free_port, no_advert
from tests.support.screens.pages import reader

NAMES = ("Ann", "Timmy", "Eva", "Olga")
VARIANT = Variant((Animal.DOG, Animal.DONKEY, Animal.COW))
# In order of preference. A person does the first that their screen offers.
LABELS = (
    *("Yes", "I'm back", "A bot plays for", "Play again", "Auction", "Sell", "Pay", "Accept"),
    *("Send", "Ready", "This one", "Cow trade"),
)
SECONDS_TO_MOVE = (1, 3)
SECONDS_AWAKE = (40, 160)
SECONDS_ASLEEP = (10, 90)


def decide(name, labels, random):
    def offered(*beginnings):
        return next(
            (each for start in beginnings for each in labels if each.startswith(start)), None
        )

    if "Pass" in labels and "Yes" not in labels:
        return offered("Bid 10" if random.random() < 0.3 else "Pass", "Pass")
    return offered(f"I am {name}", *LABELS)


class Phone:
    def __init__(self, room, name):
        self._room, self._name, self._random = room, name, room.random
        self._tab = self._port = None

    async def play(self):
        nap_at = self._next_nap()
        while True:
            if time.monotonic() > nap_at:
                await self._nap()
                nap_at = self._next_nap()
            # A press fails when the host goes away under it.
            with suppress(OSError, aiohttp.ClientError, AssertionError):
                await self._look()
            await asyncio.sleep(self._random.uniform(*SECONDS_TO_MOVE))

    def _next_nap(self):
        return time.monotonic() + (
            self._random.uniform(*SECONDS_AWAKE) if self._room.sleepy else 1e9
        )

    async def _nap(self):
        self._room.naps += 1
        self._tab.answering = False
        await asyncio.sleep(self._random.uniform(*SECONDS_ASLEEP))
        await self._tab.close()
        if self._random.random() < 0.4:
            self._port = None

    async def _look(self):
        evening, tab = self._room.evening, self._tab
        if self._port != evening.port:
            # Another browser, or another address, has none of what the first one stored.
            self._tab = await evening.tab(self._name.lower() if tab else self._name)
            self._room.moves_to_another_browser += bool(tab)
            self._port = evening.port
        elif tab.websocket.closed:
            self._tab = await evening.tab(self._name, secret=tab.secret)
        else:
            buttons = [each for each in parts_of(tab.view) if "path" in each and each["enabled"]]
            if label := decide(self._name, [each["label"] for each in buttons], self._random):
                await tab.tap(label)


class Room:
    def __init__(self, evening, random, sleepy):
        self.evening, self.random, self.sleepy = evening, random, sleepy
        self.naps = self.moves_to_another_browser = 0

    async def play(self, ann):
        host = await self.evening.host(pace=Pace.NORMAL, variant=VARIANT)
        ann.entrance.join(await locate(f"127.0.0.1:{host.settings.port}"))
        await ann.sees("Players")
        async with asyncio.TaskGroup() as people:
            tasks = [people.create_task(Phone(self, name).play()) for name in NAMES[1:]]
            tasks.append(people.create_task(self._play_in_the_terminal(ann)))
            session = ann.session
            await until(lambda: session.table.games_played and not session.record)
            await until(lambda: session.moves_seen > 15)
            await self._resume_at_a_new_address(host)
            await until(lambda: self._all_is_over(ann.session.table))
            for task in tasks:
                task.cancel()

    @staticmethod
    def _all_is_over(table):
        return table.games_played == 2 and len(table.players + table.spectators) == len(NAMES)

    async def _resume_at_a_new_address(self, host):
        await host.close()
        [saved], _ = saved_games()
        host = Host.resume(saved.file, web=LazyWeb(), random=self.random)
        host.settings.web_port = self.evening.port = free_port()
        await self.evening.open(host)

    async def _play_in_the_terminal(self, ann):
        while True:
            await asyncio.sleep(self.random.uniform(*SECONDS_TO_MOVE))
            await ann.settle()
            table, labels = ann.session.table, [each.label for each in ann.choices if each.enabled]
            label = decide("Ann", labels, self.random)
            # She waits for nobody, but does not start with a second Timmy at the table.
            if table.games_played < 2 and len(table.players) == len(NAMES) and not label:
                label = next((each for each in labels if each.startswith("Start")), None)
            if label:
                await ann.click(label)


async def until(condition):
    async with asyncio.timeout(3600):
        while not condition():
            await asyncio.sleep(0.5)


def play_evening(home, random, *, sleepy):
    async def play():
        async with AsyncExitStack() as stack, reader(home / "ann", "Ann") as ann:
            room, began = Room(Evening(stack), random, sleepy), time.monotonic()
            await room.play(ann)
            room.seconds, room.table = time.monotonic() - began, ann.session.table
        return room

    with (
        patch.object(Host, "_advertise", no_advert),
        patch.object(guard, "monotonic", lambda: time.monotonic()),
    ):
        room = run_fast(play())
    archive = Archive()
    for _ in archive.read():
        pass
    past = archive.history()
    room.games, room.standings = past.summaries, totals(counted(past.summaries), past.spellings)
    return room
