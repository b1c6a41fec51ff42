"""The guests, by token: a browser is one guest, however many tabs it opens."""

import asyncio
import time
from typing import Protocol

from kuhhandel.system.rate_limit import RateLimit
from kuhhandel_client import crashes
from kuhhandel_client.web import guards
from kuhhandel_client.web.guest import Guest, token_for
from kuhhandel_client.web.messages import Arrival, PageNotice, ShowNotice


class Table(Protocol):
    """The host, as far as browsers need it."""

    async def side_door(self, origin: str) -> asyncio.Server: ...

    def has_seat_for(self, token: str) -> bool: ...


class GuestList:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._guests: dict[str, Guest] = {}
        self._stays: set[asyncio.Task[None]] = set()
        self._starts: dict[str, RateLimit] = {}
        self._closed = False
        self._drawing = asyncio.Lock()

    async def admit(self, arrival: Arrival, address: str) -> Guest | PageNotice:
        token = token_for(arrival)
        if not (arrival.returning and self._known(token, address)) and not self._may_start(address):
            return PageNotice.TOO_FAST
        if known := self._known(token, address):
            return known if self._has_room(token, address) else PageNotice.CROWDED
        try:
            door = await self._table.side_door(address)
        except OSError as error:  # The machine has no room for another socket.
            crashes.write(error)
            return PageNotice.CROWDED
        if self._closed or not self._has_room(token, address):
            door.close()
            return PageNotice.STOPPED if self._closed else PageNotice.CROWDED
        if moved := self._guests.get(token):
            moved.end(ShowNotice(PageNotice.REPLACED))
        guest = self._guests[token] = Guest(arrival, address, door, self._drawing)
        stay = asyncio.create_task(self._see_out(token, guest))
        self._stays.add(stay)
        stay.add_done_callback(self._stays.discard)
        self._forget_absentees(but=guest)
        return guest

    async def close(self) -> None:
        self._closed = True
        for guest in self._guests.values():
            guest.end()
        await asyncio.gather(*self._stays)

    def _known(self, token: str, address: str) -> Guest | None:
        """A browser whose IP address has changed is a new guest, since limits count by address."""
        guest = self._guests.get(token)
        return guest if guest and guest.address == address and not guest.ended.done() else None

    def _may_start(self, address: str) -> bool:
        self._starts = {where: left for where, left in self._starts.items() if not left.untouched}
        return self._starts.setdefault(address, RateLimit(guards.STARTS, time.monotonic)).spend()

    def _has_room(self, token: str, address: str) -> bool:
        if self._table.has_seat_for(token):
            return True
        others = [g.address for each, g in self._guests.items() if g.tab and each != token]
        return len(others) < guards.GUESTS and others.count(address) < guards.GUESTS_PER_ADDRESS

    def _forget_absentees(self, but: Guest) -> None:
        """End the visits of guests with no open tab, while there are too many. Seats stay."""
        kept = [guest for guest in self._guests.values() if not guest.ended.done()]
        for guest in sorted(
            kept, key=lambda each: (each.address != but.address, each.route.heard_at)
        ):
            crowding = sum(each.address == guest.address for each in kept)
            too_many = len(kept) > guards.GUESTS or crowding > guards.GUESTS_PER_ADDRESS
            if too_many and not guest.tab and guest is not but:
                guest.end(ShowNotice(PageNotice.LOST))
                kept.remove(guest)

    async def _see_out(self, token: str, guest: Guest) -> None:
        while not guest.ended.done():
            left = guest.route.heard_at + guards.SECONDS_KEPT - time.monotonic()
            if left > 0:
                await asyncio.wait([guest.ended], timeout=left)
            else:
                guest.end(ShowNotice(PageNotice.LOST))
        if self._guests.get(token) is guest:
            del self._guests[token]
        await guest.depart()
