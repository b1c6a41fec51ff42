"""What a player reads while their link stalls, over real sockets."""

import asyncio
import time

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Auction, Deciding
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.play.core import guard
from kuhhandel_client.storage.tickets import Ticket, new_token
from kuhhandel_server import Host
from tests.support.fake_table import Luck
from tests.support.network.fast_time import run_fast
from tests.support.network.kit import no_advert
from tests.support.network.loopback import Loopback
from tests.support.network.slow_link import SlowLink
from tests.support.screens.pages import reader


async def bid_through_a_stall(net, home):
    luck = Luck(1)
    luck.cards = ["goat"]
    port = (await net.host(random=luck, starts_at=3, pace=Pace.NORMAL)).settings.port
    link = net.keep(await SlowLink(port, 0).open())
    ann = await net.sit(port, "Ann")
    async with reader(home, "Boris") as boris:
        route = FixedRoute(Endpoint("127.0.0.1", link.port))
        boris.entrance.enter(route, Ticket(new_token(), "Boris"))
        await boris.sees("Boris")
        await net.sit(port, "Cleo")
        await ann.until(lambda: ann.view)
        ann.play(Auction(), ann.view)
        await boris.sees("What will you bid")
        await wait_for_clock(boris, 2.5)
        link.stall()
        began = time.monotonic()
        await boris.sees("The connection has stalled")
        assert time.monotonic() - began <= 1.5
        await boris.press("space")
        assert "Your 10 is on its way" in boris.text
        await ann.until(lambda: ann.countdown.waiting_for == (1,))
        link.restore()
        await boris.sees("You lead with 10.")
        await ann.until(lambda: isinstance(ann.view.phase, Deciding))
        assert ann.view.phase.leader == 1


async def wait_for_clock(player, seconds_left):
    """On the skipping clock, so it takes no time."""
    await asyncio.sleep(player.session.seconds_left - seconds_left)


def test_a_stall_shows_in_time_and_the_bid_pressed_during_it_wins(home, monkeypatch):
    monkeypatch.setattr(Host, "_advertise", no_advert)
    monkeypatch.setattr(guard, "monotonic", lambda: time.monotonic())

    async def play():
        net = Loopback()
        try:
            await bid_through_a_stall(net, home)
        finally:
            await net.close()

    run_fast(play())
