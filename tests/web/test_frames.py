"""A frame may be left out to save time, but a press is judged as if it had been sent."""

from kuhhandel.rules import Auction, MayChoose, MaySell, Pass, Sell
from tests.support.network.kit import soon
from tests.web.test_presses import EXPLAINED, auction, settled


async def test_a_second_enter_on_a_stalled_page_does_not_answer_the_next_question(evening):
    _host, ada, tom, ben = await auction(evening)
    tom.play(Pass(), tom.view)
    await ben.tap("Pass")
    await soon(tom.until(lambda: isinstance(tom.view.prompt, MayChoose)))
    await ben.until(lambda: "What will you bid" not in ben.text and "Bid 10" not in ben.text)
    tom.play(Auction(), tom.view)
    await ben.tap("Bid 10")
    await soon(ada.until(lambda: getattr(ada.view.phase, "price", 0)))
    ada.play(Pass(), ada.view)
    await ben.tap("Finish")
    await soon(tom.until(lambda: isinstance(tom.view.prompt, MaySell)))
    tom.play(Sell(), tom.view)
    await ben.sees("exactly right")
    enter = {"type": "key", "key": "Enter", "frame": ben.frame["number"], "after": 60_000}
    await ben.press(**enter)
    await ben.sees("Your turn!")
    await ben.press(**enter)
    await settled(ben, ada)
    assert ada.view.deck == 38
    await ben.sees(EXPLAINED)
