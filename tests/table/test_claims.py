"""Coming back on another device, and nobody losing a seat by a slip or a prank."""

import pytest
from msgspec.structs import replace

from kuhhandel import record
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, GoodbyeReason
from kuhhandel.protocol.news import OpenClaim, Refused
from kuhhandel.record.standings import summarise
from tests.support.fake_table import Evening, instant


def claim(evening, name, person, **where):
    newcomer = evening.join(name, **where)
    newcomer.do(r.ClaimSeat(person))
    return newcomer


def vouch(judge, yes=True):
    [asked] = judge.table.claims
    return judge.ask(r.AnswerClaim(asked.claimant, asked.member, yes))


def thaw(guest, **hello):
    return guest.evening.knock(replace(guest.hello, returning=True, **hello), guest.origin)


@pytest.mark.parametrize("still_connected", [False, True])
def test_the_owner_vouches_and_the_person_has_their_name_and_hand_again(still_connected):
    ann, boris, cleo = (evening := instant()).start()
    evening.play_on(80)
    still_connected or boris.drop()
    phone = claim(evening, "BORIS", boris.id)
    assert ann.table.claims == (OpenClaim(phone.id, boris.id, ann.id),)
    assert (phone.view.hand, vouch(cleo), vouch(phone)) == ((), Denial.NOT_OWNER, Denial.NOT_OWNER)
    vouch(ann)
    assert (phone.id, phone.view, phone.events) == (boris.id, boris.view, boris.events)
    assert (ann.table.spectators, ann.table.claims) == ((), ())
    assert boris.parted == (GoodbyeReason.REPLACED if still_connected else None)
    assert summarise(record.read(evening.record_file)).players == ("Ann", "Boris", "Cleo")


def test_a_no_leaves_everything_as_it_was():
    ann, boris, _ = (evening := Evening()).start()
    prankster = claim(evening, "Boris", boris.id)
    vouch(ann, yes=False)
    assert Refused(Denial.NOT_RECOGNISED) in prankster.heard
    assert (prankster.view.seat, boris.parted, ann.table.claims) == (None, False, ())


def test_an_owner_on_a_new_device_has_her_place_and_score_back_and_leaves_no_ghost():
    ann, boris = (evening := instant()).seat(2, bots=1)
    ann.do(r.SetHeadStart(ann.id, True))
    ann.do(r.Start())
    evening.play_on()
    before = ann.table.players[0]
    ann.drop()
    phone = claim(evening, "ann", ann.id)
    assert boris.names[3] == "ann 2"
    vouch(boris)
    assert (phone.table.players[0], len(phone.names)) == (before, 3)
    assert (phone.table.mine, phone.table.variant.head_start) == (True, (0,))


@pytest.mark.parametrize("playing", [False, True])
def test_the_only_person_among_bots_is_let_back_at_once(playing):
    [ann] = (evening := Evening()).start(1, bots=2) if playing else (evening := Evening()).seat(1)
    ann.drop()
    assert claim(evening, "Ann", ann.id).table.seat == 0


def test_the_only_persons_old_screen_is_asked_until_it_is_closed():
    [ann] = (evening := Evening()).start(1, bots=2)
    phone = claim(evening, "Ann", ann.id)
    assert (phone.table.seat, phone.table.claims[0].judge) == (None, ann.id)
    ann.drop()
    assert phone.table.seat == 0


def test_with_nobody_to_ask_the_hosts_machine_is_let_in_and_then_asked():
    ann, boris, _ = (evening := Evening()).auction()
    evening.kill()
    evening = Evening.resumed()
    phone = claim(evening, "Boris", 1)
    assert phone.table.claims[0].judge is None
    laptop = claim(evening, "Ann", 0, local=True)
    vouch(laptop)
    assert (laptop.view, phone.view, laptop.table.mine) == (ann.view, boris.view, True)


def test_a_player_cannot_ask_for_a_second_hand_nor_anyone_for_a_bots():
    ann, boris = (evening := Evening()).start(2, bots=1)
    ann.drop()
    assert boris.ask(r.ClaimSeat(ann.id)) == Denial.NO_SUCH_MEMBER
    assert (
        evening.join("Berta").ask(r.ClaimSeat(boris.table.players[2].id)) == Denial.NO_SUCH_MEMBER
    )


@pytest.mark.parametrize("resumed", [False, True])
def test_the_old_device_takes_the_seat_only_when_its_player_says_so(resumed):
    ann, boris, _ = (evening := Evening()).start()
    boris.drop()
    phone = claim(evening, "Boris", boris.id)
    vouch(ann)
    if resumed:
        evening.kill()
        boris.evening = Evening.resumed()
        phone = phone.come_back(boris.evening)
    assert (thaw(boris).parted, boris.come_back().parted) == (GoodbyeReason.REPLACED,) * 2
    assert phone.parted is False
    assert thaw(boris, take_back=True).view.seat == 1
    assert phone.parted == thaw(phone).parted == GoodbyeReason.REPLACED
    assert thaw(phone, take_back=True).view.seat is None


def test_a_window_that_thaws_does_not_unseat_another_with_the_same_ticket():
    _, boris, _ = (evening := Evening()).start()
    second = evening.knock(replace(boris.hello, run=2), boris.origin)
    assert (thaw(boris).parted, second.parted) == (GoodbyeReason.REPLACED, False)
    second.drop()
    assert thaw(boris).view.seat == 1


def test_a_deputy_cannot_hand_the_owners_seat_to_his_second_window_within_a_minute():
    ann, boris = (evening := Evening()).start(2, bots=1)
    ann.drop()
    window = claim(evening, "Ann", ann.id, origin=boris.origin)
    assert vouch(boris) == Denial.NOT_OWNER
    evening.time.advance(59)
    assert boris.ask(r.GiveSeat(ann.id, window.id)) == Denial.TOO_SOON
    assert window.view.seat is None


@pytest.mark.parametrize("resumed", [False, True])
def test_an_owner_whose_seat_was_given_away_has_it_back_for_the_asking(resumed):
    ann, boris = (evening := Evening()).auction(2, bots=1)
    ann.drop()
    window = evening.join("Mallory")
    evening.time.advance(60)
    boris.do(r.GiveSeat(ann.id, window.id))
    if resumed:
        evening.kill()
        window = window.come_back(evening := Evening.resumed())
    ann = ann.come_back(evening)
    assert (ann.view.hand, ann.table.member(ann.id).displaced) == ((), True)
    ann.do(r.ClaimSeat(ann.id))
    assert (ann.table.seat, ann.table.mine, window.view.hand) == (0, True, ())
    assert summarise(record.read(evening.record_file)).players[0] == "Ann"


def test_anyone_whose_seat_was_given_away_can_ask_for_it_from_a_new_device():
    ann, boris, _ = (evening := Evening()).start()
    boris.drop()
    dima = evening.join("Dima")
    ann.do(r.Pause(True))
    evening.time.advance(60)
    ann.do(r.GiveSeat(boris.id, dima.id))
    phone = claim(evening, "boris", boris.id)
    vouch(ann)
    assert (phone.table.seat, phone.names[1], dima.view.seat) == (1, "Boris", None)
    assert [(each.name, each.displaced) for each in ann.table.spectators] == [("Dima", False)]


def test_the_owner_cannot_vouch_for_her_own_second_window():
    ann, boris, _ = (evening := Evening()).start()
    window = claim(evening, "Boris", boris.id, origin=ann.origin)
    assert (vouch(ann), window.table.claims[0].judge) == (Denial.NOT_OWNER, boris.id)


def test_an_owner_who_takes_her_seat_back_from_an_impostor_has_the_table_again():
    ann, boris, _ = (evening := Evening()).start()
    ann.drop()
    phone = claim(evening, "Ann", ann.id)
    vouch(boris)
    phone.do(r.HandOver(boris.id))
    assert boris.table.mine
    assert thaw(ann, take_back=True).table.mine


def test_whoever_left_their_seat_to_a_bot_is_not_given_the_other_persons_unasked():
    ann, boris = Evening().start(2, bots=1)
    boris.do(r.Leave())
    ann.drop()
    boris.do(r.ClaimSeat(ann.id))
    assert boris.view.seat is None


def test_a_newcomer_whose_link_dropped_can_still_turn_out_to_be_somebody():
    ann, boris = (evening := Evening()).seat(2)
    boris.drop()
    phone = evening.join("Boris")
    phone.drop()
    phone.come_back().do(r.ClaimSeat(boris.id))
    vouch(ann)
    assert ann.names == ["Ann", "Boris"]


def test_an_owner_whose_seat_was_given_away_twice_has_a_seat_and_the_table_after_the_game():
    ann, boris = (evening := Evening()).start(2, bots=1)
    boris.do(r.Pause(True))
    holder = ann
    for name in "Dima", "Eva":
        holder.drop()
        evening.time.advance(60)
        boris.do(r.GiveSeat(holder.id, (holder := evening.join(name)).id))
    assert [each.name for each in boris.table.spectators if each.displaced] == ["Ann"]
    holder.do(r.EndNow())
    ann = ann.come_back()
    assert (ann.names[-1], ann.table.mine) == ("Ann", True)
