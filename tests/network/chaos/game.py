"""One game in the storm, and the proof that it came through whole."""

import asyncio
import json
from collections import Counter
from contextlib import ExitStack, suppress
from random import Random

from kuhhandel import record, rules
from kuhhandel.protocol.news import Hold, TableState, Update, WholeRecord
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Bid, Claim, Over, Pass
from kuhhandel_server.match.link_delays import SECONDS_PER_LINK
from tests.network.chaos import disk
from tests.network.chaos.nursery import Nursery
from tests.network.chaos.players import NAMED, answer_to, seat_player
from tests.network.chaos.storm import FAULTS, PHASES, Storm

# 30 seconds, counted in short sleeps: on a machine that starves us, each takes longer.
SLEEPS_UNTIL_STUCK, SLEEP = 600, 0.05


class Game:
    def __init__(self, seed, folder, nursery, *, disks):
        self._seed, self._nursery = seed, nursery
        self._home, self._spare = folder / "home", folder / "spare"
        self._spare.mkdir(parents=True)
        self._random = random = Random(seed)
        self._pace = Pace.NORMAL if (seed + seed // 6) % 2 else Pace.INSTANT
        # In some games a link soon uses up the time that it may add to an auction.
        self._patient = seed % 5 != 4
        self._fills_at = random.randrange(1, 200) if disks and random.random() < 0.3 else None
        self._freed_at = random.choice((random.randrange(300, 400), None))
        self._small_disks = [self._home, self._spare][: random.choice((1, 2))]
        self._filled = False
        # Of what happened while a disk was full.
        self._counts = Counter()
        self._people = self._random.choice((3, 3, 4, 5))
        self._seats = self._random.randint(self._people, 5)
        # The first twelve are classic. After them, one in three is Master, one in seven a duel.
        self._edition = "master" if seed >= 12 and seed % 3 == 1 else "classic"
        if seed >= 12 and seed % 7 == 0:
            self._people = self._seats = 2
        self._progress = asyncio.Event()
        self._furthest = -1
        # The last bid of each round, by its prompt.
        self._prices = Counter()
        # And who had neither made it nor passed, when that round ended.
        self._contenders = {}
        self._host_done = False

    async def play(self):
        """How often each fault struck in each phase. Raises AssertionError."""
        with ExitStack() as mounts:
            for folder in self._small_disks if self._fills_at else ():
                mounts.enter_context(disk.small_disk(folder))
            return await self._play()

    async def _play(self):
        async with Storm(self._seed, self._random) as storm:
            self._storm = storm
            players = [seat_player(storm, n, self._seed) for n in range(self._people)]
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
        return storm.hits + self._check(players)

    def _note_progress(self, heard):
        if isinstance(heard, Update) and heard.view.prompt_id > self._furthest:
            self._furthest = heard.view.prompt_id
            self._progress.set()
            self._work_the_disk()
        elif isinstance(heard, WholeRecord | TableState):
            if getattr(heard, "hold", None) == Hold.NO_ROOM:
                self._end_the_hold()
            if not getattr(heard, "playing", False):
                self._progress.set()

    def _work_the_disk(self):
        if self._filled:
            if any(self._spare.glob("*/games/*.jsonl")):
                self._kill_once("kills with the record in the spare folder")
            if self._freed_at and self._furthest >= self._freed_at:
                disk.free(self._home)
        elif self._fills_at and self._furthest >= self._fills_at:
            self._filled = True
            for folder in self._small_disks:
                disk.fill(folder)

    def _end_the_hold(self):
        assert self._spare in self._small_disks, "the table held although the spare folder had room"
        self._kill_once("kills with no room anywhere")
        # Room is made once the resumed host has held the table too.
        if not self._storm.kill_wanted.is_set():
            disk.free(self._small_disks[self._seed % 2])

    def _kill_once(self, when):
        if not (self._counts[when] or self._storm.kill_wanted.is_set()):
            self._counts[when] = 1
            self._storm.kill_wanted.set()

    def _all_saw_the_end(self, players):
        # Only the lobby's state says whether the end was saved.
        return all(p.record and not (self._filled and p.table.playing) for p in players)

    async def _until_over(self, storm, players, tasks):
        for task in tasks:
            task.add_done_callback(lambda _: self._progress.set())
        while storm.kill_wanted.is_set() or not (self._host_done or self._all_saw_the_end(players)):
            for _ in range(SLEEPS_UNTIL_STUCK):
                await asyncio.sleep(SLEEP)
                if self._progress.is_set():
                    break
            else:
                states = [each.describe() for each in players]
                raise AssertionError(f"stuck at move {self._furthest}: {states}")
            self._progress.clear()
            for task in tasks:
                assert not task.done(), f"a player gave up: {task.result()}"

    async def _attend(self, player):
        while True:
            # As a person would try again, who came just as the host was down.
            with suppress(OSError):
                return await player.run()
            assert player.table is None
            player.route._table_id = None
            await asyncio.sleep(0.02)

    async def _start_host(self, storm):
        bots, seed = self._seats - self._people, self._random.getrandbits(32)
        plan = {"home": str(self._home), "seed": seed, "seats": self._seats, "bots": bots}
        plan |= {"pace": self._pace, "spare": str(self._spare), "edition": self._edition}
        plan["seconds_per_link"] = SECONDS_PER_LINK if self._patient else 0.15
        storm.target = await self._nursery.start(**plan)
        self._host_done = storm.target is None

    async def _keep_host(self, storm):
        while await storm.kill_wanted.wait():
            storm.target = None
            await self._nursery.kill()
            if self._can_be_resumed() and self._random.random() < 0.3:
                for file in self._records():
                    with suppress(OSError), file.open("ab") as torn:
                        torn.write(b'{"seat":1,"move":"bi')
            await self._start_host(storm)
            storm.kill_wanted.clear()
            self._progress.set()

    def _records(self):
        return [*self._home.glob("games/*.jsonl"), *self._spare.glob("*/games/*.jsonl")]

    def _can_be_resumed(self):
        tables = [*self._home.glob("tables/*.json"), *self._spare.glob("*/tables/*.json")]
        saved = [json.loads(file.read_bytes()) for file in tables]
        return bool(saved and max(saved, key=lambda table: table["revision"])["record"])

    def _check(self, players):
        copies = [file for file in self._records() if players[0].game_id in file.name]
        file = max(copies, key=lambda file: file.read_bytes().count(b"\n"))
        counts = self._counts
        counts["disks filled"] = self._filled
        counts["records saved elsewhere"] += file.is_relative_to(self._spare)
        if self._filled:
            assert not self._can_be_resumed(), "a finished game can be resumed"
        whole = record.read(file)
        game, events, made = whole.header.new_game(), [], Counter()
        for step in whole.steps():
            seat, move = step.entry
            made[seat, answer_to(game.prompt_id, game.phase, rules.without_card(move))] += 1
            self._contenders[game.prompt_id] = game.phase.contenders
            if isinstance(move, Bid):
                self._prices[game.prompt_id] = move.amount
            game = step.game
            events += step.events
        assert isinstance(game.phase, Over)
        assert not game.phase.early
        for player in players:
            self._check_player(player, events, made)
            assert player.record_text in ("", file.read_text(encoding="utf-8"))
            counts["bids with time showing"] += len(player.in_time)
            counts["moves explained as not counted"] += len(player.not_counted)
        counts["bids in the last instant"] = len(self._storm.last_instant_bids)
        counts[f"{self._edition} {'duels' if game.duel else 'games'}"] += 1
        return counts + Counter(moves=game.moves)

    def _check_player(self, player, events, made):
        truth = rules.seen_by(player.seat, events)
        for memory in (*player.memories, player.events):
            assert memory == truth[: len(memory)], "a move that a player saw is lost, or told twice"
        # A host killed after the very end has nothing to resume for whoever was cut off just then.
        assert player.events == truth or self._host_done, "a player was not told everything"
        own = {answer: times for (seat, answer), times in made.items() if seat == player.seat}
        assert set(own.values()) == {1}, "a move was counted twice"
        if not (self._patient or self._pace.timed):
            # With no clock, the table passes for a player whom it has stopped waiting for.
            own = {a: n for a, n in own.items() if a in player.decided or a[1] != Pass()}
        assert own.keys() <= player.decided.keys(), "a move was made that is not the one pressed"
        self._check_explanations(player, own)
        if player.hello.bot:
            assert not (player.program.done.done() and player.program.done.exception())
        else:
            # A bid or a pass can fairly lose the race to another bid.
            lost = [
                a for a in player.decided.keys() - own if not isinstance(a[1], Bid | Pass | Claim)
            ]
            assert not lost, f"moves were lost: {lost}"

    def _check_explanations(self, player, own):
        """Each press either counted or was explained, and no bid in time was too late."""
        if not player.record:
            return
        explained = Counter(each.move for each in player.not_counted)
        lost, repeated = Counter(), Counter()
        for answer, presses in player.decided.items():
            lost[answer[1]] += answer not in own and answer[2] != NAMED
            repeated[answer[1]] += presses - (answer[2] != NAMED)
        assert not player.unanswered, f"moves were never answered: {player.unanswered}"
        assert lost <= explained, f"moves were lost without a word: {lost - explained}"
        assert explained <= lost + repeated, (
            f"moves that counted were called lost: {explained - lost}"
        )
        if self._patient:
            # By the record: a bid that is missing from it must have been matched by another.
            late = [a for a in player.in_time - own.keys() if a[1].amount > self._prices[a[0]]]
            # The hammer does not wait for the leader's lost connection, or that of one who passed.
            cheated = [a for a in late if player.seat in self._contenders[a[0]]]
            assert not cheated, f"bids pressed in time did not count: {cheated}"
            self._counts["bids lost by the leader, or after a pass"] += len(late)


async def play_games(seeds, folder, at_once=4, *, disks=False, report=lambda *_: None):
    """The faults that struck, and what went wrong under which seed."""
    waiting, hits, failures = list(seeds), Counter(), {}

    async def work():
        async with Nursery() as nursery:
            while waiting:
                seed = waiting.pop(0)
                try:
                    hits.update(await Game(seed, folder / str(seed), nursery, disks=disks).play())
                except Exception as error:
                    failures[seed] = error
                report(seed, failures.get(seed))

    await asyncio.gather(*(work() for _ in range(min(at_once, len(waiting)))))
    return hits, failures


def missed(hits):
    return [(phase, fault) for phase in PHASES for fault in FAULTS if not hits[phase, fault]]
