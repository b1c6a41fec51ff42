"""Past games and `kuhhandel history` with 1,000 and 10,000 games."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from statistics import mean

from kuhhandel.arena import Bout
from kuhhandel.bots import Normal
from kuhhandel_client.storage import Storage

SIZES = (1000, 10_000)
# So many are played, and then kept again under other names and dates.
DIFFERENT_GAMES = 300
RUNS = 3
FAMILY = ["Ann", "Boris", "Cleo", "Dmitri", "Eva", "Fritz", "Greta"]
YEAR = datetime.now().year


@cache
def played(number: int) -> tuple[int, bytes]:
    """How many played, and their moves."""
    seats = 3 + number % 3
    bout = Bout([Normal] * seats, FAMILY[:seats], deck=str(number), luck=str(number))
    bout.play()
    return seats, bout.record().split(b"\n", 1)[1]


def write_games(folder: Path, count: int) -> None:
    """All of this year and among people, so that every one has to be rated."""
    folder.mkdir()
    for number in range(count):
        seats, moves = played(number % DIFFERENT_GAMES)
        date = datetime(YEAR, 1, 1, tzinfo=UTC) + timedelta(days=360 * number / count)
        players = (FAMILY * 2)[number % len(FAMILY) :][:seats]
        header = {"kuhhandel": 1, "players": players, "first": 0}
        header |= {"id": f"{number:032x}", "date": date.isoformat()}
        file = folder / f"{date.date()}-{header['id']}.jsonl"
        file.write_bytes(json.dumps(header).encode() + b"\n" + moves)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def decode(files: list[Path]) -> None:
    for file in files:
        for line in file.read_text().splitlines():
            json.loads(line)


def python(*arguments: str) -> bytes:
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout


async def open_screen(home: Path) -> tuple[float, float]:
    """Seconds from the key press until games are on the screen, and until all are counted."""
    from kuhhandel_client.ui.app import Kuhhandel

    app = Kuhhandel(Storage(home), opening=lambda _app: None)
    async with app.run_test(size=(80, 24)):
        start = time.perf_counter()
        from kuhhandel_client.play.home.past_games import PastGamesPage

        app.visitor.open(page := PastGamesPage(app.visitor))
        while not any(f"{YEAR}-" in row.text for row in app.screen._compositor.render_strips()):
            await asyncio.sleep(0.01)
        listed = time.perf_counter() - start
        await page.reading
        assert len(page.past.games) == len(list((home / "games").iterdir()))
        return listed, time.perf_counter() - start


def measure(home: Path, count: int) -> None:
    os.environ["KUHHANDEL_HOME"] = str(home)
    write_games(home / "games", count)
    files = list((home / "games").iterdir())
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    print(f"{count} games, {lines} lines; seconds, and with an index the mean of {RUNS} runs")
    times: dict[str, list[float]] = {}

    def note(what: str, seconds: float) -> None:
        times.setdefault(what, []).append(seconds)

    def command(look: str) -> None:
        note(f"history, {look}", timed(lambda: python("-m", "kuhhandel_client", "history")))

    def screen(look: str) -> None:
        # In a process of its own, with nothing imported or decoded yet.
        listed, counted = json.loads(python(__file__, str(home)))
        note(f"Past games, {look}: games on the screen", listed)
        note(f"Past games, {look}: all counted", counted)

    note("baseline: read the files", timed(lambda: [file.read_bytes() for file in files]))
    note("baseline: and json.loads each line", timed(lambda: decode(files)))
    command("first")
    if count == min(SIZES):
        (home / "history.index").unlink()
        screen("first")
    for _run in range(RUNS):
        command("again")
        screen("again")
    for what, seconds in times.items():
        print(f"{what:45}{mean(seconds):6.2f}")


def main() -> None:
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), count)


if __name__ == "__main__":
    print(json.dumps(asyncio.run(open_screen(Path(sys.argv[1])))))
