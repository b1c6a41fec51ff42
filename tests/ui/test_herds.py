"""The herds, as a grid and as a farmyard."""

import math
import re
from contextlib import asynccontextmanager
from itertools import combinations, product

import pytest
from msgspec.structs import replace
from rich.color import Color as RichColor
from rich.color import ColorSystem
from textual.color import Color, rgb_to_lab
from textual.geometry import Region, Size

from kuhhandel.protocol.news import MemberKind, Profile
from kuhhandel.rules import MOST_PLAYERS, SHORT_DECK, Animal, Auction, Bid, Pass, Variant, view_for
from kuhhandel_client import i18n
from kuhhandel_client.play.table.herds import herds_view
from kuhhandel_client.ui import themes
from kuhhandel_client.ui.ink import Ink
from kuhhandel_client.ui.widgets.table.farmyard import farmyard
from kuhhandel_client.ui.widgets.table.herd_grid import grid
from kuhhandel_client.ui.widgets.table.herds import Herds
from tests.support.languages import ON_SCREEN
from tests.support.screens.situations import staged
from tests.support.screens.terminal_puppets import LONG_NAMES, RICH, position, seated

NAMES = (*LONG_NAMES, "Großmutter Wilhelmin")
HERDS = (
    {"horse": 2, "sheep": 3, "rooster": 2},
    {"cow": 4, "pig": 4, "rooster": 2},
    {"horse": 1, "goose": 1},
    {"goat": 4, "cat": 4, "goose": 1},
    {"donkey": 1},
    {"dog": 4, "donkey": 2},
)
HANDS = (RICH, (*RICH, 500), (0, 10, 10, 50), (), RICH, (100, 200))
EVERYTHING = Variant(open_money=True, head_start=(2, 4))


@asynccontextmanager
async def six(home, variant=EVERYTHING, *, turn=1, herds=HERDS, **options):
    """The second and the fifth are bots."""
    game = replace(position(6, turn, herds, HANDS), variant=variant)
    players = tuple(
        Profile(n, name, MemberKind.BOT, "hard") if n in (1, 4) else Profile(n, name)
        for n, name in enumerate(NAMES)
    )
    async with seated(home, game, NAMES, table={"players": players}, **options) as at:
        yield at


def herds_text(me):
    return "\n".join(line.plain for line in me.app.screen.query_one(Herds).lines)


@pytest.mark.parametrize("language", ON_SCREEN)
async def test_six_long_names_their_money_and_their_marks_fit_80_by_24(home, snapshot, language):
    i18n.speak(language)
    async with six(home, turn=0) as (me, _):
        await me.press("c")
        assert me.overflowing() == []
        assert me.text == snapshot


async def test_a_poor_font_still_marks_bots_and_shows_a_spectator_all_money(home):
    async with six(home, seat=None, settings={"ascii": True}) as (me, table):
        top, *_, bottom = me.text.splitlines()[1:15]
        assert top.count("bot") == 2
        assert bottom.replace("-", " ").split()[1:8] == [
            "Money",
            "930",
            "1430",
            "70",
            "0",
            "930",
            "300",
        ]
        await me.press("%")
        assert "began with 100 more" in me.text
        assert "50+2x10+0" in me.text
        await table.play(1, Auction(Animal.DONKEY))
        assert "500+50+2x10+0" in me.text


async def test_a_short_game_lists_only_its_animals_and_keeps_money_secret(home):
    herds = ({"cow": 4, "pig": 4}, {"dog": 1})
    async with six(home, Variant(SHORT_DECK), herds=herds) as (me, _):
        shown = herds_text(me)
        assert [a for a in Animal if a.title() in shown] == list(SHORT_DECK)
        assert shown.count("2900") == 1
        assert "Money" not in shown
        assert "% " not in me.text


@pytest.mark.parametrize("size", [(80, 24), (140, 42)], ids=str)
async def test_a_bid_neither_lays_out_nor_repaints_the_herds(home, monkeypatch, size):
    async with six(home, size=size) as (_, table):
        await table.play(1, Auction(Animal.SHEEP))
        work = []
        for method in ("lay_out", "render_line"):
            real = getattr(Herds, method)
            monkeypatch.setattr(Herds, method, lambda *a, f=real: (work.append(f), f(*a))[1])
        for seat, move in ((2, Bid(10)), (0, Bid(50)), (3, Pass()), (2, Pass())):
            await table.play(seat, move)
        assert work == []
        await table.change_player(2, away=True)
        assert work


@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
@pytest.mark.parametrize("theme", [themes.DARK, themes.LIGHT], ids=lambda theme: theme.name)
def test_six_colours_are_told_apart_from_each_other_and_from_plain_text(theme, system):
    if system is ColorSystem.EIGHT_BIT:
        theme = themes.in_256_colours(theme)
    seats = [theme.variables[f"seat-{seat}"] for seat in range(MOST_PLAYERS)]
    shown = [
        rgb_to_lab(Color(*RichColor.parse(each).downgrade(system).get_truecolor()))
        for each in (*seats, theme.foreground, theme.background)
    ]
    assert min(math.dist(*pair) for pair in combinations(shown, 2)) > 30


def herds_of(herds, players, seat=0):
    game = replace(position(players, 0, herds, HANDS[:players]), variant=Variant(open_money=True))
    profiles = [Profile(n, name, MemberKind.BOT, "hard") for n, name in enumerate(NAMES[:players])]
    return herds_view(view_for(game, seat), profiles, animal=None)


@pytest.mark.parametrize("ink", [Ink.COLOUR, Ink.ASCII])
@pytest.mark.parametrize("width", [72, 146])
def test_a_pen_shows_its_score_once(ink, width):
    view = herds_of(HERDS[:3], 3)
    shown = "\n".join(line.plain for line in farmyard(view, Size(width, 36), ink).lines)
    large = ink is not Ink.ASCII and "★★ ×2" in shown
    assert shown.count("2900") + large == 1


def test_the_grid_has_one_row_of_scores_with_their_working():
    lines = [line.plain for line in grid(herds_of(HERDS[:3], 3), Size(76, 14)).lines]
    assert lines[-2].split()[1:-1] == ["Score", "0", "1450×2=2900", "0"]
    assert "Rooster" in lines[-3]


@pytest.mark.parametrize("ink", Ink)
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_even_a_herd_of_every_animal_stays_inside_its_pen(players, ink):
    i18n.speak("ru")
    greedy = [{animal.value: 1 + n % 4 for n, animal in enumerate(Animal)}]
    for herds, size in product(([], HERDS[:players], greedy), [(72, 36), (86, 37), (146, 49)]):
        view = herds_of(herds, players, seat=None)
        lines, places = farmyard(view, Size(*size), ink)
        assert [line.cell_length for line in lines] == [size[0]] * size[1]
        assert places.keys() == {(s, a) for s, herd in enumerate(herds) for a in herd}
        assert not any(one.overlaps(other) for one, other in combinations(places.values(), 2))
        assert all(Region(1, 0, size[0] - 1, size[1]).contains_region(r) for r in places.values())


@pytest.mark.parametrize("size", [(80, 24), (140, 42)], ids=str)
async def test_a_click_picks_a_trade_and_shows_what_each_side_would_be_left_with(home, size):
    async with six(home, turn=0, size=size) as (me, _):
        await me.press("c")
        assert "Lose: you 1, they 2" in me.text
        await me.click("●●)")
        assert re.search(r"\[(Rooster )?2→0]", herds_text(me))
        assert "2→4" in herds_text(me)
        assert "Win: you 4, they 0" in me.text
        assert me.overflowing() == []
        assert me.app.screen.query_one(Herds).size.height == (14 if size[1] == 24 else 36)


@pytest.mark.parametrize("size", [(116, 30), (126, 37)], ids=str)
async def test_a_tip_and_a_full_hand_fit_beside_the_smallest_farmyards(home, size):
    async with staged(home, "offering", "ru", size) as me:
        assert me.app.screen.query_one("#tip").size.height >= 3
        assert me.overflowing() == []


async def test_a_large_window_keeps_the_herds_in_view_beneath_a_moment(home):
    async with six(home, size=(140, 42)) as (me, table):
        farmyard_text = herds_text(me)
        await table.hold(1, Auction(Animal.DONKEY), 0.9)
        assert "Donkey money" in me.text
        assert all(animal.title() in me.text for animal in Animal)
        assert "2900" in me.text
        assert me.overflowing() == []
        await table.release()
        assert herds_text(me).count("▄") == farmyard_text.count("▄") > 0
