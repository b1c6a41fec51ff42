import pytest
from msgspec.structs import replace

from kuhhandel.protocol.requests import SkipMoment
from kuhhandel.rules import (
    Accept,
    Animal,
    Auction,
    Bid,
    Challenge,
    Counter,
    Hammer,
    Pay,
    Sell,
    Variant,
)
from kuhhandel.rules.events import Challenged, GameOver, QuartetClosed, TradeWon
from kuhhandel_client.play.core.text import plain
from tests.support.screens.pages import seated
from tests.support.screens.puppets import RICH, position

COWS = [{"cow": 1}, {"cow": 1}]
CHALLENGER, TARGET, BYSTANDER, SPECTATOR = 0, 1, 2, None
ANIMATED = {"animations": True}
# Between the frames, so that the time that a test takes cannot tip one into the next.
SHARES = [(step + 0.37) / 40 for step in range(40)]


def trading(home, seat, **settings):
    game = position(turn=0, herds=COWS, hands=[RICH, RICH])
    return seated(home, game, seat=seat, settings=ANIMATED | settings)


async def frames(home, seat, offer, answer, keys=()):
    """All that this seat is shown, from the answer to the end of the hold."""
    async with trading(home, seat) as (me, table):
        await me.press(*keys)
        await table.play(0, Challenge(1, Animal.COW, offer))
        await table.hold(1, answer, 0)
        views = []
        for share in SHARES:
            await table.hold_on(share)
            views.append((me.view.moment, me.text))
        return views


def changes(values):
    return list(dict.fromkeys(values))


@pytest.mark.parametrize("seat", [CHALLENGER, TARGET])
async def test_the_traders_see_the_cards_counted_one_by_one_from_the_lowest(home, seat):
    shown = [view for view, _ in await frames(home, seat, (100, 10, 50), Counter((200,)))]
    assert changes(each.sides[0].total for each in shown) == [None, 0, 10, 60, 160]
    assert changes(each.sides[1].total for each in shown) == [None, 0, 200]
    assert (shown[0].sides[0].palm, shown[-1].sides[0].palm) == (1, 0)
    assert [side.animals for side in shown[-1].sides] == [0, 2]
    assert plain(shown[-1].caption) == "Boris wins a cow!"


@pytest.mark.parametrize("seat", [BYSTANDER, SPECTATOR])
async def test_everyone_else_sees_the_same_frames_whatever_the_sums(home, seat):
    close = await frames(home, seat, (100, 50), Counter((200,)))
    assert close == await frames(home, seat, (0, 0), Counter((500,)))
    assert all(side.total is None for view, _ in close for side in view.sides)


async def test_to_everyone_else_an_empty_palm_looks_like_one_card(home):
    assert await frames(home, 2, (), Accept()) == await frames(home, 2, (500,), Accept())


async def test_a_trader_who_hides_their_money_sees_no_sums(home):
    for view, text in await frames(home, CHALLENGER, (500,), Counter((200,)), keys="*"):
        assert {card for side in view.sides for card in side.cards} == {None}
        assert "200" not in text
        assert "Only the two traders" not in text


async def test_nothing_tells_the_outcome_before_the_moment_does(home):
    for view, text in await frames(home, TARGET, (0,), Counter((10,))):
        decided = any(side.winner for side in view.sides)
        assert ("Boris wins a cow" in text) == decided
        assert ("Your money: 920" in text) == decided
        assert ("The bluff is called!" in text) == decided
        assert "Your turn!" not in text


async def test_the_quartet_waits_for_its_moment_and_the_winner_for_the_end_of_it(home):
    herds = [{"cow": 2}, {"cow": 2}, {each: 4 for each in Animal if each != Animal.COW}]
    game = position(turn=0, herds=herds, hands=[RICH, RICH])
    async with seated(home, game, seat=BYSTANDER, settings=ANIMATED) as (me, table):
        await table.play(0, Challenge(1, Animal.COW, (0,)))
        await table.hold(1, Counter((10,)), 0)
        seen = []
        for share in SHARES:
            await table.hold_on(share)
            view = me.view
            last_told = type(view.log.told[-1])
            seen.append((view.moment.kind, last_told, view.herds.columns[TARGET].score))
        assert changes(seen) == [
            ("trade", Challenged, 0),
            ("trade", TradeWon, 0),
            ("quartet", QuartetClosed, 800),
        ]
        await table.release()
        assert isinstance(me.view.log.told[-1], GameOver)


@pytest.mark.parametrize("key", "l%")
async def test_the_log_and_the_open_hands_keep_the_outcome_back_too(home, key):
    def tells_the_outcome():
        if key == "%":
            return "Boris 920" in me.text
        return any(isinstance(told, TradeWon) for told in me.page.log().told)

    game = position(turn=0, herds=COWS, hands=[RICH, RICH])
    game = replace(game, variant=Variant(open_money=True))
    async with seated(home, game, seat=BYSTANDER, settings=ANIMATED) as (me, table):
        await table.play(0, Challenge(1, Animal.COW, (0,)))
        await table.hold(1, Counter((10,)), 0.1)
        await me.press(key)
        assert not tells_the_outcome()
        await table.hold_on(0.9)
        assert tells_the_outcome()


async def test_with_animations_off_a_moment_is_its_finished_picture(home):
    async with trading(home, TARGET, animations=False) as (me, table):
        await table.play(0, Challenge(1, Animal.COW, (0, 0)))
        await table.hold(1, Accept(), 0)
        assert "It was a bluff!" in me.text
        assert [side.animals for side in me.view.moment.sides] == [2, 0]


async def test_a_tie_shows_both_piles_and_moves_no_animal(home):
    view, _ = (await frames(home, TARGET, (50,), Counter((50,))))[-1]
    assert [(side.total, side.animals) for side in view.sides] == [(50, 1), (50, 1)]
    assert plain(view.caption) == "A tie!"


async def test_the_next_prompt_waits_for_the_moment(home):
    async with trading(home, TARGET) as (me, table):
        await table.play(0, Challenge(1, Animal.COW, (50,)))
        await table.hold(1, Counter((100,)), 0.9)
        await me.press("a")
        assert (table.moves, me.title) == ([], "Kuhhandel")
        await table.release()
        assert "Your move" in me.title


async def test_whoever_is_caught_short_has_their_hand_laid_out_for_everyone(home):
    async with seated(home, position(), seat=None, settings=ANIMATED) as (me, table):
        for seat, move in (1, Auction(Animal.COW)), (2, Bid(200)), (None, Hammer()):
            await table.play(seat, move)
        await table.hold(1, Sell(), 0.9)
        [side] = me.view.moment.sides
        assert (side.cards, side.total) == ([0, 0, 10, 10, 10, 10, 50], 90)
        assert "110 short" in me.text


async def test_donkey_money_arrives_in_each_hand(home):
    async with seated(home, position(), settings=ANIMATED) as (me, table):
        await table.hold(1, Auction(Animal.DONKEY), 0)
        assert "Your money: 90" in me.text
        await table.hold_on(0.9)
        assert [side.cards for side in me.view.moment.sides] == [(50,)] * 3
        assert "Your money: 140" in me.text


async def test_a_quartet_shows_what_the_multiplier_has_done(home):
    game = position(herds=[{"horse": 4, "rooster": 3}])
    async with seated(home, game) as (me, table):
        for move in (1, Auction(Animal.ROOSTER)), (0, Bid(10)), (None, Hammer()), (1, Sell()):
            await table.play(*move)
        await table.hold(0, Pay((10,)), 0)
        assert "(1000 + 10) × 2 =" in me.text
        assert "Every quartet now counts ×2: 1000 becomes 2020." in me.text


@pytest.mark.parametrize("solo", [True, False])
async def test_a_moment_can_be_skipped_only_where_the_host_allows_it(home, solo):
    async with seated(home, position()) as (me, table):
        await table.hold(1, Auction(Animal.DONKEY), 0)
        await table.hold_on(0, skippable=solo)
        await me.press("enter")
        assert table.sent == [SkipMoment()] * solo
