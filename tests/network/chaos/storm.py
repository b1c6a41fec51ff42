"""The network between the players and their host, and what it does to them.

It ends TLS on both sides, so as to strike at chosen messages.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from kuhhandel.protocol.codec import encode, news_reader, request_reader
from kuhhandel.protocol.news import WholeRecord
from kuhhandel.protocol.requests import Hello, Play, TimeUp
from kuhhandel.protocol.values import Secure
from kuhhandel_server.net.host_key import load_host_key
from tests.support.network.kit import trusting_any_key

FAULTS = ("cut", "delay", "repeat", "kill", "stall", "flap")
# A move's chance of meeting the next fault that is due in its phase.
PHASES = {
    "lobby": 1,
    "choosing": 0.15,
    "bidding": 0.04,
    # A bid in the last instant, or the word that the clock has run out.
    "hammer": 0.1,
    "deciding": 0.3,
    "paying": 0.5,
    "answering": 0.4,
    "reoffering": 1,
    "over": 1,
}
# Only Master and the duel have these.
MORE_PHASES = {"laying": 0.5, "claiming": 0.5, "sharing": 0.3}
_PHASE_OF = {
    **dict.fromkeys(("Auction", "Draw", "Challenge"), "choosing"),
    **dict.fromkeys(("Bid", "Pass"), "bidding"),
    **dict.fromkeys(("Sell", "Buy"), "deciding"),
    **dict.fromkeys(("Accept", "Counter"), "answering"),
    **dict.fromkeys(("Lay", "Take"), "laying"),
    **dict.fromkeys(("Keep", "Give"), "sharing"),
    "Claim": "claiming",
    "Pay": "paying",
    "Reoffer": "reoffering",
}
_CUTS = ("before", "halfway", "after") * 5 + ("silently",)


class Storm:
    def __init__(self, seed, random):
        self.random = random
        self.target = None
        self.key = load_host_key()
        self.kill_wanted = asyncio.Event()
        self.hits = Counter()
        self.in_lobby = True
        self.last_instant_bids = set()
        # For each player, how many more connections end as soon as they are made.
        self.flaps = Counter()
        self._serving = set()
        # Six seeds in a row bring every fault even to a phase that comes once in a game.
        turned = FAULTS[seed % 6 :] + FAULTS[: seed % 6]
        self._due = {phase: list(turned) for phase in PHASES | MORE_PHASES}
        self._due["lobby"] = list(turned[:2])
        self._due["hammer"] += ["stall"] * 4

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        # Cutting is not enough: asyncio tells no reader of a loss during the TLS handshake.
        while self._serving:
            for task in self._serving:
                task.cancel()
            await asyncio.wait(self._serving)

    def fault_for(self, message):
        chance = None
        match message:
            case Hello() if self.in_lobby:
                phase = "lobby"
            case TimeUp():
                phase = "hammer"
            case Play(prompt_id, move) if (prompt_id, move) in self.last_instant_bids:
                phase, chance = "hammer", 0.5
            case Play(move=move):
                phase, self.in_lobby = _PHASE_OF[type(move).__name__], False
            case WholeRecord():
                phase = "over"
            case _:
                return None
        if not self._due[phase] or self.random.random() >= (
            chance or (PHASES | MORE_PHASES)[phase]
        ):
            return None
        fault = self._due[phase].pop(0)
        self.hits[phase, fault] += 1
        return fault

    async def _serve(self, reader, writer):
        link = _Link(self, writer)
        self._serving.add(task := asyncio.current_task())
        try:
            if self.target:
                with suppress(OSError, asyncio.CancelledError):
                    await link.run(reader, self.target)
        finally:
            link.cut()
            self._serving.discard(task)


class _Link:
    def __init__(self, storm, near):
        self._storm, self._random = storm, storm.random
        self._near, self._far = near, None
        self._silent = False
        self._plays = []
        self._player = None
        self._stalled_until = 0.0

    def cut(self):
        for writer in filter(None, (self._near, self._far)):
            writer.close()

    async def run(self, reader, port):
        far_reader, self._far = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            self._carry(reader, request_reader(), self._far),
            self._carry(far_reader, news_reader(), self._near),
        )

    async def _carry(self, reader, decoder, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                for message in decoder.feed(data):
                    if not (self._silent or writer.is_closing()):
                        await self._pass_on(message, writer)
        # In silence each side must find out for itself.
        if not self._silent:
            writer.close()

    async def _pass_on(self, message, writer):
        data, loop = encode(message), asyncio.get_running_loop()
        if isinstance(message, Secure) and writer is self._near:
            await self._far.start_tls(trusting_any_key())
            writer.write(data)
            await writer.start_tls(self._storm.key)
            return
        if isinstance(message, Hello):
            self._player = message.name
            if self._storm.flaps[self._player]:
                self._storm.flaps[self._player] -= 1
                loop.call_later(self._random.uniform(0, 0.05), self.cut)
        match self._storm.fault_for(message):
            case "stall":
                # Both ways. The longest outlast the heartbeat, and so end in a reconnect.
                self._stalled_until = loop.time() + self._random.choice((0.1, 0.2, 0.3, 1))
            case "flap":
                self._storm.flaps[self._player] = self._random.randint(2, 6)
                self.cut()
            case "cut":
                when = self._random.choice(_CUTS)
                writer.write({"after": data, "halfway": data[: len(data) // 2]}.get(when, b""))
                self._silent = when == "silently"
                if not self._silent:
                    self.cut()
                return
            case "delay":
                middle = self._random.randrange(len(data))
                writer.write(data[:middle])
                await asyncio.sleep(self._random.uniform(0.002, 0.03))
                data = data[middle:]
            case "repeat":
                earlier = self._random.sample(self._plays, min(3, len(self._plays)))
                data = b"".join([*earlier, data, data] if writer is self._far else [data, data])
            case "kill":
                # The signal races the move: it lands before, while or after it is saved and told.
                self._storm.kill_wanted.set()
                await asyncio.sleep(self._random.choice((0, 0, 0.001, 0.003)))
        if (stall := self._stalled_until - loop.time()) > 0:
            await asyncio.sleep(stall)
        if isinstance(message, Play):
            self._plays.append(encode(message))
        if not writer.is_closing():
            writer.write(data)
