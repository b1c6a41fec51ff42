"""A player drops, and comes back."""

import asyncio
import socket
from random import Random

import pytest

from kuhhandel import protocol, record
from kuhhandel.bots import Normal
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Hold, Refused, Said
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Adjourn, EndNow, Leave, Say
from kuhhandel.rules import Auction, Bid, Bidding, Over
from kuhhandel_client.net import session
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.routes import InProcessRoute
from kuhhandel_client.net.session import Connectivity, Session
from kuhhandel_client.net.wire import Wire
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import Host, saved_games
from kuhhandel_server.net.connection import Connection
from tests.support.network.kit import deafen, soon


class Evening:
    """Three people, each behind a relay, with the first card about to be turned up."""

    async def begin(self, net, pace=Pace.UNTIMED):
        self.host = await net.host(pace=pace, starts_at=3)
        self.relays = [await net.relay(self.host.settings.port) for _ in range(3)]
        self.players = [await net.sit(r.port, n) for r, n in zip(self.relays, "ABC", strict=True)]
        await self.everyone(lambda player: player.view)
        turn = self.players[0].view.turn
        self.mover, self.other = self.players[turn], self.players[turn - 1]
        self.relay, self.others_relay = self.relays[turn], self.relays[turn - 1]
        return self

    async def everyone(self, condition):
        for player in self.players:
            await soon(player.until(lambda player=player: condition(player)))

    async def bidding(self):
        await self.everyone(lambda player: isinstance(player.view.phase, Bidding))

    def moves(self):
        entries = record.read(self.host.record_file).entries.values()
        return [type(each.move) for each in entries]


async def settle(player):
    """Until the host has dealt with all that the player has sent."""
    player.send(Say(word := new_token()))
    await soon(player.until(lambda: any(word == getattr(h, "text", "") for h in player.heard)))


def test_silence_is_noticed_within_five_seconds():
    assert protocol.BEAT * (protocol.MISSED_BEATS + 1) <= 5


async def test_a_silent_line_shows_the_player_away_and_stops_the_clock(net, monkeypatch):
    monkeypatch.setattr(protocol, "BEAT", 0.1)
    evening = await Evening().begin(net, Pace.RELAXED)
    mover, other, relay = evening.mover, evening.other, evening.others_relay
    mover.play(Auction(), mover.view)
    await evening.bidding()
    view, events = other.view, other.events

    relay.swallowing = {"up", "down"}
    await soon(mover.until(lambda: mover.table.players[view.seat].away))
    await soon(mover.until(lambda: mover.countdown.waiting_for))
    await soon(other.until(lambda: Connectivity.LOST in other.heard))
    relay.cut()

    await soon(
        other.until(
            lambda: Connectivity.RESTORED in other.heard and not other.countdown.waiting_for
        )
    )
    assert (other.view, other.events) == (view, events)


async def test_beats_keep_a_quiet_player_connected(net, monkeypatch):
    # Only the count of beats matters here, so a stall on a busy machine must not.
    monkeypatch.setattr(protocol, "BEAT", 0.02)
    monkeypatch.setattr(protocol, "MISSED_BEATS", 10)
    host = await net.host()
    anna = await net.sit(host.settings.port)
    mute = await net.raw(host.settings.port)
    await mute.join("Mute")

    await soon(anna.until(lambda: any(each.away for each in anna.table.players)))
    await settle(anna)
    assert [each.away for each in anna.table.players] == [False, True]
    assert Connectivity.LOST not in anna.heard


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_a_move_counts_once_whether_it_or_its_answer_was_lost(net, no_beats, lost):
    evening = await Evening().begin(net)
    for player, relay, move in (
        (evening.mover, evening.relay, Auction()),
        (evening.other, evening.others_relay, Bid(10)),
    ):
        relay.swallowing = {lost}
        player.play(move, player.view)
        await soon(relay.swallowed.wait())
        relay.cut()
        await soon(player.until(lambda player=player: Connectivity.RESTORED in player.heard))
        await evening.bidding()

    await evening.everyone(lambda player: player.view.phase.price == 10)
    await settle(evening.other)
    assert evening.moves() == [Auction, Bid]
    assert not [h for p in evening.players for h in p.heard if isinstance(h, Refused)]


async def test_a_move_made_as_the_host_died_waits_for_the_game_to_resume(net, no_beats):
    evening = await Evening().begin(net)
    mover, latecomer = evening.mover, evening.others_relay
    await evening.host.close()
    await evening.everyone(lambda player: not player.online)
    mover.play(Auction(), mover.view)

    [saved], _ = saved_games()
    latecomer.swallowing = {"up"}
    evening.host = await net.open(Host.resume(saved.file))
    for relay in evening.relays:
        relay.target = evening.host.settings.port
    await soon(mover.until(lambda: mover.online and mover.table.hold == Hold.GATHERING))
    await settle(mover)
    assert evening.moves() == []
    latecomer.cut()

    await evening.bidding()
    assert evening.moves() == [Auction]


async def test_whoever_was_cut_off_as_the_game_ended_is_shown_the_end(net, no_beats):
    evening = await Evening().begin(net)
    owner, absent = evening.players[0], evening.players[1]
    evening.relays[1].swallowing = {"down"}
    owner.send(EndNow())
    owner.send(Leave())
    await soon(owner.until(lambda: owner.record and owner.table.seat is None))
    evening.relays[1].cut()

    await soon(absent.until(lambda: absent.record))
    assert absent.record_text == owner.record_text
    assert absent.view is None or isinstance(absent.view.phase, Over)


async def test_stopping_for_tonight_ends_each_visit_and_keeps_the_game(net, no_beats):
    evening = await Evening().begin(net)
    evening.players[0].send(Adjourn())

    for player in evening.players:
        assert (await soon(player.task)).reason == GoodbyeReason.ADJOURNED
    assert len(saved_games()[0]) == 1


async def test_a_first_hello_whose_answer_is_lost_still_wins_just_one_seat(net, no_beats):
    host = await net.host()
    relay = await net.relay(host.settings.port)
    host.watch(lambda _: relay.connections == 1 and relay.cut())

    anna = await net.sit(relay.port)

    assert relay.connections == 2
    assert [each.name for each in anna.table.players] == ["Anna"]
    assert Connectivity.LOST not in anna.heard


async def test_two_clients_on_one_laptop_get_two_seats_and_a_restart_gets_its_own(net, home):
    host = await net.host(pace=Pace.UNTIMED, bots=1, starts_at=3)
    table, port = host.settings.id, host.settings.port
    tickets = [Storage(home).tickets.take(table, "Anna") for _ in range(2)]
    first, second = [await net.sit(port, each.name, each.token) for each in tickets]
    await soon(second.until(lambda: second.view))
    second.send(Say("back in a moment"))
    await settle(second)
    assert (first.table.seat, second.table.seat) == (1, 2)

    second.task.cancel()
    tickets[1].release()
    await soon(first.until(lambda: first.table.players[2].away))
    assert Storage(home).tickets.waiting(table) == ["Anna"]
    again = await net.sit(port, "Anyone", Storage(home).tickets.take(table, "Anna").token)

    await soon(again.until(lambda: again.view))
    assert (again.view.seat, again.view.hand) == (2, second.view.hand)
    assert Said("Anna 2", 2, "back in a moment") in again.told


async def test_a_name_does_not_win_a_seat_and_a_token_takes_it_from_an_old_window(net):
    host = await net.host()
    token = new_token()
    old = await net.sit(host.settings.port, "Anna", token)
    namesake = await net.sit(host.settings.port, "Anna")
    new = await net.sit(host.settings.port, "Anna", token)

    assert (await soon(old.task)).reason == GoodbyeReason.REPLACED
    assert (new.table.seat, namesake.table.seat) == (0, 1)


async def test_a_fault_in_a_listener_is_raised_and_not_taken_for_bad_wi_fi(net):
    host = await net.host()
    visit = net.visit(host.settings.port)
    visit.listeners.append(lambda _: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        await soon(visit.task)


async def test_a_connection_that_is_given_up_on_sends_nothing_more(net, monkeypatch):
    monkeypatch.setattr(session, "SECONDS_BETWEEN_TRIES", 600)
    host = await net.host()
    anna = await net.sit(host.settings.port)
    own = anna._wire._transport.get_extra_info("socket")

    anna._wire.abort()
    assert own.getsockopt(socket.SOL_SOCKET, socket.SO_LINGER)


async def test_solo_play_listens_nowhere(net):
    host = await net.host(bots=2, starts_at=3, lan=False, port=None)
    visit = Session(InProcessRoute(host.local_socket), new_token(), "Anna")
    player = BotPlayer(visit, Normal, Random(1))
    task = asyncio.create_task(visit.run())

    await soon(player.done)
    assert visit.table.port is None
    assert isinstance(visit.record.outcome().phase, Over)
    await host.close()
    assert (await soon(task)).reason == GoodbyeReason.CLOSED


async def test_the_host_s_heartbeat_outlives_a_fault_in_it(net, quick_beats, monkeypatch):
    host = await net.host()
    beat, faults = host._pool.beat, [RuntimeError()]

    def faulty():
        if faults:
            raise faults.pop()
        beat()

    monkeypatch.setattr(host._pool, "beat", faulty)
    mute = await net.raw(host.settings.port)
    await mute.join()

    await soon(host.until(lambda: host.table.seating.players[0].away))
    assert faults == []


async def test_a_port_that_the_system_closed_is_opened_again(net, quick_beats, monkeypatch):
    host = await net.host()
    port, closed = host.settings.port, host._server
    deafen(closed, monkeypatch)
    await soon(host.until(lambda: host._server is not closed))
    assert (await net.sit(port)).table.port == port


async def test_neither_end_holds_a_small_message_back(net):
    """Like Windows' own, these sockets do not name their protocol, so asyncio leaves them alone."""
    host, loop = await net.host(), asyncio.get_running_loop()
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as guests:
        guests.connect(listener.getsockname())
        hosts, _ = listener.accept()
        await loop.connect_accepted_socket(lambda: Connection(host._pool), hosts)
        wire = await Wire.open(guests)
        at_once = [
            end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for end in (hosts, guests)
        ]
        wire.abort()
        await soon(wire.keep_alive())
    assert all(at_once)
