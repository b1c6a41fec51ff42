"""Writes release/. checkout.py runs it with the release on the path: it imports that, not today's.

Аня, a browser guest and a bot play one game to its end, and stop halfway through a second.
"""

import asyncio
import gzip
import json
import re
import sys
from pathlib import Path
from random import Random

import msgspec
import schema
import surface

from kuhhandel import record
from kuhhandel.bots import Normal
from kuhhandel.pace import Pace
from kuhhandel.protocol import requests
from kuhhandel.protocol.codes import Parting
from kuhhandel.rules import HouseRules
from kuhhandel.system.files import home
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.preferences import Preferences
from kuhhandel_client.web.messages import Arrival, Size
from kuhhandel_client.web.tab import Tab
from kuhhandel_server import Host, Settings
from kuhhandel_server.table import table as table_module

FOLDER = Path(sys.argv[1])
SECRET = "0123456789abcdef" * 2
# Those that the evening would not otherwise send. Most are refused.
OTHER_REQUESTS = [
    requests.Say("Muh 🐄"),
    requests.Taunt(5),
    requests.Pause(True),
    requests.Sit(),
    requests.Remove(99),
    requests.HandOver(99),
    requests.StandIn(99),
    requests.GiveSeat(99, 98),
    requests.SetWeb(False),
    requests.EndNow(),
    requests.SetPace(Pace.INSTANT),
    requests.SetHouseRules(HouseRules(cash_bids=True, time_limit=600)),
    requests.AddBot("easy"),
]


class Halfway(BotPlayer):
    def _speak(self):
        if self._session.view.prompt_id < 80:
            super()._speak()


def write(name, value):
    (FOLDER / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


async def tap(port, transcript):
    """A port that leads to the host's, and keeps what passes each way."""

    async def carry(reader, writer, kept):
        while data := await reader.read(65536):
            kept += data
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            carry(reader, far_writer, transcript["requests"]),
            carry(far_reader, writer, transcript["news"]),
        )

    return (await asyncio.start_server(serve, "127.0.0.1", 0)).sockets[0].getsockname()[1]


async def sit(port, token, name):
    session = Session(FixedRoute(Endpoint("127.0.0.1", port)), token, name, passcode="moo")
    session.task = asyncio.create_task(session.run())
    await session.until(lambda: session.online)
    return session


async def evening():
    storage = Storage(home())
    storage.preferences.change(
        name="Аня", language="ru", theme="light", animations=False, bell=True, ascii=True
    )
    storage.preferences.change(tips=False, tips_seen=("bid",), welcomed=True, has_hosted=True)
    storage.preferences.remember_address("192.168.1.20:5846")
    kept = msgspec.structs.asdict(Preferences(name="Boris", language="de", theme="light"))
    arrival = Arrival(SECRET, Size(80, 24), "de", json.dumps(kept))

    table_module.machine_name = lambda: "laptop"
    settings = Settings(name="Küche", port=25844, level="hard")
    settings.lock("moo")
    host = Host(settings, random=Random(11))
    await host.open()
    transcript = {"requests": bytearray(), "news": bytearray()}
    ticket = storage.tickets.issue(settings.id, "Аня")
    anna = await sit(await tap(settings.port, transcript), ticket.token, ticket.name)
    boris = await sit(settings.port, Tab(None, "", arrival).token, "Boris")
    for request in OTHER_REQUESTS:
        anna.send(request)
    await anna.until(lambda: len(anna.table.players) == 3)

    players = [BotPlayer(each, Normal, Random(1)) for each in (anna, boris)]
    anna.send(requests.Start())
    await asyncio.gather(*(each.done for each in players))
    finished = anna.record
    for each in (anna, boris):
        Halfway(each, Normal, Random(2))
    anna.send(requests.Start())
    await anna.until(lambda: anna.record is None and anna.view and anna.view.prompt_id >= 80)
    await asyncio.sleep(1.5)
    anna.send(requests.Adjourn())
    assert (await anna.task).reason == Parting.ADJOURNED
    await boris.task
    await host.close()
    ticket.release()

    for name, data in transcript.items():
        (FOLDER / f"{name}.msgpack.gz").write_bytes(gzip.compress(data, mtime=0))
    file = storage.games / finished.header.file_name
    write(
        "evening.json",
        {
            "record": file.name,
            "scores": record.read(file).outcome().scores,
            "table": settings.id,
            "views": msgspec.to_builtins([anna.view, boris.view], str_keys=True),
            "browser": msgspec.to_builtins(arrival),
        },
    )
    for lock in home().rglob("*.lock"):
        lock.unlink()


FOLDER.mkdir()
asyncio.run(evening())
write("schema.json", schema.describe())
write("commands.json", surface.commands())
names = {name: surface.describe(surface.find(name)) for name in sorted(surface.public_names())}
lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in names.items())
(FOLDER / "names.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
manual = Path("docs/bots.md").read_text("utf-8")
(FOLDER / "thrifty.py.txt").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
