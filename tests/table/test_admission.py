import sys

import pytest
from msgspec.structs import replace

from kuhhandel import protocol
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel_server import limits
from tests.support.fake_table import NAMES, Evening


def test_a_seat_is_held_by_its_token_never_by_a_name():
    evening = Evening()
    _, boris, _ = evening.start()
    boris.drop()
    impostor = evening.join("Boris", origin=boris.origin)
    assert (impostor.view.seat, impostor.view.hand) == (None, ())
    assert (
        evening.knock(r.Hello(protocol.VERSION, boris.hello.token, "Bob"), "elsewhere").view.seat
        == 1
    )


def test_two_clients_on_one_laptop_get_two_seats():
    evening = Evening()
    assert [evening.join("Ann", origin="laptop").table.seat for _ in range(2)] == [0, 1]


def test_a_second_connection_with_a_token_replaces_the_first():
    ann, boris, _ = Evening().start()
    again = boris.come_back()
    assert boris.parted == GoodbyeReason.REPLACED
    boris.drop()
    boris.ask(r.Pause(True))
    assert (again.table.seat, ann.table.players[1].away, ann.table.hold) == (1, False, None)


@pytest.mark.parametrize(
    ("hello", "reason"),
    [
        (r.Hello(protocol.VERSION + 1), GoodbyeReason.NEWER_CLIENT),
        (r.Hello(protocol.VERSION, "short"), GoodbyeReason.MALFORMED),
    ],
)
def test_a_hello_that_cannot_be_served_is_told_why(hello, reason):
    guest = Evening().knock(hello, "laptop")
    assert (guest.parted, guest.heard) == (reason, [])


def test_nobody_gets_in_once_the_table_has_closed():
    ann, boris, _ = Evening().start()
    ann.do(r.Adjourn())
    late = boris.come_back()
    assert (late.parted, late.heard) == (None, [])


@pytest.mark.parametrize("role", [{}, {"watch": True}, {"bot": True}])
def test_a_passcode_closes_the_table_to_everyone(role):
    evening = Evening(passcode="müde Kuh")
    assert evening.table.listing().locked
    for passcode, reason in [
        ("", GoodbyeReason.PASSCODE_NEEDED),
        ("x", GoodbyeReason.WRONG_PASSCODE),
    ]:
        guest = evening.join("Ann", passcode=passcode, **role)
        assert (guest.parted, guest.heard) == (reason, [])
    assert evening.join("Ann", passcode=" mu\u0308de Kuh ", **role).table.locked


def test_guesses_are_limited_and_a_guesser_learns_nothing_more():
    evening = Evening(passcode="moo")
    guesses = [evening.join("X", origin="a", passcode=word).parted for word in [*"12345", "moo"]]
    assert guesses == [GoodbyeReason.WRONG_PASSCODE] * 5 + [GoodbyeReason.TOO_MANY_GUESSES]
    assert evening.join("Ann", origin="b", passcode="moo").table
    evening.time.advance(13)
    assert evening.join("X", origin="a", passcode="moo").table


def test_guesses_from_many_addresses_are_limited_too_but_lock_no_player_out():
    evening = Evening(passcode="moo")
    ann = evening.join("Ann", passcode="moo")
    guesses = [evening.join("X", passcode="baa").parted for _ in range(31)]
    assert guesses[-2:] == [GoodbyeReason.WRONG_PASSCODE, GoodbyeReason.TOO_MANY_GUESSES]
    assert ann.come_back().table.mine


def test_a_crowd_of_spectators_is_limited_and_keeps_no_player_out():
    evening = Evening()
    crowd = [evening.join("TV", watch=True) for _ in range(limits.SPECTATORS + 1)]
    assert [guest.parted for guest in crowd[-2:]] == [False, GoodbyeReason.CROWDED]
    assert evening.join("Ann").table.seat == 0


def test_one_address_cannot_fill_the_room():
    evening = Evening()
    crowd = [evening.join("X", origin="a") for _ in range(limits.CONNECTIONS_PER_ORIGIN + 1)]
    assert [guest.parted for guest in crowd[-2:]] == [False, GoodbyeReason.CROWDED]


def test_tokens_and_the_passcode_are_kept_hashed_in_private_files_outside_the_record(home):
    evening = Evening(passcode="secret-word", starts_at=3)
    guests = [evening.join(name, passcode="secret-word") for name in NAMES[:3]]
    digests = [player.token_digest.encode() for player in evening.table.seating.players]
    digests.append(evening.table.settings.passcode_digest.encode())
    [table_file] = home.glob("tables/*.json")
    sent = b"".join(data for guest in guests for _, data in guest.wire)
    public = sent + evening.record_file.read_bytes()
    assert b"secret" not in public + table_file.read_bytes()
    assert all(each in table_file.read_bytes() and each not in public for each in digests)
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o077 for path in home.rglob("*")} == {0}


def test_a_delayed_hello_does_not_unseat_its_own_clients_later_one():
    evening = Evening()
    ann = evening.join("Ann", run=7, attempt=2)

    def say_hello(run, attempt):
        return evening.knock(replace(ann.hello, run=run, attempt=attempt), ann.origin)

    assert (say_hello(7, 1).parted, ann.parted) == (None, False)
    assert (say_hello(8, 0).parted, ann.parted) == (False, GoodbyeReason.REPLACED)


def test_a_passcode_is_taken_however_a_phones_keyboard_has_dressed_it():
    assert Evening(passcode="haystack").join("Ann", passcode="Hay stack ").parted is False
