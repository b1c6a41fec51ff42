from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, Happening
from kuhhandel.protocol.news import Notice
from kuhhandel.rules import Animal, Variant, events
from tests.support.fake_table import Evening, instant

SHORT = Variant(rules.SHORT_DECK)
TINY = Variant((Animal.COW, Animal.PIG, Animal.DONKEY))


def test_the_owner_picks_a_variant_in_the_lobby_and_everyone_is_shown_it():
    ann, boris, _ = (evening := Evening()).seat()
    assert boris.ask(r.SetVariant(SHORT)) == Denial.NOT_OWNER
    ann.do(r.SetVariant(SHORT))
    assert boris.table.variant == SHORT
    ann.do(r.Start())
    assert (boris.view.deck, record.read(evening.record_file).header.variant) == (24, SHORT)
    for late in r.SetVariant(TINY), r.SetHeadStart(ann.id, True), r.MoveToSeat(ann.id, 1):
        assert ann.ask(late) == Denial.GAME_RUNNING


def test_a_head_start_follows_its_player_when_seats_are_moved_or_left():
    ann, boris, _, dima = Evening().seat(4)
    ann.do(r.SetHeadStart(dima.id, True))
    ann.do(r.MoveToSeat(dima.id, 2))
    assert (ann.names, ann.table.variant.head_start) == (["Ann", "Boris", "Dima", "Cleo"], (2,))
    boris.do(r.Leave())
    ann.do(r.SetVariant(SHORT))
    ann.do(r.Start())
    assert (dima.view.seat, dima.view.cash, ann.view.cash) == (1, 190, 90)


def test_a_head_start_in_the_settings_goes_to_whoever_first_fills_that_seat():
    ann, _, cleo = Evening(variant=Variant(head_start=(2,))).seat()
    ann.do(r.MoveToSeat(cleo.id, 0))
    assert ann.table.variant.head_start == (0,)
    ann.do(r.SetHeadStart(cleo.id, False))
    assert ann.table.variant == rules.CLASSIC


def test_a_variant_game_is_resumed_as_it_was_and_played_again_the_same_way():
    evening = instant(variant=Variant(TINY.animals, "once", True, (5,)), cards=())
    guests = evening.start(6)
    evening.play_on(20)
    evening.kill()
    again = Evening.resumed()
    back = [guest.come_back(again) for guest in guests]
    assert back[5].view == guests[5].view
    again.play_on()
    back[0].do(r.Start())
    assert back[5].view.variant == guests[5].view.variant


def test_a_lesson_turns_its_cards_up_in_the_order_given():
    order = tuple(sorted(TINY.deck()))
    evening = instant(variant=TINY, deck_order=order, lesson=True, cards=())
    [ann] = evening.start(1, bots=2)
    evening.play_on()
    assert tuple(e.card for e in ann.events if isinstance(e, events.CardTurned)) == order
    header = ann.record.header
    assert (header.kind, header.levels) == ("lesson", (None, "normal", "normal"))


def test_tonights_score_adds_up_and_waits_for_a_player_who_went_away():
    evening = instant(variant=TINY, cards=())
    ann, boris, _ = evening.seat()
    games = []
    for _ in range(2):
        ann.do(r.Start())
        evening.play_on()
        games.append(ann.record.outcome())
    boris.drop()
    evening.time.advance(61)
    table = boris.come_back().table
    wins, points = sum(1 in g.phase.winners for g in games), sum(g.scores[1] for g in games)
    assert (table.games_played, table.players[1].name) == (2, "Boris")
    assert (table.players[1].wins, table.players[1].points) == (wins, points)
    assert sum(each.wins for each in table.players) >= 2


def test_hints_given_in_mid_game_are_told_to_all_and_outlast_a_resume():
    ann, boris, cleo = (evening := Evening()).seat()
    ann.do(r.Start())
    assert boris.ask(r.SetHints(boris.id, True)) == Denial.NOT_OWNER
    ann.do(r.SetHints(boris.id, True))
    assert Notice(Happening.HINTS, "Boris") in cleo.told
    assert [each.hints for each in cleo.table.players] == [False, True, False]
    evening.table.close(None)
    assert [each.hints for each in Evening.resumed().table.seating.players] == [False, True, False]
