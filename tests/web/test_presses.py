"""A press from an earlier frame does what its button said then, or is explained."""

import asyncio

import pytest

from kuhhandel import protocol
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Pause, Start
from kuhhandel.rules import Auction, Bid, Bidding, MaySell, Pass, Sell, events
from kuhhandel_client.play.core import guard
from kuhhandel_client.web import tab as tabs
from tests.support.browser.kit import member, seated
from tests.support.network.kit import soon
from tests.support.screens.fingers import Fingers

EXPLAINED = "The screen changed before your press arrived"


async def auction(evening, **settings):
    """Ada sells. Tom has no screen, and Ben is in a browser."""
    host = await evening.host(**settings)
    ada, tom = await evening.player(host, "Ada"), await evening.player(host, "Tom")
    ben = await evening.tab("Ben")
    await seated(host, "Ben")
    ada.send(Start())
    await soon(ada.until(lambda: ada.view))
    assert ada.view.turn == ada.view.seat
    ada.play(Auction(), ada.view)
    await soon(tom.until(lambda: tom.view and tom.view.prompt))
    await ben.sees("What will you bid")
    return host, ada, tom, ben


async def bid(tom, ben, amount):
    tom.play(Bid(amount), tom.view)
    await ben.sees(f"Tom bids {amount}")


def made_by_ben(session, kind=events.BidMade):
    return [each for each in session.events if isinstance(each, kind) and each.seat == 2]


async def settled(ben, session):
    """Whatever Ben has pressed so far has reached the table, and this session has heard of it."""
    await ben.press(type="say", text="So")
    await soon(session.until(lambda: any(getattr(t, "text", "") == "So" for t in session.told)))


async def win(ada, tom, ben):
    await ben.tap("Bid 10")
    await soon(tom.until(lambda: tom.view.phase.price))
    tom.play(Pass(), tom.view)
    await ben.tap("Finish")
    await soon(ada.until(lambda: isinstance(ada.view.prompt, MaySell)))
    ada.play(Sell(), ada.view)
    await ben.sees("exactly right")


async def test_no_button_moves_when_you_take_the_lead(evening):
    _host, _ada, tom, ben = await auction(evening)

    def places():
        return {each["label"]: each["place"] for each in ben.view["choices"] if each["label"]}

    before = places()
    await ben.tap("Bid 10")
    await ben.sees("You lead with 10")
    assert places() == {label: before[label] for label in ("Amount…", "Pass")}
    await ben.tap("Amount…")
    await ben.tap("Bid 20")
    await soon(tom.until(lambda: tom.view.phase.price == 20))


@pytest.mark.parametrize("by_key", [False, True])
async def test_a_late_bid_of_10_never_bids_60(evening, by_key):
    _host, ada, tom, ben = await auction(evening)
    press = await ben.aim("Bid 10")
    await bid(tom, ben, 50)
    await ben.press(**({"type": "key", "key": " ", "frame": press["frame"]} if by_key else press))
    await ben.sees("Tom is quicker with 50. Your bid was not made.")
    await settled(ben, ada)
    assert made_by_ben(ada) == []


async def test_a_late_bid_that_is_still_high_enough_counts_as_it_stood(evening):
    _host, ada, tom, ben = await auction(evening)
    tap = await ben.aim("50")
    await bid(tom, ben, 20)
    await ben.press(**tap)
    await settled(ben, ada)
    assert [each.amount for each in made_by_ben(ada)] == [50]


async def test_a_late_pass_does_not_pass_at_the_new_price(evening):
    _host, ada, tom, ben = await auction(evening)
    tap = await ben.aim("Pass")
    await bid(tom, ben, 20)
    await ben.press(**tap)
    await settled(ben, ada)
    assert made_by_ben(ada, events.Passed) == []


async def test_a_tap_from_before_the_hammer_is_explained(evening):
    _host, ada, tom, ben = await auction(evening)
    tap = await ben.aim("50")
    await win(ada, tom, ben)
    await ben.press(**tap)
    await ben.sees(EXPLAINED)
    assert "Your money: 90" in ben.text


async def test_paying_needs_the_cards_to_have_been_seen(evening):
    _host, ada, tom, ben = await auction(evening)
    await win(ada, tom, ben)
    tap = await ben.aim("Pay")
    await ben.press(type="card", value=50, by=1)
    await ben.press(**tap)
    await ben.sees(EXPLAINED)
    await ben.press(type="card", value=50, by=-1)
    await ben.tap("Pay")
    await ben.sees("Your money: 80")


async def test_a_press_that_is_sent_again_after_a_lost_connection_counts_once(evening):
    _host, _ada, _tom, ben = await auction(evening)
    await ben.tap("Amount…")
    tap = await ben.aim("+10") | {"number": 2, "after": 0, "time": 0}
    await ben.press(**tap)
    again = await evening.tab("Ben", secret=ben.secret, returning=True)
    await again.sees("Bid 20")
    await again.websocket.send_json(tap)
    await again.press(**tap | {"number": 3})
    await again.until(lambda: again.frame["taken"] == 3)
    assert "Bid 30" in again.text


async def test_a_key_behind_the_one_that_closes_a_dialog_bids_nothing_unseen(evening):
    _host, ada, tom, ben = await auction(evening)
    await ben.tap("menu")
    frame = ben.frame["number"]
    tom.play(Bid(50), tom.view)
    await ben.until(lambda: ben.pages[0]["view"]["scene"]["number"] == 50)
    for key in "escape", " ":
        await ben.press(type="key", key=key, frame=frame)
    await ben.sees(EXPLAINED)
    await settled(ben, ada)
    assert made_by_ben(ada) == []


async def test_a_press_for_an_unknown_frame_is_explained(evening):
    _host, ada, _tom, ben = await auction(evening)
    await ben.press(**await ben.aim("Bid 10") | {"frame": 1})
    await ben.sees(EXPLAINED)
    await settled(ben, ada)
    assert made_by_ben(ada) == []


@pytest.mark.usefixtures("guarded")
async def test_a_price_must_have_stood_on_the_page_long_enough_to_be_read(evening, monkeypatch):
    _host, ada, tom, ben = await auction(evening)
    await bid(tom, ben, 50)
    tap = await ben.aim("Bid 60")
    # The tap is a long time on its way, which makes it no more deliberate.
    monkeypatch.setattr(guard, "monotonic", lambda now=guard.monotonic: now() + 3)
    await ben.press(**tap, after=0)
    await ben.sees("Your bid was not made")
    await ben.press(**tap, after=1000)
    await settled(ben, ada)
    assert [each.amount for each in made_by_ben(ada)] == [60]


async def test_the_hammer_waits_until_the_clock_has_run_out_on_the_page(evening, monkeypatch):
    monkeypatch.setattr(Pace, "stretch", 0.02)
    _host, ada, _tom, ben = await auction(evening, pace=Pace.NORMAL)
    tap = await ben.aim("Bid 10")
    await soon(ada.until(lambda: ada.countdown.waiting_for == (2,)))
    await ben.press(**tap)
    await soon(ada.until(lambda: made_by_ben(ada) and ada.countdown.waiting_for == (2,)))
    await ben.until(lambda: ben.frame["countdown"]["number"] == ada.countdown.number)
    assert isinstance(ada.view.phase, Bidding)
    await ben.websocket.send_json({"type": "time_up", "number": ada.countdown.number})
    async with asyncio.timeout(5):
        await ada.until(lambda: isinstance(ada.view.prompt, MaySell))


async def test_a_silent_page_is_away_and_is_back_when_it_answers(evening, monkeypatch):
    monkeypatch.setattr(protocol, "BEAT", 0.1)
    monkeypatch.setattr(tabs, "SECONDS_BETWEEN_BEATS", 0.02)
    host, _ada, _tom, ben = await auction(evening)
    ben.answering = False
    await soon(host.until(lambda: member(host, "Ben").away))
    ben.answering = True
    await seated(host, "Ben")
    await ben.aim("Bid 10")


@pytest.fixture
def stopped(monkeypatch):
    """The host's clock for presses, which moves only when the test says so."""
    monkeypatch.setattr(guard, "monotonic", clock := Fingers())
    clock.freeze()
    return clock


async def double_tap(ben, fingers, first, second):
    """Two taps on one spot. The frame for the first was 0.7 s late, and the next is on time."""
    tap = await ben.aim(first)
    fingers.wait(0.7 + 1)
    await ben.press(**tap, after=1000, time=500_000)
    tap = await ben.aim(second)
    fingers.wait(0.4)
    await ben.press(**tap, after=380, time=500_400, elsewhere=False)


@pytest.mark.usefixtures("guarded")
async def test_a_double_tap_after_a_late_frame_does_not_answer_the_next_question(evening, stopped):
    _host, _ada, tom, ben = await auction(evening)
    await double_tap(ben, stopped, "Amount…", "+100")
    assert "Bid 10" in ben.text
    assert "Bid 110" not in ben.text

    # It is the page's clock that says so, and by that this one is no double tap.
    stopped.wait(0.6)
    await ben.press(**await ben.aim("Bid 10"), after=0, time=501_000, elsewhere=False)
    await soon(tom.until(lambda: tom.view.phase.price == 10))


@pytest.mark.usefixtures("guarded")
async def test_a_double_tap_on_resume_makes_no_bid(evening, stopped):
    _host, ada, _tom, ben = await auction(evening)
    ada.send(Pause(True))
    await double_tap(ben, stopped, "Resume", "Bid 10")
    await settled(ben, ada)
    assert made_by_ben(ada) == []


async def test_the_second_half_of_a_double_tap_that_worked_is_not_called_too_late(evening):
    _host, ada, tom, ben = await auction(evening)
    await win(ada, tom, ben)
    tap = await ben.aim("Pay")
    await ben.press(**tap, time=500_000)
    await ben.sees("Your money: 80")
    await ben.press(**tap, time=500_200, elsewhere=False)
    assert EXPLAINED not in ben.text
