"""`kuhhandel` with shorter waits, and three commands that report what a screen would show."""

import asyncio
import json
import socket
import sys

from kuhhandel import protocol
from kuhhandel.protocol.news import TableState
from kuhhandel.text.problems import Problem
from kuhhandel_client.cli import main
from kuhhandel_client.net import adverts, checkup, discovery, routes, session, wire
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import host


def report(value):
    print(json.dumps(value), flush=True)


def row(table):
    return [table.listing.name, str(table.endpoint)]


async def watch():
    """The list of tables, whenever it changes."""
    async with discovery.Lookout(changed=lambda: report(list(map(row, lookout.tables)))) as lookout:
        await asyncio.Event().wait()


async def locate(*typed):
    """The table that each text leads to."""

    async def find(text):
        try:
            return row(await discovery.locate(text, seconds=30))
        except Problem as problem:
            return str(problem)

    report(await asyncio.gather(*map(find, typed)))


async def sit(typed, name):
    """A player's line and table, whenever they change."""

    def show(heard):
        if isinstance(heard, TableState | session.Connectivity):
            away = [each.name for each in visit.table.players if each.away]
            place = str(visit.route.endpoint)
            report({"online": visit.online, "seat": visit.table.seat, "away": away, "at": place})

    table = await discovery.locate(typed, seconds=30)
    visit = Session(routes.LanRoute(table.endpoint), new_token(), name)
    visit.listeners.append(show)
    await visit.run()


async def hog(kind, port):
    """Another program, which has a port to itself."""
    with socket.socket(type=socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM) as held:
        held.bind(("", int(port)))
        if kind == "tcp":
            held.listen()
        report("holding")
        await asyncio.Event().wait()


if __name__ == "__main__":
    protocol.BEAT = 0.25
    wire.SECONDS_TO_ANSWER = 1.5
    checkup.SECONDS_TO_LISTEN = 1.5
    discovery.SECONDS_BETWEEN_PEEKS = host.SECONDS_BETWEEN_CHECKS = 0.2
    routes.SECONDS_BETWEEN_TRIES = session.SECONDS_BETWEEN_TRIES = 0.1
    adverts.SECONDS_BETWEEN_CHECKS = 1
    extra = {"watch": watch, "locate": locate, "sit": sit, "hog": hog}.get(sys.argv[1])
    sys.exit(asyncio.run(extra(*sys.argv[2:])) if extra else main())
