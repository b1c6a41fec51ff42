"""The share of bids pressed in the last second that count, through a relay that delays them.

The baseline is a client that does not confirm the end of the clock, as in the first release.
It runs in real time, with many tables at once.
"""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random

from msgspec.structs import replace

from kuhhandel.rules import Auction, Bid, Bidding, Deciding
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import Host, Settings
from tests.support.network.slow_link import SlowLink

BIDS = 20
DELAYS = (0.0, 0.1, 0.4)


async def _auction(delay: float, showing: float | None, *, confirms: bool) -> tuple[bool, float]:
    """Whether a bid with this much time showing counts, and how late the first clock ended."""
    async with AsyncExitStack() as stack:
        host = Host(Settings(name="Kitchen", lan=False, starts_at=3), random=Random(1))
        await host.open()
        stack.push_async_callback(host.close)
        port = await host.side_door("laptop")
        link = await SlowLink(port.sockets[0].getsockname()[1], delay).open()
        stack.callback(port.close)
        stack.callback(link.close)
        players = []
        for name in "ABC":
            player = Session(FixedRoute(Endpoint("127.0.0.1", link.port)), new_token(), name)
            player.hello = replace(player.hello, confirms_time_up=confirms)
            stack.callback(asyncio.create_task(player.run()).cancel)
            players.append(player)
        await asyncio.gather(*(each.until(lambda each=each: each.view) for each in players))
        bidder, _, auctioneer = sorted(players, key=lambda each: bool(each.view.prompt))
        auctioneer.play(Auction(), auctioneer.view)
        await bidder.until(lambda: bidder.countdown and bidder.countdown.running)
        view, due = bidder.view, time.monotonic() + bidder.seconds_left
        if showing is not None:
            await asyncio.sleep(bidder.seconds_left - showing)
            bidder.play(Bid(10), view)
        await bidder.until(lambda: not isinstance(bidder.view.phase, Bidding))
        return isinstance(bidder.view.phase, Deciding), time.monotonic() - due


async def _measure(delay: float, *, confirms: bool) -> str:
    async def one(number: int) -> tuple[bool, float]:
        await asyncio.sleep(number * 0.13)
        showing = (number + 0.5) / BIDS if number < BIDS else None
        return await _auction(delay, showing, confirms=confirms)

    *bids, (_, late) = await asyncio.gather(*map(one, range(BIDS + 1)))
    return f"{sum(counted for counted, _ in bids)} of {BIDS}, hammer {late * 1000:.0f} ms late"


def main() -> None:
    for delay in DELAYS:
        today, baseline = (asyncio.run(_measure(delay, confirms=each)) for each in (True, False))
        print(f"  {delay * 1000:.0f} ms each way: {today}; unconfirmed: {baseline}", flush=True)
