"""The catalogues, and the language that reaches a player. To mend: scripts/translations.py."""

import gettext
import os
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from string import Formatter

import click
import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir, extract_from_file
from rich.cells import cell_len
from textual.content import Content

from kuhhandel.rules import POINTS, Animal
from kuhhandel_client import i18n
from kuhhandel_client.cli import COMMANDS, main
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.storage import Storage
from kuhhandel_client.ui import paint
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import card_count
from scripts import translations
from scripts.translations import forms
from tests.support.languages import COMPLETE
from tests.support.network.kit import free_port
from tests.support.screens.laptop import laptop

translated = pytest.mark.parametrize("language", translations.TRANSLATED)

USAGE = {"en": "Usage:", "de": "Aufruf:", "ru": "Вызов:"}


@pytest.fixture(scope="module")
def wanted():
    return translations.extract()


def messages(language):
    return [message for message in translations.read(language) if message.id]


def fields(text):
    return {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}


def run(*arguments, **environment):
    """A process of its own, since a command's help is translated when it is imported."""
    return subprocess.run(
        [sys.executable, "-m", "kuhhandel_client", *map(str, arguments)],
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_every_catalogue_is_a_language_on_offer():
    assert {folder.name for folder in i18n.LOCALES.glob("*/")} == set(translations.TRANSLATED)


@translated
def test_the_catalogue_has_the_messages_of_the_code_and_no_others(language, wanted):
    assert {(forms(m.id), m.context) for m in messages(language)} == {
        (forms(text), context) for text, context in wanted
    }
    assert not translations.read(language).obsolete


@pytest.mark.parametrize("language", COMPLETE[1:])
def test_nothing_is_missing_or_fuzzy(language):
    assert [message.id for message in translations.missing(translations.read(language))] == []


@translated
def test_the_compiled_catalogue_is_fresh(language, wanted):
    fresh = translations.compiled(translations.updated(translations.read(language), wanted))
    shipped = translations.po_file(language).with_suffix(".mo").read_bytes()
    fresh, shipped = (gettext.GNUTranslations(BytesIO(each)) for each in (fresh, shipped))
    assert shipped._catalog | {"": ""} == fresh._catalog | {"": ""}
    assert [shipped.plural(n) for n in range(200)] == [fresh.plural(n) for n in range(200)]


@translated
def test_a_translation_has_the_fields_of_its_original(language):
    lacking = translations.missing(catalogue := translations.read(language))
    for message in (each for each in catalogue if each.id and each not in lacking):
        originals = forms(message.id)
        for index, text in enumerate(forms(message.string)):
            # Click fills that one with an English word, and our numbers are all whole.
            original = originals[min(index, len(originals) - 1)].replace("{number_type}", "")
            assert fields(text) == fields(original), text


@translated
def test_plurals_follow_the_rule_of_the_language(language):
    catalogue, standard = translations.read(language), Catalog(language)
    ours, theirs = gettext.c2py(catalogue.plural_expr), gettext.c2py(standard.plural_expr)
    assert [ours(n) for n in range(200)] == [theirs(n) for n in range(200)]
    for message in catalogue:
        if message.pluralizable:
            assert len(message.string) == standard.num_plurals, message.id


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("en", "0 cards, 1 card, 2 cards, 21 cards"),
        ("de", "0 Karten, 1 Karte, 2 Karten, 21 Karten"),
        ("fr", "0 carte, 1 carte, 2 cartes, 21 cartes"),
        ("ru", "0 карт, 1 карта, 2 карты, 5 карт, 11 карт, 12 карт, 21 карта, 24 карты"),
    ],
)
def test_cards_are_counted(language, counts):
    i18n.speak(language)
    assert ", ".join(card_count(int(n)) for n in re.findall(r"\d+", counts)) == counts


def test_no_line_breaks_at_a_no_break_space():
    lines = paint.wrap(Content("Qui dit mieux\xa0?"), 14)
    assert [line.plain for line in lines] == ["Qui dit", "mieux\xa0?"]


def test_an_update_keeps_what_fits_and_reports_the_rest():
    old = Catalog("ru")
    old.add("Kept", "Есть")
    old.add("Gone", "Нет")
    old.add("Unsure", "Может быть", flags=["fuzzy"])
    old.add(("Cow", "Cows"), ("Корова", "Коровы", ""))
    wanted = {("Kept", None), ("Kept", "new"), ("Unsure", None), (("Cow", "Cows"), None)}
    new = translations.updated(old, wanted)
    assert new["Kept"].string == "Есть"
    assert "Gone" not in new
    lacking = {(message.id, message.context) for message in translations.missing(new)}
    assert lacking == wanted - {("Kept", None)}


@pytest.fixture
def half_a_catalogue(monkeypatch, tmp_path):
    """Added as the manual says: one entry among the languages, and what the script saves."""
    monkeypatch.setitem(i18n.LANGUAGES, "pt_BR", "Português")
    for module in i18n, translations:
        monkeypatch.setattr(module, "LOCALES", tmp_path)
    cards = "{count} card", "{count} cards"
    wanted = {(text, None) for text in ("Your name", "Language", "OK", cards)}
    catalogue = translations.updated(translations.read("pt_BR"), wanted)
    catalogue["Your name"].string = "Seu nome"
    catalogue["OK"].string, catalogue["OK"].flags = "Talvez", {"fuzzy"}
    catalogue[cards[0]].string = "{count} carta", ""
    translations.save("pt_BR", catalogue)


@pytest.mark.usefixtures("half_a_catalogue")
@pytest.mark.parametrize("wish", ["pt_BR", "pt-br", "pt_BR.UTF-8", "pt", "pt_PT", "português"])
def test_a_code_with_a_country_is_found_and_kept(home, monkeypatch, wish):
    monkeypatch.setenv("LANGUAGE", wish)
    Storage(home).preferences.change(language=wish)
    assert (i18n.system_language(), Storage(home).preferences.now.language) == ("pt_BR", "pt_BR")


@pytest.mark.usefixtures("half_a_catalogue")
def test_half_a_catalogue_falls_back_to_english():
    i18n.speak("pt_BR")
    assert list(map(i18n._, ("Your name", "Language", "OK"))) == ["Seu nome", "Language", "OK"]
    assert [card_count(n) for n in (0, 1, 2)] == ["0 cards", "1 card", "2 cards"]
    assert not translations.is_kept_complete("pt_BR")
    assert {"de", "ru"} <= set(COMPLETE)


async def test_the_first_screen_offers_every_language_and_keeps_what_was_typed(home):
    async with laptop(Storage(home), OwnTables()) as me:
        await me.sees("What should the others call you?")
        assert [name for name in i18n.LANGUAGES.values() if name not in me.text] == []
        await me.press("U", "w", "e", "down")
        await me.sees("Dein Name")
        await me.click("Русский")
        await me.sees("Ваше имя")
        await me.press("enter", "n", "l", "enter")
        await me.sees("Hello, Uwe!")


def test_click_still_words_its_messages_as_we_expect():
    theirs = {text for _file, _line, text, *_ in extract_from_dir(Path(click.__file__).parent)}
    assert set(translations.CLICK) - theirs == set()


@pytest.mark.parametrize("language", COMPLETE[1:])
def test_the_longest_values_fit_a_status_line(language):
    i18n.speak(language)
    table = translations.ROOT / "client/kuhhandel_client/play/table"
    longest = {
        "name": "W" * 12,
        "animal": max((animals.some(animal, 2) for animal in Animal), key=cell_len),
        "cards": card_count(22),
        "count": "4",
    }
    decisions = list(table.glob("decisions/*.py"))
    assert decisions
    for file in [table / "status.py", *decisions]:
        for _line, original, *_ in extract_from_file("python", file):
            text = i18n.current().catalogue.gettext(original)
            line = text.format(**{name: longest.get(name, "4700") for name, *_ in fields(text)})
            assert cell_len(line) <= 78, line


@translated
def test_an_animal_and_its_points_fit_under_the_picture(language):
    i18n.speak(language)
    assert max(cell_len(f"{animals.name(each)} {POINTS[each]}") for each in Animal) <= 12


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "de_AT@euro"}, "de"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_MESSAGES": "de_CH.UTF-8"}, "de"),
        ({"LC_MESSAGES": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "uk:ru:en"}, "ru"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, environment, language):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, "")
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    assert i18n.system_language() == language


@pytest.mark.parametrize(
    ("setting", "option", "language"),
    [
        ("", (), "de"),
        ("ru", (), "ru"),
        ("ru", ("--lang", "en"), "en"),
        ("en", ("--lang=RU",), "ru"),
    ],
)
def test_the_option_beats_the_setting_which_beats_the_locale(home, setting, option, language):
    Storage(home).preferences.change(language=setting)
    assert run("history", *option, "--help", LANGUAGE="de").stdout.startswith(USAGE[language])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_a_language(command, capsys):
    assert main([command, "--help"]) == 0
    assert "--lang" in capsys.readouterr().out


def test_the_environment_is_left_as_it_was():
    i18n.speak("ru")
    with i18n.libraries_too():
        assert gettext.gettext("Usage:") == USAGE["ru"]
    assert gettext.gettext("Usage:") == USAGE["en"]
    assert "LANGUAGE" not in os.environ


@pytest.mark.parametrize(
    ("language", "usage", "problem"),
    [
        ("en", "Invalid value for '--bots': 9 is not in the range", "There is no unfinished"),
        ("de", "Ungültiger Wert für '--bots': 9 liegt nicht im", "Es gibt keine unterbrochene"),
        ("ru", "Неверное значение '--bots': 9 не входит в диапазон", "Недоигранных партий нет"),
    ],
)
def test_errors_are_translated(language, usage, problem):
    assert run("host", "--bots", 9, "--lang", language).stderr.startswith(usage)
    assert run("host", "--resume", "--lang", language).stderr.startswith(problem)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ("Hosting “Hof”", "turns up a cow.", "has all four horses.", "The record:")),
        ("de", ("Der Tisch „Hof“", "deckt eine Kuh auf.", "hat alle vier Pferde.", "Protokoll:")),
        ("ru", ("Стол «Hof»", "выставляет корову.", "всех четырёх лошадей.", "Запись партии:")),
    ],
)
def test_the_host_tells_a_whole_game(language, words):
    table = ("--name", "Hof", "--port", free_port(), "--pace", "instant", "--once")
    host = run("host", *table, "--bots", 3, "--seats", 3, "--level", "easy", "--lang", language)
    assert (host.returncode, host.stderr) == (0, "")
    assert [each for each in words if each not in host.stdout] == []
