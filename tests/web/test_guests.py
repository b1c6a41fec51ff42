"""Guests at a real table, without a browser."""

import hashlib
import json

from msgspec.structs import replace

from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.requests import Adjourn, EndNow, GiveSeat, Say, SetWeb, Start
from kuhhandel.protocol.settings import digest
from kuhhandel_client import i18n
from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_client.play import visit_runner
from kuhhandel_client.play.core.tasks import Tasks
from kuhhandel_client.storage import Storage
from kuhhandel_client.web import guest
from kuhhandel_server import Host, limits, saved_games
from tests.support.browser.kit import member, seated
from tests.support.network.kit import soon


def kept_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def in_a_game(evening, **arrival):
    host = await evening.host(bots=1)
    ada = await evening.player(host, "Ada")
    ben = await evening.tab("Ben", **arrival)
    await seated(host, "Ben")
    ada.send(Start())
    await ben.sees("Your money")
    return host, ada, ben


async def test_guests_share_nothing_with_each_other_or_the_host(evening, home):
    Storage(home).preferences.change(name="Hostess", theme="light")
    host = await evening.host()
    before = kept_in(home)
    anna, stranger = await evening.tab("Anna"), await evening.tab(settings="[damaged")
    await stranger.sees("What should the others call you?")
    assert "Hostess" not in stranger.text
    await stranger.answer("call you?", "Ben")
    first, second = await seated(host, "Anna"), await seated(host, "Ben")
    assert first.token_digest != second.token_digest
    assert not first.link.local
    settings = stranger.last("setup")["settings"]
    assert (settings["name"], settings["theme"]) == ("Ben", "dark")

    # Where a terminal would go to the home screen.
    await anna.tap("leave")
    await anna.press(type="key", key="y")
    assert await anna.why() == "left"
    await host.close()
    assert await stranger.why() == "dismissed"
    assert stranger.last("notice")["text"] == "The host has closed the table."
    assert kept_in(home) == before


async def test_a_browser_of_the_first_release_has_the_same_token_name_and_settings(evening):
    host, secret = await evening.host(), "0123456789abcdef" * 2
    kept = {"name": "Bärbel", "language": "de", "theme": "light", "animations": False}
    kept |= {"bell": True, "ascii": False, "tips": False, "tips_seen": ["bid"], "welcomed": False}
    kept |= {"has_hosted": False, "recent_addresses": []}
    tab = await evening.tab(secret=secret, settings=json.dumps(kept))
    token = hashlib.sha256(f"browser {secret}".encode()).hexdigest()
    assert (await seated(host, "Bärbel")).token_digest == digest(token)
    await tab.sees("Spieler")
    assert tab.last("setup")["settings"].items() >= kept.items()


async def test_each_guest_reads_their_own_language_and_the_host_keeps_its_own(evening):
    host, spoken = await evening.host(), set()
    host.watch(lambda _news: spoken.add(i18n.spoken()))
    anna, ben = await evening.tab("Anna", language="de"), await evening.tab("Ben", language="ru")
    await anna.sees("Spieler")
    await ben.sees("Игроки")
    await anna.tap("Einstellungen")
    await anna.tap("Sprache")
    await anna.sees("Настройки")
    await ben.press(type="say", text="Му")
    await ben.sees("Ben: Му")
    assert spoken == {"en"}


async def test_a_new_identity_brings_no_new_guesses(evening, monkeypatch, second_address):
    monkeypatch.setattr(limits, "GUESSES_PER_ORIGIN", (1, 1e-6))
    host = await evening.host(passcode="moo")
    guesser, again = await evening.tab("Eve"), await evening.tab("Eve")
    neighbour = await evening.tab("Anna", address=second_address)
    await guesser.answer("Passcode", "baa")
    await guesser.sees("That is not the passcode")
    await guesser.tap("Back")
    assert await guesser.why() == "passcode"

    await again.answer("Passcode", "moo")
    assert await again.why() == "dismissed"
    assert "Too many wrong passcodes" in again.last("notice")["text"]
    await neighbour.answer("Passcode", "moo")
    await seated(host, "Anna")
    assert member(host, "Eve") is None


async def test_a_reload_finds_a_guest_as_they_were_and_the_table_does_not_notice(evening):
    host, _ada, ben = await in_a_game(evening)
    link = member(host, "Ben").link
    await ben.tap("hide money")
    await ben.tap("menu")
    await ben.close()
    again = await evening.tab("Ben", secret=ben.secret)
    await again.sees("The whole log")
    assert again.pages[0]["view"]["money"]["stacks"] == []
    assert again.last("setup")["hiding_money"]
    assert member(host, "Ben").link is link


async def test_a_seat_and_hidden_money_outlast_the_host(evening):
    host, ada, ben = await in_a_game(evening)
    ada.send(Adjourn())
    assert await ben.why() == "dismissed"
    assert "The game is saved" in ben.last("notice")["text"]
    await host.close()

    [saved], _ = saved_games()
    await evening.open(Host.resume(saved.file, web=LazyWeb()))
    ben = await evening.tab("Ben", secret=ben.secret, hiding_money=True)
    await ben.sees("Hidden. Hold the eye to look.")
    assert 'stacks": [{' not in json.dumps(ben.heard)
    await ben.tap("show money")
    await ben.sees("Your money: 90")


async def test_the_page_is_given_the_result_and_the_record_before_the_host_closes(evening):
    host, ada, ben = await in_a_game(evening)
    ada.send(EndNow())
    await soon(host.until(lambda: host.has_result))
    await host.close()
    assert await ben.why() == "dismissed"
    kept, file = ben.last("last_game"), host.record_file
    assert (kept["file_name"], kept["record"].encode()) == (file.name, file.read_bytes())
    assert "Ben" in [row["name"] for row in kept["result"]["scores"]["rows"]]


async def test_a_guest_who_missed_the_end_gets_its_record_during_the_next_game(evening):
    host, ada, ben = await in_a_game(evening)
    ada.send(SetWeb(False))
    await soon(host.until(lambda: member(host, "Ben").away and not host.table.web_port))
    for request in EndNow(), SetWeb(True), Start():
        ada.send(request)
    await soon(host.until(lambda: host.table.web_port))
    ben = await evening.tab("Ben", secret=ben.secret)
    await ben.until(lambda: ben.last("last_game"))
    await ben.aim("")


async def test_turning_browsers_off_and_on_keeps_the_seat(evening):
    host, ada, ben = await in_a_game(evening)
    seat = member(host, "Ben")
    ada.send(SetWeb(False))
    assert await ben.why() == "stopped"
    await soon(host.until(lambda: not seat.link))
    await soon(ada.until(lambda: not ada.table.web_port))
    ada.send(SetWeb(True))
    await soon(ada.until(lambda: ada.table.web_port))
    await (await evening.tab("Ben", secret=ben.secret, returning=True)).sees("Your money: 90")


async def test_a_guest_who_owns_the_table_cannot_shut_the_browser_port(evening):
    host = await evening.host()
    anna = await evening.tab("Anna")
    await anna.sees("you, owner")
    await anna.press(type="key", key="g")
    await anna.press(type="say", text="Done")
    await anna.sees("Anna: Done")
    assert host.settings.web


async def test_the_television_watches_presses_nothing_and_takes_no_seat(evening):
    host, ada, ben = await in_a_game(evening)
    television = await evening.tab("Ben", secret=ben.secret, television=True)
    watcher = await seated(host, "Television")
    await television.sees("Herds")
    await television.press(type="say", text="Psst")
    ada.send(Say("Moo"))
    await television.sees("Ada: Moo")
    assert "Psst" not in television.text
    assert not ben.last("notice")

    [bot] = [each for each in ada.table.players if each.level]
    assert [each.kind for each in ada.table.spectators] == [MemberKind.PROGRAM]
    ada.send(GiveSeat(bot.id, watcher.id))
    assert await television.why() == "left"
    assert "stacks" not in json.dumps(television.heard)


async def test_the_television_is_told_the_passcode_and_nothing_else(evening):
    host = await evening.host(passcode="moo")
    television = await evening.tab(television=True)
    await television.answer("Passcode", "baa")
    await television.answer("That is not the passcode", "moo")
    await television.sees("How to join (passcode needed)")
    await television.press(type="submit", text="Psst")
    assert "Psst" not in television.text
    assert not host.table.seating.players


async def test_the_television_goes_from_the_result_to_the_code_for_latecomers(evening, monkeypatch):
    timers, set_timer = {}, Tasks.set_timer

    def note_timer(tasks, name, seconds, action):
        timers[seconds] = action
        set_timer(tasks, name, seconds, action)

    monkeypatch.setattr(Tasks, "set_timer", note_timer)
    monkeypatch.setattr(visit_runner, "SECONDS_ON_THE_LAST_MOVE", 0)
    _host, ada, ben = await in_a_game(evening)
    television = await evening.tab(television=True)
    await television.sees("Herds")
    ada.send(EndNow())
    await television.until(lambda: television.pages[-1]["kind"] == "ResultView")
    timers[guest.SECONDS_OF_A_RESULT_ON_TV]()
    await television.until(lambda: television.view.get("directions", {}).get("code"))
    # For when the host closes.
    assert television.last("last_game")
    await ben.sees("Play again")


async def test_a_fault_is_logged_for_the_host_and_ends_only_that_visit(
    evening, monkeypatch, home, capfd
):
    host = await evening.host()
    monkeypatch.setattr(guest, "greet", lambda *_, **__: 1 / 0)
    assert await (await evening.tab()).why() == "crashed"
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")
    assert capfd.readouterr() == ("", "")
    await evening.tab("Anna")
    await seated(host, "Anna")


async def test_the_kept_result_counts_its_own_game_in_tonights_score(evening, monkeypatch):
    monkeypatch.setattr(visit_runner, "SECONDS_ON_THE_LAST_MOVE", 0)
    host, ada, ben = await in_a_game(evening)
    # The second game of the evening, and Ben leads.
    host.table._tonight.games, match = 1, host.table.match
    match.game = replace(match.game, scores=(0, 0, 800))
    ada.send(EndNow())
    await soon(ada.until(lambda: ada.table.games_played == 2))
    await ben.sees("tonight 1 win")
    await host.close()
    await ben.why()
    assert ben.last("last_game")["result"]["scores"] == ben.view["scores"]
