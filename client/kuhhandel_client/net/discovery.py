"""The tables nearby: those that are advertised or remembered, and that really answer."""

import asyncio
import importlib
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

from kuhhandel.protocol.news import Listing
from kuhhandel.text import NAME_LENGTH, TITLE_LENGTH, clean, likeness
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.net import addresses
from kuhhandel_client.net.addresses import Endpoint, Place
from kuhhandel_client.net.wire import Nearby, dial

log = logging.getLogger(__name__)

SECONDS_BETWEEN_PEEKS = 2
# After the first table is heard of, how long others get to speak up.
SECONDS_TO_SETTLE = 0.4
SECONDS_TO_SEARCH = 3
MOST_PLACES = 64


class Lookout:
    """Keeps `tables` up to date inside an `async with`."""

    def __init__(
        self, remembered: Iterable[Endpoint] = (), changed: Callable[[], None] = lambda: None
    ) -> None:
        self._remembered = list(remembered)
        self._changed = changed
        self._change = asyncio.Event()
        self._watchers: dict[Place, asyncio.Task[None]] = {}
        self._answers: dict[Place, Nearby] = {}
        self._listening = asyncio.Event()

    @property
    def tables(self) -> list[Nearby]:
        once = {each.listing.id: each for each in reversed(self._answers.values())}
        return sorted(once.values(), key=lambda t: (t.listing.name.casefold(), t.listing.id))

    @property
    def silent(self) -> list[Place]:
        """Where a table is said to be, and does not answer."""
        ids = {each.listing.id for each in self.tables}
        return [p for p in self._watchers if p not in self._answers and p.table_id not in ids]

    async def __aenter__(self) -> Self:
        for endpoint in self._remembered:
            self._watch(Place((endpoint,)))
        self._listener = asyncio.create_task(self._listen())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [self._listener, *self._watchers.values()]
        self._watchers.clear()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def listening(self) -> None:
        """Wait for zeroconf to load, which on a slow machine would use up a whole search."""
        await self._listening.wait()

    async def first(self, wanted: Callable[[Listing], bool]) -> Nearby:
        while True:
            change = self._change
            for table in self.tables:
                if wanted(table.listing):
                    return table
            await change.wait()

    async def search(self, wanted: Callable[[Listing], bool], seconds: float) -> list[Nearby]:
        await self.listening()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.first(wanted)
            await asyncio.sleep(SECONDS_TO_SETTLE)
        return [table for table in self.tables if wanted(table.listing)]

    async def _listen(self) -> None:
        # In a thread, because importing zeroconf would hold up a screen.
        try:
            await asyncio.to_thread(importlib.import_module, "kuhhandel_client.net.adverts")
        finally:
            self._listening.set()
        from kuhhandel_client.net.adverts import listen

        while True:
            try:
                await listen(self._watch)
            except Exception:
                log.exception("Browsing failed, and begins again")
                await asyncio.sleep(SECONDS_BETWEEN_PEEKS)

    def _watch(self, place: Place) -> None:
        if place in self._answers:
            return
        if place in self._watchers:
            self._watchers.pop(place).cancel()
        silent = [each for each in self._watchers if each not in self._answers]
        if len(self._watchers) >= MOST_PLACES and silent:
            self._watchers.pop(silent[0]).cancel()
        if len(self._watchers) < MOST_PLACES:
            self._watchers[place] = asyncio.create_task(self._peek_at(place))

    async def _peek_at(self, place: Place) -> None:
        answer = None
        while True:
            # Keep to the address that answered, or the list would flicker between them.
            answer = await _knock([answer.endpoint] if answer else place.endpoints, place.table_id)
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
        return any(each.listing == listing for each in meant(typed, lookout.tables))

    async with Lookout(remembered) as lookout:
        # A plain word is far more often a table than a machine, so it is looked up last.
        machine_first = bool(endpoints) and any(mark in typed for mark in ".:")
        if machine_first and (table := await _knock(endpoints)):
            return table
        await lookout.search(is_meant, seconds)
        if tables := meant(typed, lookout.tables):
            return only(tables)
    if not machine_first and (table := await _knock(endpoints)):
        return table
    sentence = N_("No table called “{name}” answers: see “kuhhandel tables” or “kuhhandel doctor”")
    raise Problem(sentence, name=shown)


def meant(typed: str, tables: list[Nearby]) -> list[Nearby]:
    """The tables that best fit a name: their own, or else that of their machine."""
    endpoints = addresses.parse(typed)
    exact = [each for each in tables if each.listing.name == clean(typed)]
    called = [each for each in tables if _is_called(each.listing, typed)]
    hosted = [each for each in tables if _is_on(each.listing, endpoints)]
    ports = {each.port for each in endpoints}
    at_port = [each for each in hosted if each.endpoint.port in ports]
    return exact or called or at_port or ([] if ":" in typed else hosted)


def _is_called(listing: Listing, typed: str) -> bool:
    return likeness(listing.name) == likeness(clean(typed))


def _is_on(listing: Listing, endpoints: list[Endpoint]) -> bool:
    """Many home networks, and some systems, cannot look up a machine's name."""
    names = (each.host.removesuffix(".").removesuffix(".local") for each in endpoints)
    return listing.machine.lower() in (name[:NAME_LENGTH] for name in names)


def only(tables: list[Nearby]) -> Nearby:
    if not tables:
        raise Problem(N_("No table was found: give its address, or run “kuhhandel doctor”"))
    if len(tables) > 1:
        choices = ", ".join(f"{each.endpoint} ({each.listing.name})" for each in tables)
        raise Problem(N_("Several tables fit, so give one address: {tables}"), tables=choices)
    return tables[0]


async def _knock(endpoints: Iterable[Endpoint], table_id: str | None = None) -> Nearby | None:
    try:
        wire = await dial(endpoints, table_id)
    except OSError:
        return None
    wire.close()
    assert wire.endpoint
    return Nearby(wire.listing, wire.endpoint)
