"""A ticket holds a seat's token; finished games are kept beside them."""

import os
import subprocess
import sys
import tempfile

import pytest

from kuhhandel.record import Header
from kuhhandel.system.files import spare_home
from kuhhandel_client.storage import Storage

HEADER = Header(kuhhandel=1, players=("A", "B", "C"), first=0)
HOLD = """
import sys, pathlib
from kuhhandel_client.storage import Storage
ticket = Storage(pathlib.Path(sys.argv[1])).tickets.take("t", "Anna")
print(ticket.token, flush=True)
sys.stdin.read()
"""


@pytest.fixture
def tickets(home):
    return Storage(home).tickets


def test_a_running_client_keeps_its_ticket_and_a_killed_one_leaves_it(home, tickets):
    command = [sys.executable, "-c", HOLD, str(home)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        token = client.stdout.readline().decode().strip()
        assert tickets.waiting("t") == []
        second = tickets.take("t", "Anna")
        assert second.token != token
        client.kill()

    assert tickets.waiting("t") == ["Anna"]
    assert tickets.take("t", "Anna").token == token


def test_each_name_gets_its_own_ticket_back(tickets):
    taken = {name: tickets.take("t", name) for name in ("Anna", "Boris")}
    for ticket in taken.values():
        ticket.release()

    assert tickets.take("t", " BORIS").token == taken["Boris"].token
    assert tickets.take("t", "Cleo", insist=True).token not in {t.token for t in taken.values()}


def test_a_token_is_never_shown_to_another_table(tickets):
    (ticket := tickets.take("t", "Anna")).release()
    assert tickets.take("other", "Anna").token != ticket.token


def test_a_torn_up_ticket_leaves_nothing_behind(home, tickets):
    tickets.take("t", "Anna").tear_up()
    assert list((home / "tickets").iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_its_owner_can_read_a_ticket(home, tickets):
    tickets.take("t", "Anna")
    paths = [home / "tickets", *home.glob("tickets/*.json")]
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o700, 0o600]


@pytest.mark.parametrize(
    "data", [b"", b"\xff", b"[" * 9000, b'{"table": "t", "token": "short", "name": "Anna"}']
)
def test_a_damaged_ticket_is_passed_over(home, tickets, data):
    (home / "tickets").mkdir(parents=True)
    (home / "tickets" / "a.json").write_bytes(data)
    assert tickets.waiting("t") == []


def test_a_damaged_ticket_is_named_and_one_in_use_is_written_again(home, tickets):
    ticket = tickets.take("t", "Anna")
    [file] = home.glob("tickets/*.json")
    file.write_bytes(file.read_bytes()[:20])
    assert tickets.damaged() == [file]

    assert ticket.write("t")
    ticket.release()
    assert (tickets.damaged(), tickets.take("t", "Anna").token) == ([], ticket.token)


def test_only_the_hosting_players_ticket_is_taken_over_from_its_holder(tickets):
    anna, boris = tickets.take_for_hosting("t", "Anna"), tickets.take("t", "Boris")
    assert tickets.take_over("t", "Boris").token == anna.token
    anna.tear_up()
    assert tickets.take_over("t", "Anna").token != boris.token


def test_what_the_home_folder_will_not_take_goes_to_the_spare_one(home):
    home.touch()
    (ticket := Storage(home).tickets.take("t", "Anna")).release()
    assert Storage(home).tickets.take("t", "Anna").token == ticket.token
    copy = Storage(home).save_record(HEADER, "whole")
    assert (copy.parents[1], copy.read_bytes()) == (spare_home(), b"whole")


def test_without_any_disk_a_ticket_works_and_a_record_is_known_to_be_unsaved(home, monkeypatch):
    home.touch()
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    ticket = (storage := Storage(home)).tickets.take("t", "Anna")
    assert (len(ticket.token) >= 16, ticket.write("t")) == (True, False)
    assert storage.save_record(HEADER, "whole") is None


def test_a_record_that_was_cut_short_is_completed(home):
    Storage(home).save_record(HEADER, "who")
    assert Storage(home).save_record(HEADER, "whole").read_bytes() == b"whole"


def test_a_host_can_neither_name_a_record_s_path_nor_replace_one(home):
    header = Header(kuhhandel=1, players=("A", "B", "C"), first=0, id="../../x", date="/etc/")
    assert Storage(home).save_record(header, "first")
    assert Storage(home).save_record(header, "second")

    [file] = (path for path in home.parent.rglob("*") if path.is_file())
    assert (file.parent, file.read_bytes()) == (home / "games", b"first")
