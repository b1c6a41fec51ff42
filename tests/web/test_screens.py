"""How the page draws what it is sent.

With KUHHANDEL_SCREENSHOTS set to a folder, every screen is checked and photographed on every
device in each language. That takes about seven minutes; `-k phone-de` is one part of it.
"""

import os
from collections.abc import Mapping
from enum import Enum
from itertools import product
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import pytest

from kuhhandel_client import i18n
from scripts.view_types import page_views, sent_as
from tests.support.browser.kit import AXE, LAPTOP, PHONE, TELEVISION
from tests.support.browser.stage import SITUATIONS, Stage
from tests.support.screens.fingers import fingers  # noqa: F401

DEVICES = {
    "phone": PHONE,
    "sideways": PHONE | {"viewport": {"width": 640, "height": 360}},
    "tablet": PHONE | {"viewport": {"width": 768, "height": 1024}},
    "laptop": LAPTOP,
    "television": TELEVISION,
}
# The most crowded screens, in the languages with the longest words.
SOME = {
    ("phone", "de", "dark"): "first_bid offering six_with_open_money lobby result review",
    ("phone", "ru", "light"): "next_game_begun accepted",
    ("sideways", "ru", "light"): "picking_a_trade six_with_open_money six_get_donkey_money",
    ("television", "en", "dark"): "tv_lobby bidding six_and_closed",
}
# A television presses nothing, and sees one auction the same whoever is bidding.
ON_TELEVISION = """passcode tv_lobby choosing waiting first_bid bidding a_bot_passes_first
    six_with_open_money donkey selling paying caught_short quartet no_bids under_the_palm accepted
    tie palms counting bluff_called held_tie watching_a_trade hand_laid_out six_get_donkey_money
    fanfare untimed away paused gathering result six_scores between_games six_and_closed crowded
    stalled"""
PARTS = {"some": SOME}
if os.environ.get("KUHHANDEL_SCREENSHOTS"):
    PARTS = {
        f"{device}-{language}": {
            (device, language, "light" if language == "ru" else "dark"): (
                ON_TELEVISION if device == "television" else " ".join(SITUATIONS)
            )
        }
        for device, language in product(DEVICES, i18n.LANGUAGES)
    }

# What the page has no use for, and why.
NOT_DRAWN = {
    "Clock.seconds": "the page counts them itself",
    "HerdColumn.initial": "it is for columns too narrow for a name",
    "HerdsView.total_label": "a score and its working share one cell",
    "LogEntry.number": "it tells the announcer what is new",
    "Stop.at": "the marks are too close for a finger, and the highlights lead to the same places",
}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("part", PARTS)
async def test_every_screen_fits_and_has_no_barrier_to_a_screen_reader(evening, monkeypatch, part):
    stage, faults = await Stage(evening, monkeypatch).open(), []
    for (device, language, theme), names in PARTS[part].items():
        path, seat = ("/tv", {"seat": None}) if device == "television" else ("/", {})
        # Axe is slow, and finds the same in every language.
        with_axe = AXE.exists() and part in ("some", "phone-en", "phone-ru", "television-en")
        async with stage.device(DEVICES[device], path, language=language, theme=theme) as page:
            for name in names.split():
                await stage.show(name, **seat)
                await page.photograph(f"{device}-{language}-{name}")
                found = await page.faults() + (await page.barriers() if with_axe else [])
                faults += [(device, language, name, each) for each in found + page.errors]
    assert not faults, "\n".join(map(str, faults))
    if not AXE.exists():
        pytest.skip("The layout is right, but axe-core is not installed: run .ci/web/check")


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
  for (const view of views) drawView({ id: 0, kind: view.$kind, view: watched(view) });
  return [...all].filter((name) => !read.has(name)).sort();
}"""


async def test_the_page_draws_every_kind_of_view_and_every_field(evening):
    await evening.host()
    guest = await evening.visit(await (await evening.chromium()).new_context())
    views = [sample(view, flag) for view in page_views() for flag in (0, 1)]
    assert await guest.page.evaluate(_UNREAD, views) == sorted(NOT_DRAWN)
