import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.color import Color as RichColor
from rich.color import ColorSystem
from textual.color import Color
from textual.content import Content

from kuhhandel.rules import Animal
from kuhhandel_client import art, colours
from kuhhandel_client.art import EXTRAS, NAMES, PEDIGREES, PORTRAITS
from kuhhandel_client.ui.ink import Ink
from kuhhandel_client.ui.pictures import card, monogram, paper, picture
from kuhhandel_client.web.files import files as served

both_sizes = pytest.mark.parametrize("large", [False, True])


def text(rows: tuple[Content, ...]) -> str:
    return "".join(row.plain for row in rows)


def test_every_file_is_listed() -> None:
    found = {file.name for file in files(art).iterdir() if file.name.endswith(".toml")}
    drawn = {*NAMES, *EXTRAS, *PORTRAITS, "pedigree"} - set(PEDIGREES)
    assert found == {f"{name}.toml" for name in drawn}


@pytest.mark.parametrize(("ink", "width"), [*((ink, 16) for ink in Ink), (Ink.MONO, 8)])
def test_portraits_fill_their_frame_and_differ_without_colour(ink: Ink, width: int) -> None:
    faces = [card(name, width, ink) for name in PORTRAITS]
    for rows in faces:
        assert [row.cell_length for row in rows] == [width] * (width // 2)
    assert len({text(rows) for rows in faces}) == len(PORTRAITS)


@both_sizes
@pytest.mark.parametrize("ink", Ink)
def test_pictures_fill_their_frame_and_differ_without_colour(ink: Ink, large: bool) -> None:
    width = 32 if large else 16
    pictures = [picture(name, large=large, ink=ink) for name in NAMES + EXTRAS]
    for rows in pictures:
        assert [row.cell_length for row in rows] == [width] * (width // 2)
    assert len({text(rows) for rows in pictures}) == len(NAMES + EXTRAS)


@both_sizes
def test_mono_is_unstyled_and_neither_empty_nor_solid(large: bool) -> None:
    for name in NAMES + EXTRAS:
        rows = picture(name, large=large, ink=Ink.MONO)
        assert not any(row.spans for row in rows), name
        assert 0.1 < text(rows).count(" ") / len(text(rows)) < 0.8, name


@both_sizes
def test_ascii_is_only_ascii(large: bool) -> None:
    for name in NAMES + EXTRAS:
        assert text(picture(name, large=large, ink=Ink.ASCII)).isascii(), name


@both_sizes
def test_colour_cells_show_the_grid_and_never_the_theme(large: bool) -> None:
    drawing = art.drawing("cat", large=large)
    shown = []
    for row in picture("cat", large=large):
        upper, lower = [], []
        for segment in row.render_segments():
            style = segment.style
            assert style
            for character in segment.text:
                upper.append(style.bgcolor)
                lower.append({"▄": style.color, " ": style.bgcolor}[character])
        shown += [upper, lower]
    assert shown == [
        [Color.parse(drawing.palette[p]).rich_color for p in row] for row in drawing.pixels
    ]


@pytest.mark.parametrize("width", [8, 12])
@pytest.mark.parametrize("ink", [Ink.COLOUR, Ink.MONO])
def test_animals_and_extras_have_small_cards_that_differ_without_colour(
    ink: Ink, width: int
) -> None:
    cards = [card(name, width, ink) for name in (*Animal, *EXTRAS)]
    for rows in cards:
        assert [row.cell_length for row in rows] == [width] * (width // 2)
    assert len({text(rows) for rows in cards}) == len(cards)


@pytest.mark.parametrize("width", [8, 12, 16, 32])
def test_a_pedigree_card_differs_from_its_animal_in_an_eighth_of_its_cells(width: int) -> None:
    for animal in Animal:
        for ink in (Ink.MONO, Ink.ASCII) if width >= 16 else (Ink.MONO,):
            plain, prized = (text(card(n, width, ink)) for n in (animal, f"pedigree_{animal}"))
            changed = sum(a != b for a, b in zip(plain, prized, strict=True))
            assert changed >= len(plain) / 8, (animal, ink)


@pytest.mark.parametrize("value", [50, 100, 200])
def test_a_money_card_has_the_colour_that_it_has_in_a_hand(value: int) -> None:
    assert paper(f"money_{value}") == colours.DARK[f"money-{value}"]


def test_the_page_carries_no_extra_picture_but_can_fetch_each() -> None:
    site = served()
    for name in (*EXTRAS, *(f"{name}-small" for name in EXTRAS)):
        assert f'<symbol id="{name}"'.encode() not in site["/"].body
        assert ElementTree.fromstring(site[f"/pictures/{name}.svg"].body).tag.endswith("}svg")


def test_an_initial_is_drawn_large_without_its_accent_or_else_written() -> None:
    drawn = [
        monogram(letter, Ink.COLOUR) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZБГДЖЗИЛПУФЦЧШЭЮЯ"
    ]
    assert len({text(rows) for rows in drawn}) == len(drawn)
    assert {row.cell_length for rows in drawn for row in rows} == {8}
    assert set("".join(map(text, drawn))) == set(" ▄▀█")
    assert monogram("Ä", Ink.COLOUR) == drawn[0]
    assert text(monogram("山", Ink.COLOUR)).strip() == "山"


def test_colours_survive_a_256_colour_terminal() -> None:
    for name in NAMES + EXTRAS + PORTRAITS:
        palette = {k: Color.parse(v) for k, v in art.drawing(name).palette.items()}
        for letter, colour in palette.items():
            shown = RichColor.parse(colour.hex).downgrade(ColorSystem.EIGHT_BIT).get_truecolor()
            drift = max(abs(a - b) for a, b in zip(shown, colour.rgb, strict=True))
            assert drift <= 20, (name, letter)


def test_pictures_have_backgrounds_of_their_own() -> None:
    names = (*NAMES, *PORTRAITS, "rat", "rosette", "money")
    assert len(set(map(paper, names))) == len(names)


@pytest.mark.parametrize("name", NAMES + EXTRAS + PORTRAITS)
def test_a_picture_is_square_and_keeps_to_its_palette(name: str) -> None:
    in_herds = name in (*Animal, *EXTRAS)
    widths = (8, 16) if name in PORTRAITS else (8, 12, 16, 32) if in_herds else (16, 32)
    for width in (*widths, *[8] * (name in ("hammer", "palm", "back"))):
        palette, _blank, pixels, lines = art.at_width(name, width)
        assert [len(row) for row in pixels] == [width] * width
        assert set("".join(pixels)) <= set(palette)
        if width >= 16:
            assert [len(row) for row in lines] == [width] * (width // 2)
            assert all(row.isascii() and row.isprintable() for row in lines)


def test_the_sheet_shows_every_picture() -> None:
    script = Path(__file__).parents[2] / "scripts" / "animal_sheet.py"
    sheet = subprocess.check_output([sys.executable, script, "--ink", "ascii"], text=True)
    assert all(sheet.split().count(name) == 2 for name in NAMES + EXTRAS)
