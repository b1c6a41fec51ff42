"""The tables nearby: those that are advertised or remembered, and that really answer."""

import asyncio
import importlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, Self

from kuhhandel.problems import N_, Problem
from kuhhandel.protocol.news import Listing
from kuhhandel.text import TITLE_LENGTH, clean, likeness
from kuhhandel_client.net import addresses
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.wire import dial

SECONDS_BETWEEN_PEEKS = 2
# After the first table is heard of, how long others get to speak up.
SECONDS_TO_SETTLE = 0.4
SECONDS_TO_SEARCH = 3
MOST_PLACES = 64

_Place = tuple[Endpoint, ...]


class Nearby(NamedTuple):
    listing: Listing
    endpoint: Endpoint


class Lookout:
    """Watches for as long as it is entered, with `async with`."""

    def __init__(
        self, remembered: Iterable[Endpoint] = (), changed: Callable[[], None] = lambda: None
    ) -> None:
        self._remembered = list(remembered)
        self._changed = changed
        self._change = asyncio.Event()
        self._watchers: dict[_Place, asyncio.Task[None]] = {}
        self._answers: dict[_Place, Nearby] = {}

    @property
    def tables(self) -> list[Nearby]:
        once = {each.listing.id: each for each in reversed(self._answers.values())}
        return sorted(once.values(), key=lambda t: (t.listing.name.casefold(), t.listing.id))

    async def __aenter__(self) -> Self:
        for endpoint in self._remembered:
            self._watch((endpoint,))
        self._listener = asyncio.create_task(self._listen())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [self._listener, *self._watchers.values()]
        self._watchers.clear()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def first(self, wanted: Callable[[Listing], bool]) -> Nearby:
        while True:
            change = self._change
            for table in self.tables:
                if wanted(table.listing):
                    return table
            await change.wait()

    async def search(self, wanted: Callable[[Listing], bool], seconds: float) -> list[Nearby]:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.first(wanted), seconds)
            await asyncio.sleep(SECONDS_TO_SETTLE)
        return [table for table in self.tables if wanted(table.listing)]

    async def _listen(self) -> None:
        # In a thread, because importing zeroconf would hold up a screen.
        await asyncio.to_thread(importlib.import_module, "kuhhandel_client.net.adverts")
        from kuhhandel_client.net.adverts import listen

        await listen(self._watch)

    def _watch(self, place: _Place) -> None:
        if place in self._answers:
            return
        if place in self._watchers:
            self._watchers.pop(place).cancel()
        silent = [each for each in self._watchers if each not in self._answers]
        if len(self._watchers) >= MOST_PLACES and silent:
            self._watchers.pop(silent[0]).cancel()
        if len(self._watchers) < MOST_PLACES:
            self._watchers[place] = asyncio.create_task(self._peek_at(place))

    async def _peek_at(self, place: _Place) -> None:
        while True:
            answer = await _knock(place)
            before = self.tables
            if answer:
                self._answers[place] = answer
            else:
                self._answers.pop(place, None)
            if self.tables != before:
                change, self._change = self._change, asyncio.Event()
                change.set()
                self._changed()
            await asyncio.sleep(SECONDS_BETWEEN_PEEKS)


async def locate(
    typed: str, remembered: Iterable[Endpoint] = (), seconds: float = SECONDS_TO_SEARCH
) -> Nearby:
    """The table that a person means by this name or address. Raises Problem."""
    endpoints = addresses.parse(typed)
    shown = clean(typed, TITLE_LENGTH)
    if endpoints and (endpoints[0].numeric or endpoints[0].host == "localhost"):
        if table := await _knock(endpoints):
            return table
        sentence = N_("No table answers at {address}: check it, or run “kuhhandel doctor”")
        raise Problem(sentence, address=shown)

    def is_meant(listing: Listing) -> bool:
        on_machine = Endpoint(f"{listing.machine}.local".lower())
        return likeness(listing.name) == likeness(typed) or on_machine in endpoints

    async with Lookout(remembered) as lookout:
        # A plain word is far more often a table than a machine, so it is looked up last.
        machine_first = bool(endpoints) and any(mark in typed for mark in ".:")
        if machine_first and (table := await _knock(endpoints)):
            return table
        if tables := await lookout.search(is_meant, seconds):
            return only(tables)
    if not machine_first and (table := await _knock(endpoints)):
        return table
    sentence = N_("No table called “{name}” answers: see “kuhhandel tables” or “kuhhandel doctor”")
    raise Problem(sentence, name=shown)


def only(tables: list[Nearby]) -> Nearby:
    if not tables:
        raise Problem(N_("No table was found: give its address, or run “kuhhandel doctor”"))
    if len(tables) > 1:
        choices = ", ".join(f"{each.endpoint} ({each.listing.name})" for each in tables)
        raise Problem(N_("Several tables fit, so give one address: {tables}"), tables=choices)
    return tables[0]


async def _knock(endpoints: Iterable[Endpoint]) -> Nearby | None:
    try:
        wire = await dial(endpoints)
    except OSError:
        return None
    wire.close()
    assert wire.endpoint
    return Nearby(wire.listing, wire.endpoint)
