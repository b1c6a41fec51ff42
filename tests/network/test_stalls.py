"""Bids over real sockets through a slow or stalling link, on a clock that skips the waiting."""

import asyncio
import functools
import time

import pytest

from kuhhandel.protocol import requests
from kuhhandel.protocol.moments import MomentKind
from kuhhandel.protocol.news import Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Accept, Animal, Auction, Bid, Bidding, Claim, Claiming, HouseRules, Pass
from kuhhandel_client.net import routes, session
from kuhhandel_client.net.pending import NotCounted, WhyNot
from kuhhandel_client.net.session import Connectivity
from kuhhandel_server import Host
from tests.support.fake_table import Luck
from tests.support.network.fast_time import run_fast
from tests.support.network.kit import no_advert, soon
from tests.support.network.loopback import Loopback
from tests.support.network.slow_link import SlowLink
from tests.support.playing import MASTER


@pytest.fixture(autouse=True)
def as_in_play(quiet_machine, monkeypatch):
    monkeypatch.setattr(Host, "_advertise", no_advert)
    for module in (routes, session):
        monkeypatch.setattr(module, "SECONDS_BETWEEN_TRIES", 0.5)


class Table:
    """Ann turns up the cards. Boris is behind the link, and Cleo is not."""

    def __init__(self):
        self.net = Loopback()

    async def begin(self, card="goat", delay=0.0, remote_screen=False, **settings):
        luck = Luck(1)
        luck.cards = [card, "goat"]
        self.host = await self.net.host(
            random=luck, starts_at=3, **{"pace": Pace.NORMAL} | settings
        )
        port = self.host.settings.port
        self.link = self.net.keep(await SlowLink(port, delay).open())
        self.ann = await self.net.sit(port, "Ann")
        self.boris = await self.net.sit(self.link.port, "Boris", remote_screen=remote_screen)
        self.cleo = await self.net.sit(port, "Cleo")
        await until(self.ann, lambda: self.ann.view)
        self.ann.play(Auction(), self.ann.view)
        await until(self.boris, lambda: self.boris.view and self.boris.view.phase.racers)
        self.began = time.monotonic() - delay
        return self.ann, self.boris, self.link

    async def hammer(self):
        """How long the bidding took."""
        await until(self.ann, lambda: not bidding(self.ann))
        return time.monotonic() - self.began


def at_a_table(test):
    @functools.wraps(test)
    def run(table, **arguments):
        async def play():
            try:
                await test(table, **arguments)
            finally:
                await table.net.close()

        run_fast(play())

    return run


@pytest.fixture
def table():
    return Table()


async def until(player, condition):
    await soon(player.until(condition))


async def when_showing(seconds, player):
    await asyncio.sleep(player.seconds_left - seconds)


def bidding(player):
    return isinstance(player.view.phase, Bidding)


def not_counted(player):
    return [(each.move, each.why) for each in player.heard if isinstance(each, NotCounted)]


@at_a_table
async def test_on_a_healthy_network_the_hammer_is_less_than_a_tenth_of_a_second_late(table):
    ann, boris, _ = await table.begin(delay=0.01)
    assert 8 <= await table.hammer() < 8.1
    updates = [each for each in ann.heard if isinstance(each, Update)]
    assert not any(each.countdown.waiting_for for each in updates if each.countdown)
    assert Connectivity.STALLED not in boris.heard


@pytest.mark.parametrize("delay", [0, 0.1, 0.4])
@at_a_table
async def test_a_bid_in_the_last_instant_counts_over_a_slow_link(table, delay):
    ann, boris, _ = await table.begin(delay=delay)
    await when_showing(0.01, boris)
    boris.play(Bid(10), boris.view)
    await table.hammer()
    assert (ann.view.phase.leader, not_counted(boris)) == (1, [])


@pytest.mark.parametrize("fault", ["stall", "drop", "stall, then drop"])
@pytest.mark.parametrize(("left", "lasting"), [(1, 2), (0.1, 5), (4, 5)])
@at_a_table
async def test_a_bid_counts_if_the_link_is_back_within_five_seconds(table, fault, left, lasting):
    ann, boris, link = await table.begin()
    await when_showing(left, boris)
    link.drop() if fault == "drop" else link.stall()
    boris.play(Bid(10), boris.view)
    await asyncio.sleep(lasting)
    assert ann.countdown.waiting_for == (1,)
    if fault != "stall":
        link.drop()
    link.restore()
    await table.hammer()
    assert (ann.view.phase.leader, not_counted(boris), boris.unanswered) == (1, [], [])


@pytest.mark.parametrize("after", [0.05, 0.5, 0.95])
@at_a_table
async def test_a_stall_is_noticed_within_a_second_and_a_half_and_so_is_its_end(table, after):
    _, boris, link = await table.begin()
    await asyncio.sleep(after)
    link.stall()
    await asyncio.sleep(1.4)
    assert (boris.stalled, boris.heard[-1]) == (True, Connectivity.STALLED)
    link.restore()
    await asyncio.sleep(0.05)
    assert (boris.stalled, Connectivity.UNSTALLED in boris.heard) == (False, True)


@at_a_table
async def test_a_move_that_gets_no_answer_shows_as_a_stall_while_news_still_arrives(table):
    _, boris, link = await table.begin()
    link.stall(["up"])
    boris.play(Bid(10), boris.view)
    await asyncio.sleep(1.4)
    assert (boris.stalled, boris.unanswered) == (True, [Bid(10)])
    link.restore()
    await until(boris, lambda: not boris.stalled)
    assert boris.view.phase.leader == 1


@at_a_table
async def test_quick_bids_over_a_slow_link_are_no_stall(table):
    _, boris, _ = await table.begin(delay=0.4)
    for amount in range(10, 80, 10):
        boris.play(Bid(amount), boris.view)
        await asyncio.sleep(0.5)
    assert Connectivity.STALLED not in boris.heard


@pytest.mark.parametrize("fault", ["stall", "drop"])
@at_a_table
async def test_each_bid_that_was_overtaken_meanwhile_is_explained(table, fault):
    _, boris, link = await table.begin()
    getattr(link, fault)()
    for move in (Bid(10), Bid(20), Bid(40)):
        boris.play(move, boris.view)
    table.cleo.play(Bid(20), table.cleo.view)
    await asyncio.sleep(1)
    link.restore()
    await until(boris, lambda: boris.view.phase.price == 40)
    assert not_counted(boris) == [(Bid(10), WhyNot.OUTBID), (Bid(20), WhyNot.OUTBID)]


@at_a_table
async def test_a_bid_whose_link_stays_down_too_long_is_explained(table):
    _, boris, link = await table.begin()
    link.stall()
    boris.play(Bid(10), boris.view)
    assert await table.hammer() <= 8 + 20
    link.drop()
    link.restore()
    await until(boris, lambda: not_counted(boris))
    assert not_counted(boris) == [(Bid(10), WhyNot.TOO_LATE)]


@at_a_table
async def test_a_bid_that_counted_is_not_reported_lost_however_much_has_happened_since(table):
    ann, boris, link = await table.begin()
    link.stall(["down"])
    boris.play(Bid(10), boris.view)
    await asyncio.sleep(0.1)
    link.drop()
    table.cleo.play(Bid(20), table.cleo.view)
    await table.hammer()
    link.restore()
    await until(boris, lambda: not boris.unanswered)
    assert (not_counted(boris), boris.view.prompt_id) == ([], ann.view.prompt_id)


@at_a_table
async def test_a_move_that_a_bot_made_first_or_the_end_overtook_is_explained(table):
    ann, boris, link = await table.begin(house_rules=HouseRules(time_limit=5))
    await until(boris, lambda: boris.view.turn == 1)
    link.drop()
    boris.play(Accept(), boris.view)
    await until(ann, lambda: bidding(ann))
    link.restore()
    await until(boris, lambda: bidding(boris) and not boris.unanswered)
    link.drop()
    boris.play(Pass(), boris.view)
    ann.send(requests.EndNow())
    await until(ann, lambda: ann.record)
    link.restore()
    await until(boris, lambda: boris.record)
    assert not_counted(boris) == [(Accept(), WhyNot.ALREADY_MADE), (Pass(), WhyNot.GAME_OVER)]


@at_a_table
async def test_a_move_that_is_refused_is_explained_with_the_refusal(table):
    _, boris, _ = await table.begin()
    boris.send(requests.Start())
    boris.play(Bid(15), boris.view)
    await until(boris, lambda: not_counted(boris))
    assert (boris.heard[-1].why, boris.heard[-1].refused.reason) == (WhyNot.REFUSED, "not_tens")


@at_a_table
async def test_a_link_that_is_up_for_one_second_in_eight_adds_twenty_at_most(table):
    _, _, link = await table.begin()
    hammer = asyncio.create_task(table.hammer())
    while not hammer.done():
        await asyncio.sleep(1)
        link.drop()
        await asyncio.sleep(7)
        link.restore()
    assert 8 + 19 < hammer.result() <= 8 + 20


@at_a_table
async def test_the_hammer_waits_for_a_screen_that_is_behind_its_session(table):
    ann, boris, _ = await table.begin(remote_screen=True)
    await asyncio.sleep(8 + 3)
    boris.play(Bid(10), boris.view)
    await asyncio.sleep(5 + 1)
    assert (ann.view.phase.leader, ann.countdown.waiting_for) == (1, (1,))
    boris.confirm_time_up(boris.countdown.number)
    assert await table.hammer() == pytest.approx(17, abs=0.01)


@at_a_table
async def test_a_session_shows_the_moment_and_a_bid_kept_through_it_is_no_stall(table):
    _, boris, _ = await table.begin(Animal.DONKEY, pace=Pace.RELAXED)
    assert (boris.held.before.cash, boris.view.cash) == (90, 140)
    boris.play(Bid(10), boris.view)
    await asyncio.sleep(1.5)
    assert boris.moment == (MomentKind.DONKEY, pytest.approx(0.5))
    await until(boris, lambda: not boris.held)
    assert (boris.moment, boris.view.phase.leader, Connectivity.STALLED in boris.heard) == (
        None,
        1,
        False,
    )


async def winning_claim(player):
    await until(player, lambda: not isinstance(player.view.phase, Claiming))
    return player.view.phase.leader, player.view.phase.count


@pytest.mark.parametrize("delay", [0, 0.1, 0.4])
@at_a_table
async def test_a_higher_claim_wins_though_it_is_pressed_later_over_a_slow_link(table, delay):
    ann, boris, _ = await table.begin("pedigree_cow", delay, variant=MASTER)
    await until(boris, lambda: boris.view.phase.count == 6)
    six = boris.view
    await until(table.cleo, lambda: table.cleo.view.phase.count == 5)
    table.cleo.play(Claim(5), table.cleo.view)
    await asyncio.sleep(delay * 0.9)
    boris.play(Claim(6), six)
    assert await winning_claim(ann) == (1, 6)


@at_a_table
async def test_a_stall_of_two_seconds_skips_no_number_and_costs_no_claim(table):
    ann, boris, link = await table.begin("pedigree_cow", variant=MASTER)
    await until(boris, lambda: boris.view.phase.count == 7)
    link.stall()
    await asyncio.sleep(2)
    assert table.cleo.view.phase.count == 7
    boris.play(Claim(7), boris.view)
    link.restore()
    assert await winning_claim(ann) == (1, 7)
