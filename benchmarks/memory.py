"""Resident memory of a host, and of a client that watches and draws every game, over 40 games."""

import asyncio
from random import Random

from kuhhandel.bots import Normal
from kuhhandel.protocol.requests import Start
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.tickets import new_token
from tests.support.programs import KUHHANDEL, Terminal, floor, free_port, key_file, laptop

MILESTONES = (1, 20, 40)


async def _evening(port: int, host: Terminal, client: Terminal) -> None:
    owner = Session(FixedRoute(Endpoint("127.0.0.1", port)), new_token(), "Owner")
    visit = asyncio.create_task(owner.run())
    await owner.until(lambda: owner.table)
    for game in range(1, MILESTONES[-1] + 1):
        owner.listeners.clear()
        player = BotPlayer(owner, Normal, Random(game))
        client.forget()
        owner.send(Start())
        while not (player.done.done() and client.has_drawn("Final score")):
            await asyncio.to_thread(Terminal.idle, 0.1)
        if game in MILESTONES:
            print(f"  after {game}: host {host.megabytes:.1f} MB, client {client.megabytes:.1f} MB")
    visit.cancel()


def main() -> None:
    port, key = free_port(), key_file()
    options = ("--port", port, "--bots", 2, "--level", "hard", "--pace", "instant")
    with Terminal(*KUHHANDEL, "host", *options) as host:
        host.wait_for("Hosting")
        watch = (*KUHHANDEL, "join", "--watch", f"127.0.0.1:{port}")
        with Terminal(*watch, folder=laptop("Ann")) as client:
            client.wait_for("Watching")
            asyncio.run(_evening(port, host, client))
    with Terminal(*floor("relay", port, key)) as relay, Terminal(*floor("screen")) as screen:
        relay.wait_for("Hosting")
        screen.wait_for("Ready")
        print(f"  floor: relay {relay.megabytes:.1f} MB, screen {screen.megabytes:.1f} MB")
