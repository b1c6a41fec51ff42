"""Play the real program from a prepared position, and keep it as the README's animation.

    python -m scripts.record_demo

A rival sells a card, and the next one challenges Ann with nothing but zeros. Needs a Unix terminal
and the DejaVu Sans Mono font.
"""

import asyncio
import os
import re
import select
import subprocess
import sys
import tempfile
import termios
import threading
import time
from functools import cache
from pathlib import Path
from random import Random

import pyte
from PIL import Image, ImageDraw, ImageFont

from kuhhandel import rules
from kuhhandel.bots import Normal
from kuhhandel.protocol.pace import Pace
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage import Storage
from tests.support import positions
from tests.support.programs import KUHHANDEL, Terminal, free_port

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
COLUMNS, ROWS, WIDTH, HEIGHT = 80, 24, 10, 20
SECONDS_BETWEEN_KEYS, SECONDS_AFTER_THE_BLUFF, MOST_SECONDS = 1.2, 4.2, 60
ANN, OTTO, BORIS = range(3)
FRAME = 0.08
# Blocks are drawn, not typeset: a font leaves seams between them.
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}


@cache
def cell(character: str, ink: str, paper: str, bold: bool) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    pen = ImageDraw.Draw(image)
    if character in BLOCKS:
        top, bottom = BLOCKS[character]
        pen.rectangle((0, top, WIDTH, bottom - 1), fill=ink)
    else:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 17)
        pen.text((0, 0), character, font=font, fill=ink)
    return image


def photograph(cells: list[list[pyte.screens.Char]]) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT))
    for y, row in enumerate(cells):
        for x, char in enumerate(row):
            colours = ["black" if c == "default" else f"#{c}" for c in (char.fg, char.bg)]
            ink, paper = colours[::-1] if char.reverse else colours
            image.paste(cell(char.data, ink, paper, char.bold), (x * WIDTH, y * HEIGHT))
    return image


def next_key(shown: str) -> str:
    """What a simple soul would press."""
    cash = int(found[1]) if (found := re.search(r"Your money: (\d+)", shown)) else 0
    if bid := re.search(r"space +Bid (\d+)", shown):
        return " " if int(bid[1]) <= min(cash, 70) else "p"
    if "Nothing yet" in shown:
        return "\x1b[A"
    return next((key for words, key in (("Enter ", "\r"), ("Counter…", "c")) if words in shown), "")


def opening() -> positions.Moves:
    """Otto has turned up a card, and Ann, who has a quartet, shares a pair with Boris."""
    moves = []
    for played, game in positions.play(3, lambda _: None):
        moves.append(played)
        pair = any(n == game.herds[BORIS].get(animal) == 2 for animal, n in game.herds[ANN].items())
        if (
            pair
            and game.scores[ANN]
            and isinstance(played.move, rules.Auction)
            and game.turn == OTTO
        ):
            return moves
    sys.exit("The prepared game has no such position.")


class Bluffer(Normal):
    def decide(self, view: rules.View) -> rules.Move:
        if isinstance(view.prompt, rules.MayBid):
            keen = not view.prompt.leading and view.prompt.least <= 50
            return rules.Bid(view.prompt.least + 10) if keen else rules.Pass()
        if not isinstance(view.prompt, rules.MayChoose):
            return super().decide(view)
        trades = (trade for trade in view.prompt.trades if trade.target == ANN)
        trade = max(trades, key=lambda each: (each.stake, rules.POINTS[each.animal]))
        return rules.Challenge(trade.target, trade.animal, (0,) * view.hand.count(0))


async def play_boris(folder: Path, port: int) -> None:
    route = FixedRoute(Endpoint("127.0.0.1", port))
    table = await route.connect()
    table.close()
    session = Session(route, Storage(folder).tickets.take(table.listing.id, "Boris").token, "Boris")
    BotPlayer(session, Bluffer, Random(1))
    await session.run()


class Game:
    def __init__(self, home: Path, port: int) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self.screen)
        self._pty, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
        Storage(home).preferences.change(name="Ann", tips=False)
        self.process = subprocess.Popen(
            [*KUHHANDEL, "join", f"127.0.0.1:{port}", "--lang", "en"],
            env=os.environ | {"KUHHANDEL_HOME": str(home), "COLORTERM": "truecolor"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )

    @property
    def shown(self) -> str:
        return "\n".join(self.screen.display)

    @property
    def cells(self) -> list[list[pyte.screens.Char]]:
        return [[self.screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)]

    def watch(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while select.select([self._pty], [], [], max(0.005, until - time.monotonic()))[0]:
            self._stream.feed(os.read(self._pty, 65536))

    def press(self, key: str) -> None:
        os.write(self._pty, key.encode())


def film(game: Game) -> None:
    while "space" not in game.shown:
        game.watch(FRAME)
    screens, times, pressed = [], [], time.monotonic()
    ends, called = pressed + MOST_SECONDS, False
    while (now := time.monotonic()) < ends:
        screens.append(game.cells)
        times.append(now)
        if "The bluff is called!" in game.shown and not called:
            ends, called = now + SECONDS_AFTER_THE_BLUFF, True
        if now > pressed + SECONDS_BETWEEN_KEYS and not called:
            game.press(next_key(game.shown))
            pressed = now
        game.watch(FRAME)
    if not called:
        sys.exit("No bluff was called this time. Try again.")
    frames = list(map(photograph, screens))
    width, height = frames[0].size
    PICTURES.mkdir(exist_ok=True)
    lengths = [1000 * (end - start) for start, end in zip(times, [*times[1:], now], strict=True)]
    # With one palette for all, a frame stores only what changed.
    samples = frames[:: len(frames) // 24]
    strip = Image.new("RGB", (width, height * len(samples)))
    for n, sample in enumerate(samples):
        strip.paste(sample, (0, n * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(PICTURES / "play.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


def main(folder: Path) -> None:
    os.environ["KUHHANDEL_INTERFACE"] = "127.0.0.1"
    os.environ["KUHHANDEL_SOUND"] = "off"
    port, (host, ann, boris) = free_port(), (folder / name for name in ("host", "Ann", "Boris"))
    host.mkdir()
    positions.save(opening(), host, [ann, boris], pace=Pace.NORMAL, port=port)
    with Terminal(*KUHHANDEL, "host", "--resume", "--name", "Kitchen table", folder=host) as table:
        table.wait_for("Hosting")
        threading.Thread(target=asyncio.run, args=[play_boris(boris, port)], daemon=True).start()
        game = Game(ann, port)
        try:
            film(game)
        finally:
            game.process.kill()
            game.process.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
