"""One game in the storm, and the proof that it came through whole."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from kuhhandel import record, rules
from kuhhandel.protocol.news import Update, WholeRecord
from kuhhandel.rules import Auction, Bid, Over, Pass
from tests.network.chaos.nursery import Nursery
from tests.network.chaos.players import answer_to, seat_player
from tests.network.chaos.storm import FAULTS, PHASES, Storm

SECONDS_UNTIL_STUCK = 30


class Game:
    def __init__(self, seed, home, nursery):
        self._seed, self._home, self._nursery = seed, home, nursery
        self._random = Random(seed)
        self._people = self._random.choice((3, 3, 4, 5))
        self._seats = self._random.randint(self._people, 5)
        self._progress = asyncio.Event()
        self._furthest = -1
        self._host_done = False

    async def play(self):
        """How often each fault struck in each phase. Raises AssertionError."""
        async with Storm(self._seed, self._random) as storm:
            players = [seat_player(storm.port, n, self._seed) for n in range(self._people)]
            for player in players:
                player.listeners.append(self._note_progress)
            await self._start_host(storm)
            tasks = [asyncio.create_task(self._attend(player)) for player in players]
            tasks.append(asyncio.create_task(self._keep_host(storm)))
            try:
                await self._until_over(storm, players, tasks)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
                await self._nursery.kill()
        return storm.hits + Counter(moves=self._check(players))

    def _note_progress(self, heard):
        if isinstance(heard, Update) and heard.view.prompt_id > self._furthest:
            self._furthest = heard.view.prompt_id
            self._progress.set()
        elif isinstance(heard, WholeRecord):
            self._progress.set()

    async def _until_over(self, storm, players, tasks):
        for task in tasks:
            task.add_done_callback(lambda _: self._progress.set())
        while storm.kill_wanted.is_set() or not (self._host_done or all(p.record for p in players)):
            try:
                await asyncio.wait_for(self._progress.wait(), SECONDS_UNTIL_STUCK)
            except TimeoutError:
                views = [each.view and each.view.phase for each in players]
                raise AssertionError(f"stuck at move {self._furthest}: {views}") from None
            self._progress.clear()
            for task in tasks:
                assert not task.done(), f"a player gave up: {task.result()}"

    async def _attend(self, player):
        while True:
            # As a person would try again, who came just as the host was down.
            with suppress(OSError):
                return await player.run()
            assert player.table is None
            await asyncio.sleep(0.02)

    async def _start_host(self, storm):
        bots, seed = self._seats - self._people, self._random.getrandbits(32)
        plan = {"home": str(self._home), "seed": seed, "seats": self._seats, "bots": bots}
        storm.target = await self._nursery.start(**plan)
        self._host_done = storm.target is None

    async def _keep_host(self, storm):
        while await storm.kill_wanted.wait():
            storm.target = None
            await self._nursery.kill()
            if any(self._home.glob("tables/*.json")) and self._random.random() < 0.3:
                for file in self._home.glob("games/*.jsonl"):
                    with file.open("ab") as torn:
                        torn.write(b'{"seat":1,"move":"bi')
            await self._start_host(storm)
            storm.kill_wanted.clear()
            self._progress.set()

    def _check(self, players):
        [file] = self._home.glob(f"games/*{players[0].game_id}.jsonl")
        whole = record.read(file)
        game, events, made = whole.header.new_game(), [], Counter()
        for step in whole.steps():
            seat, move = step.entry
            asked_for = Auction() if isinstance(move, Auction) else move
            made[seat, answer_to(game.prompt_id, game.phase, asked_for)] += 1
            game = step.game
            events += step.events
        assert isinstance(game.phase, Over)
        assert not game.phase.early
        for player in players:
            self._check_player(player, events, made)
            assert player.record_text in ("", file.read_text(encoding="utf-8"))
        return game.moves

    def _check_player(self, player, events, made):
        truth = rules.seen_by(player.seat, events)
        for memory in (*player.memories, player.events):
            assert memory == truth[: len(memory)], "a move that a player saw is lost, or told twice"
        # A host killed after the very end has nothing to resume for whoever was cut off just then.
        assert player.events == truth or self._host_done, "a player was not told everything"
        own = {answer: times for (seat, answer), times in made.items() if seat == player.seat}
        assert set(own.values()) == {1}, "a move was counted twice"
        assert own.keys() <= player.decided, "a move landed on a prompt that it did not answer"
        if player.hello.bot:
            assert not (player.program.done.done() and player.program.done.exception())
        else:
            # A bid or a pass can fairly lose the race to another bid.
            lost = [a for a in player.decided - own.keys() if not isinstance(a[1], Bid | Pass)]
            assert not lost, f"moves were lost: {lost}"


async def play_games(seeds, folder, at_once=4):
    """The faults that struck, and what went wrong under which seed."""
    waiting, hits, failures = list(seeds), Counter(), {}

    async def work():
        async with Nursery() as nursery:
            while waiting:
                seed = waiting.pop(0)
                try:
                    hits.update(await Game(seed, folder / str(seed), nursery).play())
                except Exception as error:
                    failures[seed] = error

    await asyncio.gather(*(work() for _ in range(min(at_once, len(waiting)))))
    return hits, failures


def missed(hits):
    return [(phase, fault) for phase in PHASES for fault in FAULTS if not hits[phase, fault]]
