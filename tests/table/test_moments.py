"""The table is held while the screens show a trade, a bluff called, donkey money or a quartet."""

import pytest
from msgspec.structs import replace

from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.moments import MomentKind, moment_at, moments
from kuhhandel.protocol.news import Refused
from kuhhandel.protocol.pace import Pace
from kuhhandel.record.standings import summarise
from kuhhandel.rules import Accept, Animal, Auction, Bid, Challenge, Counter, Reason, Sell
from kuhhandel_server import limits, saved_games
from tests.support.disks import failing_disk
from tests.support.fake_table import Evening, assert_hammer_falls_in


def challenged(cows=1, offer=(10,), last=False, bots=0, **options):
    """Ann has challenged Boris for cows. It is the game's `last` trade if nothing else is left."""
    evening = Evening(**options)
    guests = evening.start(3, bots)
    match = evening.table.match
    herds = ({Animal.COW: cows}, {Animal.COW: cows}, *match.game.herds[2:])
    match.game = replace(match.game, herds=herds, deck={} if last else {Animal.GOAT: 4})
    guests[0].play(Challenge(1, Animal.COW, offer))
    return guests


def kinds(guest):
    return [each.kind for each in moments(guest.held.events, guest.table.pace)]


def assert_held_for(seconds, guest):
    guest.evening.time.advance(seconds - 0.01)
    assert guest.held
    guest.evening.time.advance(0.02)
    assert not guest.held


@pytest.mark.parametrize(
    ("pace", "seconds"), [(Pace.NORMAL, 3), (Pace.UNTIMED, 3), (Pace.RELAXED, 6), (Pace.FAST, 2)]
)
def test_a_trade_is_held_for_as_long_as_the_pace_says(pace, seconds):
    _, boris, cleo = challenged(pace=pace)
    before = cleo.view
    boris.play(Accept())
    assert (cleo.held.left, cleo.held.total) == (seconds * 1000, seconds * 1000)
    assert (kinds(cleo), cleo.held.before) == ([MomentKind.TRADE], before)
    assert_held_for(seconds, cleo)


def test_nothing_is_held_at_the_instant_pace():
    _, boris, cleo = challenged(pace=Pace.INSTANT)
    boris.play(Accept())
    assert cleo.held is None


def test_a_tie_has_its_moment_and_the_tie_that_settles_the_trade_has_only_the_trades():
    ann, boris, cleo = challenged()
    boris.play(Counter((10,)))
    assert kinds(cleo) == [MomentKind.TIE]
    assert_held_for(2.5, cleo)
    ann.play(rules.Reoffer((10,)))
    boris.play(Counter((10,)))
    assert kinds(cleo) == [MomentKind.TRADE]


def test_a_quartet_is_shown_after_the_trade_that_closed_it():
    _, boris, cleo = challenged(cows=2)
    boris.play(Accept())
    shown = [moment_at(cleo.held.events, seconds / 4) for seconds in (0, 1.25, 3.25, 4)]
    assert [kind for kind, _ in shown] == [MomentKind.TRADE] * 2 + [MomentKind.QUARTET] * 2
    assert [share for _, share in shown] == pytest.approx([0, 0.5, 0.5, 1])
    assert_held_for(4, cleo)


def test_a_bystander_learns_nothing_from_a_trades_moment():
    wires = []
    for offer, counter in [((), (50,)), ((10,), (50,)), ((0,), (10,))]:
        _, boris, cleo = challenged(offer=offer, id="a")
        cleo.wire.clear()
        boris.play(Counter(counter))
        cleo.evening.time.advance(1)
        again = cleo.come_back()
        cleo.evening.time.advance(10)
        wires.append((cleo.wire, again.wire[1:]))
    assert wires[0] == wires[1] == wires[2]


def test_the_auction_clock_starts_when_the_donkey_money_has_arrived():
    ann, _, _ = Evening(cards=["donkey"]).auction()
    assert (kinds(ann), ann.countdown.running) == ([MomentKind.DONKEY], False)
    assert_hammer_falls_in(1.5 + 8, ann)


def test_bidding_reopens_when_the_hand_that_was_caught_short_has_been_shown():
    ann, boris, _ = Evening().auction()
    boris.play(Bid(200))
    ann.evening.time.advance(8)
    ann.play(Sell())
    assert kinds(ann) == [MomentKind.CAUGHT_SHORT]
    assert_hammer_falls_in(3 + 8, ann)


def test_no_time_limit_runs_during_a_moment():
    ann, boris, _ = challenged(house_rules=rules.HouseRules(time_limit=5))
    boris.play(Accept())
    ann.evening.time.advance(3)
    assert (ann.held, ann.countdown.left) == (None, 5000)


def test_no_bot_moves_during_a_moment():
    [ann] = Evening(cards=["donkey"]).auction(1, bots=4)
    ann.evening.time.advance(1.5 + 0.69)
    assert len(ann.events) == 2


def test_a_screen_that_reconnects_joins_in_the_middle_of_the_moment():
    ann, boris, _ = challenged()
    boris.play(Counter((50,)))
    ann.evening.time.advance(1)
    assert ann.come_back().held == replace(ann.held, left=2000)


def test_a_move_sent_during_a_moment_is_made_once_when_it_ends():
    ann, boris, _ = challenged()
    boris.play(Accept())
    for _ in range(20):
        boris.play(Auction())
    ann.evening.time.advance(2.9)
    assert not ann.bidding
    ann.evening.time.advance(0.2)
    assert ann.bidding
    assert not any(isinstance(each, Refused) for each in boris.heard)


@pytest.mark.parametrize(
    ("meanwhile", "reason"), [(r.Pause(True), Denial.PAUSED), (r.EndNow(), Reason.GAME_OVER)]
)
def test_a_kept_move_that_can_no_longer_be_made_is_refused(meanwhile, reason):
    ann, boris, _ = challenged()
    boris.play(Accept())
    boris.do(play := boris.answer(Auction()))
    ann.do(meanwhile)
    ann.evening.time.advance(3)
    assert not ann.bidding
    assert [each for each in boris.heard if isinstance(each, Refused)] == [Refused(reason, 0, play)]


def test_only_a_few_moves_are_kept_for_one_player():
    _, boris, _ = Evening(cards=["donkey"]).auction()
    answers = [boris.ask(boris.answer(Bid(10 * n))) for n in range(1, 11)]
    assert answers == [None] * limits.MOVES_KEPT_IN_A_HOLD + [Denial.PAUSED] * 2


def test_the_last_trade_gets_its_moment_before_the_result():
    ann, boris, _ = challenged(cows=2, last=True)
    boris.play(Accept())
    ann.evening.time.advance(3.9)
    assert (ann.record, ann.table.playing, bool(ann.held)) == (None, True, True)
    ann.evening.time.advance(0.2)
    assert (ann.table.playing, ann.held) == (False, None)
    assert ann.record


def test_whoever_leaves_during_the_last_moment_keeps_their_result():
    evening = Evening(pace=Pace.UNTIMED)
    ann, boris = evening.start(2, bots=1)
    while not evening.table.match.over:
        evening.play_on(1)
    assert ann.held
    boris.do(r.Leave())
    evening.time.advance(10)
    summary = summarise(record.read(evening.record_file))
    assert (summary.players[1], summary.scores) == ("Boris", ann.view.scores)


def test_whoever_leaves_during_the_last_moment_keeps_tonights_score():
    ann, boris, _ = challenged(cows=2, last=True)
    boris.play(Accept())
    ann.do(r.Leave())
    assert not any(each.points for each in boris.table.players + boris.table.spectators)
    ann.evening.time.advance(10)
    [leaver], bot = boris.table.spectators, boris.table.players[0]
    assert (leaver.wins, leaver.points, bot.wins, bot.points) == (1, 800, 0, 0)


def test_a_moment_can_be_skipped_in_solo_play_and_nowhere_else():
    [solo] = Evening(cards=["donkey"], lan=False).auction(1, bots=2)
    assert solo.held.skippable
    solo.do(r.SkipMoment())
    assert (solo.held, solo.countdown.running) == (None, True)

    ann, _, _ = Evening(cards=["donkey"]).auction()
    assert (ann.ask(r.SkipMoment()), ann.held.skippable) == (Reason.NOT_NOW, False)
    assert_held_for(1.5, ann)


def test_a_bot_whose_only_move_is_an_auction_makes_it_at_once():
    evening = Evening()
    [ann] = evening.auction(1, bots=2)
    while ann.view.turn == 0:
        evening.play_on(1)
    evening.time.advance(0.41)
    assert ann.bidding


@pytest.mark.parametrize("then", ["killed", "closed"])
def test_a_game_whose_end_was_not_saved_is_not_reopened_if_its_host_stops_in_the_last_moment(then):
    evening = Evening(pace=Pace.UNTIMED)
    ann, _, _ = evening.start()
    with failing_disk():
        evening.play_on(1)
        ann.do(r.PlayUnsaved())
        while not evening.table.match.over:
            evening.play_on(1)
        assert (bool(ann.held), ann.record) == (True, None)
        evening.kill() if then == "killed" else evening.table.close(None)
    assert saved_games() == ([], [])
