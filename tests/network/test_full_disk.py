"""On a real disk that fills up, `kuhhandel host` says what is saved and where."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from kuhhandel.bots import Normal
from kuhhandel.protocol.news import Hold, Notice
from kuhhandel.protocol.requests import PlayUnsaved
from tests.support.bot_games import StopsAt
from tests.support.network.kit import free_port, soon
from tests.support.network.processes import KUHHANDEL

OWN_MOUNTS = ("unshare", "--map-root-user", "--mount")
MOUNT = "mount -t tmpfs -o size=128k none"


class Evening:
    """A host whose home is a small disk, and a game that has stopped at its sixtieth move."""

    async def begin(self, net, folder, *, room_elsewhere):
        (disk := folder / "disk").mkdir()
        (spare := folder / "spare").mkdir()
        try:
            subprocess.run((*OWN_MOUNTS, *MOUNT.split(), disk), capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("needs a mount namespace of its own")
        other = spare if room_elsewhere else disk
        script = f'{MOUNT} "$1" && cd "$2" && export KUHHANDEL_HOME="$1" TMPDIR="$2" && shift 2'
        program = (*OWN_MOUNTS, "sh", "-c", f'{script} && exec "$@"', "sh", disk, other, *KUHHANDEL)
        options = ("--port", free_port(), "--bots", 2, "--seats", 3, "--pace", "instant", "--once")
        self.host = await net.start("host", *options, program=program)
        self.anna = anna = net.visit(await self.host.port())
        self.player = StopsAt(anna, Normal, Random(1))
        await soon(anna.until(lambda: anna.view and anna.view.prompt_id >= self.player.limit))
        # Held open, this keeps the disk in sight after the host has gone.
        self._disk = net.keep(Folder(f"/proc/{self.host.pid}/root{disk}"))
        return self

    @property
    def disk(self):
        return self._disk.path

    def fill_the_disk_and_play_to(self, move):
        with suppress(OSError):
            (self.disk / "film").write_bytes(bytes(200_000))
        self.player.limit = move
        self.player._speak()

    async def play_unsaved_once_held(self):
        await soon(self.anna.until(lambda: self.anna.table.hold == Hold.NO_ROOM))
        await self.host.says("The game waits until there is room")
        self.anna.send(PlayUnsaved())


class Folder:
    def __init__(self, path):
        self._descriptor = os.open(path, os.O_RDONLY)
        self.path = Path(f"/proc/self/fd/{self._descriptor}")

    def close(self):
        os.close(self._descriptor)


async def test_a_finished_game_is_saved_elsewhere_and_cannot_be_reopened(net, tmp_path):
    evening = await Evening().begin(net, tmp_path, room_elsewhere=True)
    evening.fill_the_disk_and_play_to(10**6)

    copy = Path((await evening.host.says(r"Its record is in (.*): move it"))[1])
    assert (await evening.host.status(), evening.host.errors) == (0, "")
    assert copy.read_text(encoding="utf-8") == evening.anna.record_text
    assert "The record:" not in evening.host.output
    assert list(evening.disk.glob("tables/*")) == []


async def test_a_host_whose_record_is_nowhere_says_so_and_fails(net, tmp_path):
    evening = await Evening().begin(net, tmp_path, room_elsewhere=False)
    evening.fill_the_disk_and_play_to(10**6)
    await evening.play_unsaved_once_held()

    assert await evening.host.status() == 1
    assert "No other place had room for its record." in evening.host.lines
    assert evening.host.errors == "The record of a game is lost: no disk would take it.\n"
    assert list(evening.disk.glob("tables/*")) == []


async def test_a_game_played_unsaved_says_what_is_saved_and_how_far_it_goes_back(
    net, tmp_path, home
):
    evening = await Evening().begin(net, tmp_path, room_elsewhere=False)
    anna = evening.anna
    evening.fill_the_disk_and_play_to(200)
    await evening.play_unsaved_once_held()
    await soon(
        anna.until(lambda: anna.view.prompt_id >= 200 and anna.view.seat in anna.view.awaited)
    )
    evening.host.signal(signal.SIGHUP)

    saved, moves = map(int, (await evening.host.says(r"Only (\d+) of (\d+) moves")).groups())
    assert await evening.host.status() == 1
    assert "The game is saved" not in evening.host.output
    shutil.copytree(evening.disk, home, dirs_exist_ok=True)
    again = await net.start("host", "--resume")
    await again.says(f"The game has gone back by {moves - saved} moves")
    await soon(anna.until(lambda: any(isinstance(t, Notice) and t.moves for t in anna.told)))
