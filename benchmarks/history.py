"""Past games and `kuhhandel history` with 1,000 games."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean

from kuhhandel.arena import Bout
from kuhhandel.bots import Normal
from kuhhandel_client.storage import Storage

GAMES = 1000
RUNS = 2
FAMILY = ["Ann", "Boris", "Cleo", "Dmitri", "Eva", "Fritz", "Greta"]


def write_games(folder: Path) -> None:
    folder.mkdir()
    for number in range(GAMES):
        players = (FAMILY * 2)[number % len(FAMILY) :][: 3 + number % 3]
        bout = Bout([Normal] * len(players), players, deck=str(number), luck=str(number))
        bout.play()
        header, moves = bout.record().split(b"\n", 1)
        date = datetime(2024, 1, 1, 19, tzinfo=UTC) + timedelta(days=number)
        fields = json.loads(header) | {"id": f"{number:032x}", "date": date.isoformat()}
        file = folder / f"{date.date()}-{fields['id']}.jsonl"
        file.write_bytes(json.dumps(fields).encode() + b"\n" + moves)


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
        while not any("2026-" in row.text for row in app.screen._compositor.render_strips()):
            await asyncio.sleep(0.01)
        listed = time.perf_counter() - start
        await page.reading
        assert len(page.past.games) == GAMES
        return listed, time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        os.environ["KUHHANDEL_HOME"] = folder
        write_games(home / "games")
        files = list((home / "games").iterdir())
        lines = sum(file.read_bytes().count(b"\n") for file in files)
        print(f"{GAMES} games, {lines} lines; seconds, the mean of {RUNS} runs")
        times: dict[str, list[float]] = {}

        def note(what: str, seconds: float) -> None:
            times.setdefault(what, []).append(seconds)

        for _run in range(RUNS):
            note("baseline: read the files", timed(lambda: [f.read_bytes() for f in files]))
            note("baseline: and json.loads each line", timed(lambda: decode(files)))
            for look in ("first", "again"):
                if look == "first":
                    (home / "history.index").unlink(missing_ok=True)
                command = timed(lambda: python("-m", "kuhhandel_client", "history"))
                note(f"history, {look}", command)
            for look in ("first", "again"):
                if look == "first":
                    (home / "history.index").unlink()
                # In a process of its own, with nothing imported or decoded yet.
                listed, counted = json.loads(python(__file__, folder))
                note(f"Past games, {look}: games on the screen", listed)
                note(f"Past games, {look}: all counted", counted)
        for what, seconds in times.items():
            print(f"{what:45}{mean(seconds):6.2f}")


if __name__ == "__main__":
    print(json.dumps(asyncio.run(open_screen(Path(sys.argv[1])))))
