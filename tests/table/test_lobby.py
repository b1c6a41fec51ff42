import pytest

from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, GoodbyeReason, Happening
from kuhhandel.protocol.news import MemberKind, Notice, Said
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Settings
from kuhhandel_client.words.narration import narrate
from kuhhandel_server import limits
from tests.support.fake_table import Evening, instant

COMMANDS = [
    *(r.AddBot("easy"), r.Remove(0), r.Start(), r.SetPace(Pace.FAST), r.SetWeb(True)),
    *(r.SetVariant(rules.CLASSIC), r.SetHeadStart(0, True), r.MoveToSeat(0, 1)),
    *(r.SetHouseRules(rules.HouseRules()), r.HandOver(1), r.GiveSeat(0, 3)),
    *(r.Adjourn(), r.EndNow(), r.LetBack(9), r.PlayUnsaved(), r.SetHints(0, True)),
]


def test_only_the_owner_can_use_the_owners_commands():
    assert {type(command) for command in COMMANDS} == set(r.OwnersCommand.__subclasses__())
    evening = Evening()
    for guest in (evening.seat()[1], evening.join("TV", watch=True, local=True)):
        assert {guest.ask(command) for command in COMMANDS} == {Denial.NOT_OWNER}


def test_the_first_person_owns_the_table_and_never_a_bot():
    evening = Evening()
    program = evening.join("Robo", bot=True, local=True)
    assert program.table.owner is None
    assert evening.seat(2)[0].table.mine


def test_the_first_person_on_the_hosts_machine_owns_the_table():
    evening = Evening()
    guests = [evening.join("Ann"), evening.join("Bo", local=True), evening.join("Cy", local=True)]
    assert [guest.table.mine for guest in guests] == [False, True, False]


def test_ownership_can_be_handed_to_a_person_for_good():
    evening = Evening()
    ann, boris = evening.seat(2, bots=1)
    assert ann.ask(r.HandOver(ann.table.players[2].id)) == Denial.NOT_A_PERSON
    ann.do(r.HandOver(boris.id))
    evening.join("Host", local=True)
    assert boris.table.mine
    assert (Happening.NEW_OWNER, "Boris") in ann.notices


def test_ownership_passes_on_while_the_owner_is_away_and_returns():
    ann, boris, _ = Evening().start()
    ann.drop()
    assert boris.table.mine
    assert ann.come_back().table.mine
    assert not boris.table.mine
    changes = [t for t in boris.told if isinstance(t, Notice) and t.what == Happening.NEW_OWNER]
    assert [str(narrate(each, ())) for each in changes] == [
        "Boris runs the table until Ann plays on.",
        "Ann runs the table now.",
    ]


def test_the_owner_adds_bots_until_six_seats_are_filled_and_removes_them():
    [ann] = Evening().seat(1, bots=5)
    assert ann.ask(r.AddBot("easy")) == Denial.TABLE_FULL
    ann.do(r.Remove(ann.table.players[1].id))
    assert ann.names == ["Ann", "Otto", "Greta", "Fritz", "Lotte"]
    assert ann.ask(r.AddBot("wizard")) == Denial.NO_SUCH_LEVEL


def test_the_owner_removes_a_player_who_is_told_why():
    ann, boris, _ = Evening().seat()
    ann.do(r.Remove(boris.id))
    assert (boris.parted, ann.names) == (GoodbyeReason.REMOVED, ["Ann", "Cleo"])
    assert ann.ask(r.Remove(boris.id)) == ann.ask(r.Remove(ann.id)) == Denial.NO_SUCH_MEMBER


def test_a_game_needs_two_players():
    assert Evening().seat(1)[0].ask(r.Start()) == Denial.TOO_FEW_PLAYERS


def test_the_first_player_is_drawn_by_lot():
    evening = Evening()
    evening.luck.randrange = lambda seats: seats - 1
    assert evening.start(4)[0].view.turn == 3


def test_lobby_commands_wait_for_the_lobby_and_game_commands_for_a_game():
    ann, boris, _ = Evening().seat()
    for request in (r.Pause(True), r.StandIn(boris.id), r.Adjourn(), r.EndNow()):
        assert ann.ask(request) == Denial.NO_GAME
    ann.do(r.Start())
    house = r.SetHouseRules(rules.HouseRules(cash_bids=True))
    for request in (r.Start(), r.AddBot("easy"), r.Remove(boris.id), house):
        assert ann.ask(request) == Denial.GAME_RUNNING


def test_a_solo_table_serves_no_browsers():
    assert Evening(lan=False).join("Ann").ask(r.SetWeb(True)) == Denial.NO_WEB


def test_a_table_starts_by_itself_when_its_seats_are_filled_but_not_again_unasked():
    evening = Evening(starts_at=3)
    ann, _ = evening.seat(2)
    assert not ann.table.playing
    evening.join("Cleo")
    assert ann.table.playing
    ann.do(r.EndNow())
    assert not ann.table.playing


def test_the_same_table_plays_again_with_a_record_of_its_own():
    evening = instant()
    [ann] = evening.start(1, bots=2)
    evening.play_on()
    first = evening.record_file
    assert (
        record.read(first).outcome().phase == ann.view.phase == rules.Over(ann.events[-1].winners)
    )
    ann.do(r.Start())
    assert (ann.view.deck, ann.told) == (40, [])
    assert record.read(evening.record_file).header.bots == (1, 2)
    assert evening.record_file != first


def test_a_table_full_of_bots_makes_room_for_a_person():
    evening = Evening()
    for _ in range(6):
        evening.table.seating.add_bot("easy")
    assert evening.join("Robo", bot=True).parted == GoodbyeReason.NO_SEAT
    assert evening.join("Ann").table.mine
    assert evening.join("Boris").table.seat is None


def test_names_that_differ_only_in_case_or_spacing_are_told_apart():
    evening = Evening()
    guests = [evening.join(name) for name in ("Ann Lee", "annlee", "ANN  LEE", "\x1b")]
    assert guests[0].names == ["Ann Lee", "annlee 2", "ANN LEE 3", "?"]


def test_a_table_name_stays_text_even_in_the_record():
    evening = Evening(Settings(name="\x1bKitchen\udcff"))
    evening.start()
    assert b'"table":"Kitchen"' in evening.record_file.read_bytes()


def test_a_latecomer_watches_with_the_public_view_and_can_sit_for_the_next_game():
    evening = Evening()
    ann, _, _ = evening.auction()
    late = evening.join("Dima")
    assert (late.view.seat, late.view.hand, late.view.prompt) == (None, (), None)
    assert late.events == ann.events
    assert late.ask(late.answer(rules.Bid(10))) == late.ask(r.Pause(True)) == Denial.NOT_SEATED
    assert late.ask(r.Sit()) == Denial.GAME_RUNNING
    ann.do(r.EndNow())
    late.do(r.Sit())
    assert late.table.seat == 3


def test_a_seventh_person_watches_until_a_seat_is_free():
    evening = Evening()
    boris, seventh = evening.seat(6)[1], evening.join("Gerd")
    assert seventh.ask(r.Sit()) == Denial.TABLE_FULL
    boris.do(r.Leave())
    seventh.do(r.Sit())
    assert (seventh.table.seat, boris.table.seat) == (5, None)


def test_a_newcomer_is_not_told_a_past_game_whose_seats_mean_nothing_now():
    evening = Evening()
    ann, _, _ = evening.auction()
    ann.do(r.EndNow())
    ann.do(r.Leave())
    assert evening.join("Dima").events == []


def test_chat_and_taunts_reach_everyone_and_stay_in_the_story():
    evening = Evening()
    ann, boris, _ = evening.start()
    boris.do(r.Say("mine,\n\x1bI say"))
    boris.do(r.Say(" "))
    boris.do(r.Taunt(2))
    talk = [Said("Boris", 1, "mine, I say"), Said("Boris", 1, taunt=2)]
    assert ann.told == talk
    assert evening.join("TV", watch=True).told[:2] == talk


def test_a_chatterbox_must_wait_and_only_they():
    evening = Evening()
    ann, boris, _ = evening.seat()
    assert [ann.ask(r.Taunt(0)) for _ in range(9)] == [None] * 8 + [Denial.TOO_TALKATIVE]
    boris.do(r.Taunt(0))
    evening.time.advance(1)
    ann.do(r.Taunt(0))


def test_old_talk_is_forgotten_but_never_the_game(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_TALK", 3)
    ann, _, _ = Evening().auction()
    for number in range(6):
        ann.do(r.Say(str(number)))
    again = ann.come_back()
    assert again.told == [*ann.events, *(Said("Ann", 0, text) for text in "345")]


@pytest.mark.parametrize("ending", ["played out", "ended early"])
def test_the_record_is_sent_to_everyone_after_the_end_and_never_before(ending):
    evening = instant()
    guests = [*evening.start(2, bots=1), evening.join("TV", watch=True)]
    evening.play_on(60)
    guests[1] = guests[1].come_back()
    assert [guest.record for guest in guests] == [None] * 3
    evening.play_on() if ending == "played out" else guests[0].do(r.EndNow())
    for guest in guests:
        assert guest.record.outcome().phase == guest.view.phase
        assert guest.view.phase.early == (ending == "ended early")


def test_a_network_bot_is_marked_as_one():
    assert Evening().join("", bot=True).table.players[0].kind == MemberKind.PROGRAM
