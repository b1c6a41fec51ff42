"""Play the real program against bots, and keep a stretch of it as the README's pictures.

    python scripts/record_demo.py

Needs a Unix terminal and the DejaVu Sans Mono font.
"""

import os
import re
import select
import subprocess
import sys
import tempfile
import termios
import time
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
COLUMNS, ROWS, WIDTH, HEIGHT = 80, 24, 10, 20
# The film starts this deep into the deck, when there are herds to look at.
CARDS_LEFT = 19
SECONDS = 36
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


def photograph(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT))
    for y in range(ROWS):
        for x in range(COLUMNS):
            char = screen.buffer[y][x]
            colours = ["black" if c == "default" else f"#{c}" for c in (char.fg, char.bg)]
            ink, paper = colours[::-1] if char.reverse else colours
            image.paste(cell(char.data, ink, paper, char.bold), (x * WIDTH, y * HEIGHT))
    return image


def next_key(shown: str, *, filming: bool) -> str:
    """What a simple soul would press."""
    cash = int(found[1]) if (found := re.search(r"Your money: (\d+)", shown)) else 0
    if bid := re.search(r"space +Bid (\d+)", shown):
        return " " if int(bid[1]) <= cash * (0.7 if filming else 0.3) else "p"
    if "Your turn!" in shown:
        return "c" if filming and "win an animal" in shown else "a"
    if "Nothing yet" in shown and "Ready" in shown and cash:
        return "\x1b[A"
    for words, key in (("Enter ", "\r"), ("Counter…", "c"), ("s  Sell", "s")):
        if words in shown:
            return key
    return ""


class Game:
    def __init__(self, home: str) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self.screen)
        self._pty, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
        Path(home, "settings.json").write_text('{"tips": false}')
        options = ["--bots", "3", "--pace", "instant", "--name", "Ann", "--lang", "en"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "kuhhandel_client", "solo", *options],
            env=os.environ | {"KUHHANDEL_HOME": home, "COLORTERM": "truecolor"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )

    @property
    def shown(self) -> str:
        return "\n".join(self.screen.display)

    def watch(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while select.select([self._pty], [], [], max(0.005, until - time.monotonic()))[0]:
            self._stream.feed(os.read(self._pty, 65536))

    def press(self, key: str) -> None:
        os.write(self._pty, key.encode())


def film(game: Game) -> None:
    while not (deck := re.search(r"Deck (\d+)", game.shown)) or int(deck[1]) > CARDS_LEFT:
        game.press(next_key(game.shown, filming=False))
        game.watch(0.75)
    for key in ("m", "c", "c", "c", "c", "\x1b"):  # From the instant pace round to the fast one.
        game.press(key)
        game.watch(0.3)
    frames, times, still = [], [], None
    began = pressed = time.monotonic()
    while (now := time.monotonic()) < began + SECONDS:
        frames.append(photograph(game.screen))
        times.append(now)
        if "Will you go higher?" in game.shown and "Going" not in game.shown:
            still = frames[-1]
        if now > pressed + 1.3:
            game.press(next_key(game.shown, filming=True))
            pressed = now
        game.watch(FRAME)
    if still is None:
        sys.exit("That stretch had no bidding to show. Try again.")
    PICTURES.mkdir(exist_ok=True)
    still.save(PICTURES / "table.png", optimize=True)
    lengths = [1000 * (end - start) for start, end in zip(times, [*times[1:], now], strict=True)]
    # With one palette for all, a frame stores only what changed.
    samples = frames[:: len(frames) // 24]
    strip = Image.new("RGB", (still.width, still.height * len(samples)))
    for n, sample in enumerate(samples):
        strip.paste(sample, (0, n * still.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(PICTURES / "play.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        running = Game(folder)
        try:
            film(running)
        finally:
            running.process.kill()
            running.process.wait()
