from msgspec.structs import replace

from kuhhandel import record, rules
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Refused, Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Animal, Auction, Bid, Hammer, Pass, Reason, Sell
from kuhhandel_server import limits
from tests.support.fake_table import Evening, instant


def test_the_host_draws_the_card_whatever_the_player_names():
    ann, _, _ = Evening(cards=["goose"]).start()
    ann.play(Auction(Animal.HORSE))
    assert ann.view.phase.card == "goose"


def test_an_illegal_move_is_refused_to_its_sender_alone_and_changes_nothing():
    evening = Evening()
    ann, boris, _ = evening.auction()
    before = evening.record_file.read_bytes(), list(ann.wire)
    assert boris.ask(boris.answer(Hammer())) == Reason.CLOCK_ONLY
    boris.ask(too_high := boris.answer(Bid(280)))
    assert boris.heard[-1] == Refused(Reason.TOO_HIGH, 270, too_high)
    assert (evening.record_file.read_bytes(), ann.wire) == before


def test_bids_do_not_make_each_other_stale_and_the_first_to_arrive_wins():
    ann, boris, cleo = Evening().auction()
    same, higher = cleo.answer(Bid(10)), cleo.answer(Bid(30))
    boris.play(Bid(10))
    assert cleo.ask(same) == Reason.TOO_LOW
    cleo.do(higher)
    assert ann.view.phase.leader == 2


def test_a_pass_answers_only_the_price_it_saw():
    _, boris, cleo = Evening().auction()
    late = cleo.answer(Pass())
    boris.play(Bid(10))
    assert cleo.ask(late) == Denial.STALE


def test_a_late_bid_never_lands_on_the_next_card():
    ann, boris, cleo = Evening().auction()
    late = cleo.answer(Bid(10))
    ann.evening.time.advance(8)
    boris.play(Auction())
    assert cleo.ask(late) == Denial.STALE


def test_reopened_bidding_is_a_new_prompt():
    ann, boris, cleo = Evening().auction()
    late = cleo.answer(Bid(10))
    boris.play(Bid(200))
    ann.evening.time.advance(8)
    ann.play(Sell())
    assert cleo.ask(late) == Denial.STALE


def test_every_move_sent_twice_is_refused_the_second_time(monkeypatch):
    evening, answers = instant(), []
    for guest in evening.start():

        def twice(request, ask=guest.ask):
            assert ask(request) is None
            answers.append(ask(request))

        monkeypatch.setattr(guest, "do", twice)
    evening.play_on()
    assert set(answers) == {Denial.STALE, Reason.TOO_LOW, Denial.NO_GAME}


def test_each_move_is_on_disk_before_anyone_is_told_of_it():
    evening, checked = instant(), []

    def check(message):
        if isinstance(message, Update):
            lines = evening.record_file.read_bytes().count(b"\n")
            checked.append(lines == 1 + evening.table.match.game.moves)

    for guest in evening.start(2, bots=1):
        guest.on_news = check
    evening.play_on(100)
    assert len(checked) >= 200
    assert all(checked)


def test_a_game_that_will_not_end_is_scored_before_its_record_outgrows_a_reader(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 20)
    evening = instant()
    evening.start()
    evening.play_on(20)
    assert record.read(evening.record_file).outcome().phase.early


def numbered(guest, move, number):
    return replace(guest.answer(move), number=number)


def test_a_numbered_move_is_acknowledged_to_its_maker_alone():
    ann, boris, cleo = Evening().auction()
    boris.do(numbered(boris, rules.Bid(10), 7))
    assert [each.heard[-1].counted for each in (ann, boris, cleo)] == [(), (7,), ()]


def test_a_move_sent_again_is_acknowledged_again_and_not_made_twice_even_by_a_resumed_host():
    evening = Evening(pace=Pace.UNTIMED)
    ann, boris, cleo = evening.start()
    made = []
    for guest, move in ((ann, rules.Auction()), (boris, rules.Bid(10)), (cleo, rules.Pass())):
        made.append((guest, numbered(guest, move, len(made) + 1)))
        guest.do(made[-1][1])
    evening.kill()
    resumed = Evening.resumed()
    for guest, play in made:
        (back := guest.come_back(resumed)).do(play)
        assert back.heard[-1].counted == (play.number,)
    assert resumed.table.match.game.moves == 3


def test_a_move_that_another_made_or_made_at_another_price_is_not_acknowledged():
    _, boris, cleo = Evening(pace=Pace.UNTIMED).auction()
    early_pass, same_bid = (numbered(cleo, move, 1) for move in (rules.Pass(), rules.Bid(10)))
    boris.play(rules.Bid(10))
    cleo.play(rules.Pass())
    assert (cleo.ask(early_pass), cleo.ask(same_bid)) == ("stale", "too_low")
