"""Photograph one auction in a terminal and in Chromium at a phone's size, for the README.

    python -m scripts.picture_phone

Needs what scripts/record_demo.py needs, and Chromium.
"""

import io
import os
import tempfile

from PIL import Image, ImageDraw

from kuhhandel.protocol.pace import Pace
from scripts.record_demo import PICTURES, Game, opening, photograph
from tests.support.browser.phones import chromium, phone, resumed
from tests.support.programs import laptop

PHONE, BEZEL, GAP, TITLE_BAR = (360, 700), 12, 28, 28
CASE = "#111111"


def side_by_side(terminal: Image.Image, screen: Image.Image) -> Image.Image:
    width, height = (side + 2 * BEZEL for side in screen.size)
    left = terminal.width + 2 * BEZEL + GAP
    picture = Image.new("RGBA", (left + width, height))
    pen, top = ImageDraw.Draw(picture), (height - terminal.height) // 2
    window = (0, top - TITLE_BAR, left - GAP, top + terminal.height + BEZEL)
    pen.rounded_rectangle(window, BEZEL, fill=CASE, outline="#555555")
    picture.paste(terminal, (BEZEL, top))
    pen.rounded_rectangle((left, 0, left + width - 1, height - 1), 28, fill=CASE, outline="#555555")
    glass = Image.new("L", screen.size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, *screen.size), 16, fill=255)
    picture.paste(screen, (left + BEZEL, BEZEL), glass)
    return picture


def main() -> None:
    with (
        resumed(opening(), ["Ann", "Boris"], ["Ann"], Pace.RELAXED) as (_host, link, port, _record),
        chromium() as browser,
    ):
        ann, boris = Game(laptop("Ann"), port), phone(browser, "Boris", PHONE)
        try:
            boris.goto(link)
            while "space" not in ann.shown:
                ann.watch(0.1)
            ann.watch(1)
            boris.get_by_role("button", name="Bid 10").tap()
            ann.watch(1)
            ann.press("j")
            boris.get_by_role("button", name="Bid 70").wait_for()
            ann.watch(2)
            terminal, screen = photograph(ann.cells), Image.open(io.BytesIO(boris.screenshot()))
        finally:
            ann.process.kill()
            ann.process.wait()
    side_by_side(terminal, screen).save(PICTURES / "phone.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            KUHHANDEL_HOME=home, KUHHANDEL_INTERFACE="127.0.0.1", KUHHANDEL_SOUND="off"
        )
        main()
