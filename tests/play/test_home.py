"""The home page leads somewhere, whatever was looked at before."""

import pytest

from kuhhandel.protocol.news import Listing
from kuhhandel.system.interfaces import Interface
from kuhhandel.text.problems import Problem
from kuhhandel_client.net import checkup
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.checkup import Checkup, Failure, Knock, Multicast
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.play.home import page as home_page
from kuhhandel_client.play.home.network_check import WITHOUT_THE_COMMAND
from scripts import translations
from tests.support.screens.neighbourhood import Neighbourhood
from tests.support.screens.pages import reader

KITCHEN = Nearby(Listing(1, "a", "Kitchen", "pi", 2, False, False), Endpoint("10.0.0.2"))


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        ((), "Join: Kitchen"),
        (("o", "down", "escape"), "Join: Kitchen"),
        (("?", "escape"), "Join: Kitchen"),
        (("down", "down", "enter", "escape"), "Join: Kitchen"),
        (("z",), "Join: Kitchen"),
        (("down",), "Play against bots"),
    ],
)
async def test_a_table_that_appears_gets_the_cursor_unless_it_is_being_moved(
    home, monkeypatch, keys, label
):
    monkeypatch.setattr(home_page, "Lookout", street := Neighbourhood())
    async with reader(home) as me:
        home_page.show_home(me.entrance, street, None)
        me.page.look_around()
        await me.until(lambda: hasattr(street, "changed"))
        await me.press(*keys)
        street.tables = [KITCHEN]
        street.changed()
        assert me.view.menu.choices[me.view.menu.cursor].label == label


@pytest.fixture
def silent_network(monkeypatch):
    async def check(typed):
        asked = typed and Knock(Endpoint(typed), Failure.REFUSED)
        return Checkup([Interface("wlan0", "10.0.0.7", 24)], None, Multicast.WORKS, [], [], asked)

    monkeypatch.setattr(checkup, "check", check)


@pytest.mark.usefixtures("silent_network")
async def test_a_key_shows_the_doctor_s_findings_and_they_name_no_command(home):
    async with reader(home) as me:
        home_page.show_home(me.entrance, Neighbourhood(), None)
        await me.press("d")
        await me.sees("No table is announced here.")
        assert "choose “Join by address”" in me.text
        assert "kuhhandel " not in me.text


@pytest.mark.usefixtures("silent_network")
async def test_an_address_that_does_not_answer_is_checked_with_one_key(home):
    why = Problem(next(iter(WITHOUT_THE_COMMAND)), address="10.0.0.2")
    async with reader(home) as me:
        home_page.show_home(me.entrance, Neighbourhood(), why)
        assert "No table answers at 10.0.0.2." in me.text
        await me.press("d")
        await me.sees("The machine at 10.0.0.2 is there")


def test_every_problem_that_names_the_doctor_has_a_wording_for_the_screen():
    sentences = (str(each.id) for each in translations.read("de"))
    assert {s for s in sentences if s.endswith("“kuhhandel doctor”")} == set(WITHOUT_THE_COMMAND)
