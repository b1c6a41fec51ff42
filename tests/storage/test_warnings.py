"""Nobody leaves believing that a game or a seat is saved when it is not."""

import tempfile

import pytest

from kuhhandel.protocol.news import Profile, WholeRecord
from kuhhandel.protocol.pace import Pace
from kuhhandel_client.play import visit_runner
from kuhhandel_client.play.result import ResultPage
from tests.support.releases import RELEASE
from tests.support.screens.fingers import fingers  # noqa: F401
from tests.support.screens.pages import reader, seated
from tests.support.screens.puppets import NAMES, Puppets, position

FINISHED = max((RELEASE / "8400559/home/games").iterdir(), key=lambda file: file.stat().st_size)
AWAY = (Profile(0, "Ann", away=True), Profile(1, "Boris"), Profile(2, "Cleo"))


def block(folder):
    """With a file in its place, nothing can be written there."""
    folder.parent.mkdir(exist_ok=True)
    folder.touch()
    return folder


async def finish(me, puppets):
    await puppets.change(playing=False, pace=Pace.INSTANT)
    await puppets.tell(WholeRecord(FINISHED.read_text(encoding="utf-8")))
    await me.until(lambda: isinstance(me.page, ResultPage))


async def enter(me, puppets):
    puppets.watcher = me
    me.entrance.enter(puppets, me.visitor.storage.tickets.take("kitchen", "Ann"))
    await me.until(lambda: me.visitor.pages)


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


async def test_a_guest_hears_that_the_host_saved_nothing_and_leaves_with_a_copy(home):
    async with seated(home, position()) as (me, puppets):
        await puppets.change(saving=False)
        await finish(me, puppets)
        assert "The host could not save this game, but your copy is safe" in me.text
        me.visitor.ask_to_quit()
        assert me.view.text == "You give up your seat at this table."


async def test_a_copy_in_another_place_is_named_on_the_result_and_before_leaving(home, tmp_path):
    block(home / "games")
    async with seated(home, position()) as (me, puppets):
        await finish(me, puppets)
        [copy] = tmp_path.glob("kuhhandel-*/games/*")
        assert copy.read_text(encoding="utf-8") == FINISHED.read_text(encoding="utf-8")
        assert f"A copy is in {copy.parent}" in me.text
        me.visitor.ask_to_quit()
        assert (me.ended, f"A copy is in {copy.parent}" in me.view.text) == (False, True)


async def test_a_game_that_is_nowhere_is_saved_on_leaving_once_there_is_room(home, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(block(home / "games")))
    async with seated(home, position()) as (me, puppets):
        await finish(me, puppets)
        assert "This game is not saved!" in me.text
        me.visitor.ask_to_quit()
        assert "This game is not saved!" in me.view.text
        await me.click("Stay")

        (home / "games").unlink()
        me.visitor.ask_to_quit()
        assert ("not saved" in me.text, len(list(home.glob("games/*")))) == (False, 1)


async def test_a_ticket_that_cannot_be_written_is_warned_of_until_it_can(home, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(block(home / "tickets")))
    async with reader(home) as me:
        await enter(me, Puppets(position(), NAMES, 0))
        assert "ticket cannot be saved" in me.toasts[-1]
        me.visitor.ask_to_quit()
        assert "you must ask for it back" in me.view.text
        await me.click("Keep playing")

        (home / "tickets").unlink()
        me.visitor.ask_to_quit()
        assert "ticket" not in me.view.text
    assert me.visitor.storage.tickets.waiting("kitchen") == ["Ann"]


@pytest.mark.parametrize("damaged", [True, False], ids=["damaged", "missing"])
async def test_whoever_returns_without_a_ticket_is_offered_the_seat(home, damaged):
    (home / "tickets").mkdir(parents=True)
    if damaged:
        (home / "tickets/old.json").write_bytes(b'{"table": "kitch')
    async with reader(home) as me:
        await enter(me, Puppets(position(), NAMES, None, players=AWAY))
        assert me.choices[0].label == "I am Ann"
        assert ("old.json" in me.view.text) == damaged


async def test_a_host_whose_address_has_gone_is_told_once(home, monkeypatch):
    monkeypatch.setattr(visit_runner, "offline", lambda: True)
    async with seated(home, position()) as (me, puppets):
        visit = me.visitor.visit.visit
        visit.own = puppets
        await puppets.change(addresses=())
        await puppets.change(name="Barn")
        visit.own = None
    assert me.toasts == ["This machine does not have the address 127.0.0.1 now: nobody can join."]
