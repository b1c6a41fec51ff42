"""How the page draws what it is sent.

With KUHHANDEL_SCREENSHOTS set to a folder, each screen that is checked is photographed as well.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import pytest

from scripts.view_types import page_views, sent_as
from tests.support.browser.kit import AXE, PHONE
from tests.support.browser.stage import ON_TELEVISION, SITUATIONS, prepared
from tests.support.screens.fingers import fingers  # noqa: F401

# The question, the money and the choices are in view in these. A browser's own bars leave this much
# of the smallest phones.
PHONES = (320, 480), (375, 553), (480, 320)
# Here everything can at least be reached: 375×553 at 150% zoom, and text half as large again.
ZOOMED, LARGE_TEXT = (250, 369), (375, 553, 24)
OTHER_SIZES = (667, 331), (768, 1024), (1366, 650), ZOOMED, LARGE_TEXT
# These are checked in the other sizes too.
CROWDED = """offering seven_trades more_choices open_money bluff_called table_menu lobby_talk result
    review charts_and_next_game"""
LANGUAGES = {"de": "dark", "ru": "light"}

# What the page has no use for, and why.
NOT_DRAWN = {
    "Clock.seconds": "the page counts them itself",
    "HerdColumn.initial": "it is for columns too narrow for a name",
    "HerdColumn.multiplier": "the working shows it",
    "LogEntry.number": "it tells the announcer what is new",
    "Stop.at": "the marks are too close for a finger, and the highlights lead to the same places",
}


_FAULTS_OF_EACH = """([names, roomy]) => names.flatMap((name) => {
  layout.show(screens[name]);
  return layout.faults(roomy).map((fault) => `${name}: ${fault}`);
})"""


@pytest.fixture
def phones_font():
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", "Roboto"])):
        pytest.skip("The font Roboto is not installed, and a wider one needs more room")


async def faults_at(guest, size, screens, *, roomy=True):
    page, (width, height, *text) = guest.page, size
    await page.set_viewport_size({"width": width, "height": height})
    if not await page.evaluate("'screens' in window"):
        await guest.show(next(iter(screens.values())))
        await page.evaluate("(all) => { window.screens = JSON.parse(all); }", json.dumps(screens))
    font = f"{text[0]}px" if text else ""
    await page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", font)
    if os.environ.get("KUHHANDEL_SCREENSHOTS"):
        for name, screen in screens.items():
            await guest.show(screen)
            await guest.photograph(f"{width}x{height}{font}-{name}")
    else:
        # What is in the pictures takes time, and makes no difference to the layout.
        await page.evaluate("document.querySelector('svg.unseen').replaceChildren()")
    found = await page.evaluate(_FAULTS_OF_EACH, [list(screens), roomy])
    return [f"{size} {fault}" for fault in found]


@pytest.mark.timeout(300)
@pytest.mark.usefixtures("phones_font")
@pytest.mark.parametrize("which", ["crowded", pytest.param("all", marks=pytest.mark.long)])
async def test_nothing_is_covered_or_out_of_reach_on_a_screen_of_six_players(
    evening, browser, which
):
    await evening.host()
    if which == "all":
        screens, others = await prepared(evening, SITUATIONS, LANGUAGES), ()
    else:
        screens, others = await prepared(evening, CROWDED.split(), {"ru": "light"}), OTHER_SIZES
    guest = await evening.visit(await browser.new_context(**PHONE))
    faults = []
    for size in *PHONES, *(OTHER_SIZES if os.environ.get("KUHHANDEL_SCREENSHOTS") else others):
        faults += await faults_at(guest, size, screens, roomy=size not in (ZOOMED, LARGE_TEXT))
    assert not faults + guest.errors, "\n".join(faults + guest.errors)


@pytest.mark.usefixtures("phones_font")
async def test_every_screen_fits_a_television_which_nobody_scrolls(evening, browser):
    await evening.host()
    screens = await prepared(evening, ON_TELEVISION.split(), {"ru": "dark"}, television=True)
    context = await browser.new_context()
    television = await evening.visit(context, f"{evening.link}/TV/")
    await television.sees("Scan to play")
    # Many televisions give a page this size, and all else grows in proportion.
    faults = await faults_at(television, (960, 540), screens)
    assert not faults + television.errors, "\n".join(faults + television.errors)
    for name in "ru-result", "ru-closed":
        await television.show(screens[name])
        assert (await television.page.locator(".scores").bounding_box())["height"] > 540 * 0.65


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run .ci/web/check")
async def test_no_screen_has_a_barrier_to_a_screen_reader(evening, browser):
    await evening.host()
    screens = await prepared(evening, ["first_bid", "lobby_talk"], {"de": "dark"})
    screens |= await prepared(evening, ["paying_unseen", "review"], {"ru": "light"})
    guest = await evening.visit(await browser.new_context(**PHONE))
    barriers = []
    for name, screen in screens.items():
        await guest.show(screen)
        barriers += [(name, each) for each in await guest.barriers()]
    assert barriers == []


def sample(kind, flag):
    """A value of this type as the page gets it, with no empty list and strings `flag` long."""
    kind = sent_as(kind)
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return sample(next(each for each in parts if each is not NoneType), flag)
    if origin is tuple and parts[-1] is not ...:
        return [sample(each, flag) for each in parts]
    if origin:
        return (
            {"0": sample(parts[1], flag)}
            if issubclass(origin, Mapping)
            else [sample(parts[0], flag)]
        )
    if issubclass(kind, Enum):
        return next(iter(kind)).value
    if hasattr(kind, "_fields"):
        fields = {name: sample(each, flag) for name, each in get_type_hints(kind).items()}
        return fields | {"$kind": kind.__name__}
    return {bool: True, int: 2 * flag, float: 0.5, str: "x" * flag}[kind]


_UNREAD = """async (views) => {
  const { drawView } = await import("/draw/catalogue.js");
  const [all, read] = [new Set(), new Set()];
  const watched = (value) => {
    if (typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(watched);
    const { $kind, ...fields } = value;
    for (const name in fields) {
      fields[name] = watched(fields[name]);
      if ($kind) all.add(`${$kind}.${name}`);
    }
    const get = (_, name) => (read.add(`${$kind}.${String(name)}`), fields[name]);
    return new Proxy(fields, { get });
  };
  const { state } = await import("/state.js");
  for (state.peeking of [false, true]) {
    state.television = state.peeking;
    for (const view of views) drawView({ id: 0, kind: view.$kind, view: watched(view) });
  }
  return [...all].filter((name) => !read.has(name)).sort();
}"""


async def test_the_page_draws_every_kind_of_view_and_every_field(evening, browser):
    await evening.host()
    guest = await evening.visit(await browser.new_context())
    views = [sample(view, flag) for view in page_views() for flag in (0, 1)]
    assert await guest.page.evaluate(_UNREAD, views) == sorted(NOT_DRAWN)
