"""What people read and press when somebody is away, comes back or moves to another screen."""

from contextlib import AsyncExitStack

import pytest

from kuhhandel.protocol import requests
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Auction
from kuhhandel_client.net.discovery import locate
from kuhhandel_client.play.result import ResultPage
from kuhhandel_server.match import link_delays, move_timer
from tests.support.fake_table import Luck
from tests.support.screens.fingers import fingers  # noqa: F401
from tests.support.screens.pages import reader


class Room:
    def __init__(self, stack, folder, host):
        self._stack, self._folder, self.host, self._laptops = stack, folder, host, 0

    async def come(self, name, laptop=None):
        self._laptops += 1
        folder = self._folder / (laptop or str(self._laptops))
        me = await self._stack.enter_async_context(reader(folder, name))
        me.entrance.join(await locate(f"127.0.0.1:{self.host.settings.port}"))
        await me.until(lambda: me.visitor.pages)
        # On loopback they would all be windows of one machine, which vouch for nobody.
        member = next(e for e in self.host.table.seating.members if e.id == me.session.table.you)
        member.presence.origin = folder.name
        return me

    async def start(self):
        people = [await self.come(name, name) for name in ("Ann", "Boris", "Timmy")]
        await people[0].sees("Timmy")
        await people[0].press("s")
        for each in people:
            await each.sees("Deck")
        return people


@pytest.fixture
async def room(net, tmp_path):
    luck = Luck(1)
    luck.cards = ["goat"] * 4
    async with AsyncExitStack() as stack:
        yield Room(stack, tmp_path, await net.host(pace=Pace.UNTIMED, random=luck))


async def test_a_namesake_is_offered_the_seat_and_the_owner_is_asked_one_question(room):
    ann, _, timmy = await room.start()
    phone = await room.come("timmy")
    assert [each.label for each in phone.choices[:2]] == ["I am Timmy", "I am somebody else"]
    await phone.press("enter")
    await phone.sees("Asking Ann")
    await ann.sees("Is this Timmy?")
    await ann.press("y")
    await phone.until(lambda: phone.session.view.seat == 2 and len(phone.visitor.pages) == 1)
    await timmy.sees("Play here again")
    await timmy.press("y")
    await phone.sees("Play here again")
    await timmy.until(lambda: timmy.session.online)


async def test_a_stranger_is_offered_the_absent_but_enter_takes_nobodys_seat(room):
    ann, _, timmy = await room.start()
    await timmy.visitor.depart()
    await ann.until(lambda: ann.session.table.players[2].away)
    dima = await room.come("Dima")
    assert [each.label for each in dima.choices[:2]] == ["I am new here", "I am Timmy"]


async def test_a_key_meant_for_something_else_does_not_answer_the_question(room, fingers):  # noqa: F811
    ann, _, _ = await room.start()
    phone = await room.come("Timmy")
    await phone.press("enter")
    fingers.freeze()
    await ann.sees("Is this Timmy?")
    await ann.press("y")
    fingers.wait(1)
    await ann.type("say")
    assert "Is this Timmy?" in ann.text


async def test_anyone_calls_a_stand_in_at_one_press(room, monkeypatch):
    monkeypatch.setattr(move_timer, "SECONDS_UNTIL_IDLE_IF_ABSENT", 0.05)
    ann, _, timmy = await room.start()
    await ann.visitor.depart()
    await timmy.sees("A bot plays for Ann")
    await timmy.press("b")
    await timmy.until(lambda: timmy.session.table.players[0].stand_in)


async def test_whoever_comes_back_reads_what_they_missed(room, monkeypatch):
    monkeypatch.setattr(link_delays, "SECONDS_PER_LINK", 0.2)
    ann, boris, timmy = await room.start()
    await timmy.visitor.depart()
    ann.session.play(Auction(), ann.session.view)
    await boris.sees("Pass")
    await boris.press("p")
    await boris.until(lambda: boris.session.view.turn == 1)
    timmy = await room.come("Timmy", "Timmy")
    assert timmy.view.tip[:2] == ("While you were away", "Ann got a goat.")


async def test_starting_names_whoever_is_away_or_still_reading_and_asks(room):
    ann, boris, timmy = await room.start()
    ann.session.send(requests.SetPace(Pace.INSTANT))
    ann.session.send(requests.EndNow())
    await ann.until(lambda: isinstance(ann.page, ResultPage))
    await boris.until(lambda: isinstance(boris.page, ResultPage))
    await timmy.visitor.depart()
    await ann.press("a")
    await boris.sees("Ready for another game: Ann")
    await ann.until(lambda: ann.session.table.players[2].away and "reading" in ann.text)
    await ann.press("s")
    assert ann.view.text == "Away: Timmy\nStill looking at the last game: Boris"
    await ann.press("enter", "l")
    assert (isinstance(ann.page, ResultPage), room.host.playing) == (True, False)
    await ann.press("x")
    assert "You give up your seat" in ann.text


async def test_a_name_is_corrected_in_the_settings_or_on_coming_back_with_another(room):
    ann, boris, timmy = await room.start()
    await timmy.press("m", "o", "n")
    timmy.page.submit("Tim")
    await timmy.until(lambda: timmy.visitor.settings.name == "Tim")
    await boris.visitor.depart()
    boris = await room.come("Borya", "Boris")
    await boris.sees("Play as Borya")
    await boris.press("y")
    await ann.until(lambda: [p.name for p in ann.session.table.players] == ["Ann", "Borya", "Tim"])


async def test_removing_asks_first_and_the_only_other_member_can_be_let_back(room):
    ann, boris = await room.come("Ann"), await room.come("Boris")
    await ann.sees("Boris")
    await ann.press("p", "enter", "r")
    assert "stays out until you let them back" in ann.text
    await ann.press("y")
    await boris.until(lambda: boris.ended)
    await ann.press("p")
    await ann.sees("Let Boris back in")
