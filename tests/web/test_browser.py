"""The page, in a real browser at a real table."""

import asyncio
import re

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import EndNow, Say, SetWeb, Start
from kuhhandel.rules import Animal, Auction, Bid, MaySell, Variant
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.storage.tickets import Ticket, new_token
from tests.support.browser.kit import LAPTOP, PHONE, member, seated
from tests.support.network.kit import soon
from tests.support.network.slow_link import SlowLink
from tests.support.screens.laptop import laptop, storage_in

THREE_ANIMALS = Variant(animals=(Animal.DONKEY, Animal.COW, Animal.HORSE))
# What a simple soul would press, as labels on the phone and as keys in the terminal.
TAPS = (
    "Pay",
    "Send",
    "Ready",
    "This one",
    "Counter…",
    "Auction",
    "Sell",
    "Finish",
    "Bid 10",
    "Pass",
)
KEYS = {"Pay": "enter", "Send": "enter", "Ready": "enter", "This one": "enter", "Accept": "a"}
KEYS |= {"Auction": "a", "Sell": "s", "Finish": "enter", "Pass": "p"}
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  AudioBufferSourceNode.prototype.start = function () { sounds += this.buffer.duration > 0; };
}"""
HOSTILE = "<img src=x onerror=alert(1)>"


async def through_a_relay(evening, browser, device, **settings):
    relay = await SlowLink(evening.port).open()
    evening.stack.callback(relay.close)
    context = await browser.new_context(**device, reduced_motion="reduce")
    return relay, await evening.visit(context, f"http://127.0.0.1:{relay.port}", **settings)


async def play_in_a_terminal(tom):
    def key():
        offered = {each.label for each in tom.app.visitor.pages[-1].shortcuts() if each.enabled}
        return next((key for label, key in KEYS.items() if label in offered), None)

    while not tom.session.record:
        await tom.until(lambda: tom.session.record or (key() and not tom.session.unanswered))
        if not tom.session.record:
            await tom.press(key())


_NEXT_TAP = """(labels) => {
  if (document.querySelector(".result")) return ["over"];
  const offered = [...document.querySelectorAll(".choices .button:not([aria-disabled]) span")];
  for (const label of labels) {
    const box = offered.find((each) => each.textContent === label)?.getBoundingClientRect();
    if (box) return [label, box.x + box.width / 2, box.y + box.height / 2];
  }
}"""


async def play_by_touch(guest, interruptions):
    """Returns what was tapped. Each interruption takes the place of the first tap on its label."""
    page, tapped = guest.page, []
    while True:
        label, *spot = await (await page.wait_for_function(_NEXT_TAP, arg=TAPS)).json_value()
        if label == "over":
            return tapped
        if label == "Ready" and await (cards := page.locator(".hand button:not(.spent)")).count():
            await guest.touch(cards.last)
        if interruption := interruptions.pop(label, None):
            await interruption(guest.button(label))
        else:
            # By its place, as a finger does: in an auction the button may change meanwhile.
            await page.touchscreen.tap(*spot)
            await guest.taken()
        tapped.append(label)


async def test_a_whole_game_by_touch_against_a_terminal(evening, browser, home):
    host = await evening.host(bots=1, pace=Pace.INSTANT, variant=THREE_ANIMALS)
    relay, guest = await through_a_relay(evening, browser, PHONE, tips=False)
    page = guest.page
    await guest.sees("What should the others call you?")
    assert await page.evaluate("document.activeElement.tagName") != "INPUT"
    await page.get_by_label("What should the others call you?").fill("Bärbel")
    await guest.touch(guest.button("OK"))
    seat = await seated(host, "Bärbel")

    await guest.button("talk").tap()
    await page.get_by_label("Your message").fill("Muh")
    await guest.touch(guest.button("Send"))
    await guest.sees("Bärbel: Muh")
    assert not await page.locator(".chat").count()

    async def stall(button):
        relay.stall()
        await button.tap()
        await guest.sees("The connection is slow")
        relay.restore()
        await guest.taken()

    async def reload(button):
        pile = await page.locator(".pile").text_content()
        await guest.touch(guest.button("hide money"))
        await page.reload()
        await guest.sees("Hidden. Hold the eye to look.")
        assert not await page.locator(".stack .held").count()
        await guest.touch(guest.button("show money"))
        assert await page.locator(".pile").text_content() == pile
        await guest.touch(button)

    route = FixedRoute(Endpoint("127.0.0.1", host.settings.port))
    joining = lambda app: app.entrance.enter(route, Ticket(new_token(), "Tom"))  # noqa: E731
    async with laptop(storage_in(home / "tom", "Tom"), opening=joining) as tom:
        await tom.sees("Start the game")
        await tom.press("s")
        await tom.sees("Your money")
        interruptions = {"Auction": stall, "Ready": reload}
        tapped, _ = await asyncio.gather(
            play_by_touch(guest, interruptions), play_in_a_terminal(tom)
        )
        await tom.sees("Final score")
        place = tom.visit.names.index("Bärbel")
        score = tom.session.record.outcome().scores[place]

    assert not interruptions
    assert {"Auction", "Send"} <= {*tapped}
    assert member(host, "Bärbel") is seat

    # As with --once.
    await host.close()
    await guest.sees("The host has closed the table.")
    row = page.locator(".scores li", has_text="Bärbel").locator(".points")
    assert (await row.text_content()).split()[-1] == str(score)
    async with page.expect_download() as saving:
        await guest.button("Download").tap()
    saved = await saving.value
    assert saved.suggested_filename == host.record_file.name
    assert (await saved.path()).read_bytes() == host.record_file.read_bytes()
    assert guest.errors == []
    own = (f"http://127.0.0.1:{relay.port}/", f"ws://127.0.0.1:{relay.port}/")
    assert [url for url in guest.requests if not url.removeprefix("blob:").startswith(own)] == []


async def test_a_tap_counts_as_it_was_meant_on_a_bad_link(evening, browser, monkeypatch):
    host = await evening.host()
    ada, tom = await evening.player(host, "Ada"), await evening.player(host, "Tom")
    relay, guest = await through_a_relay(evening, browser, PHONE, name="Ben", tips=False)
    await seated(host, "Ben")
    ada.send(Start())
    await soon(ada.until(lambda: ada.view))
    ada.play(Auction(), ada.view)
    await guest.page.evaluate(COUNT_SOUNDS)
    await guest.button("Bid 10").wait_for()

    relay.stall()
    tom.play(Bid(50), ada.view)
    await soon(ada.until(lambda: ada.view.phase.price == 50))
    await guest.button("Bid 10").tap()
    relay.restore()
    await guest.sees("Tom is quicker with 50. Your bid was not made.")

    # The connection dies with the tap in it, and only then does the table's clock run out.
    monkeypatch.setattr(Pace, "stretch", 0.3)
    host.settings.pace = Pace.NORMAL
    tom.play(Bid(60), ada.view)
    await guest.button("Bid 70").wait_for()
    relay.stall()
    await guest.button("Bid 70").tap()
    await soon(ada.until(lambda: ada.countdown and ada.countdown.waiting_for == (2,)))
    relay.drop()
    relay.restore()
    # The page itself says when the next countdown is over, or this would take six seconds more.
    async with asyncio.timeout(5.5):
        await ada.until(lambda: isinstance(ada.view.prompt, MaySell))
    assert (ada.view.prompt.leader, ada.view.prompt.price) == (2, 70)
    await guest.page.wait_for_function("() => window.sounds > 0")


async def test_a_laptop_has_the_terminals_keys_and_keeps_the_browsers(evening, browser):
    host = await evening.host()
    ada, _tom = await evening.player(host, "Ada"), await evening.player(host, HOSTILE[:20])
    context = await browser.new_context(**LAPTOP, locale="de-AT")
    guest = await evening.visit(context, name="Ben", tips=False)
    page, ben = guest.page, await seated(host, "Ben")
    await guest.sees("freier Platz")
    ada.send(Say(HOSTILE))
    await guest.sees(HOSTILE)
    assert not await page.locator("img").count()
    await page.get_by_role("log").get_by_text(HOSTILE).wait_for(state="attached")

    await page.keyboard.type("tMuh, xq!\n")
    await soon(ada.until(lambda: getattr(ada.told[-1], "text", "") == "Muh, xq!"))
    ada.send(Start())
    await soon(ada.until(lambda: ada.view))
    ada.play(Auction(), ada.view)
    await guest.button(re.compile("10")).first.wait_for()
    await page.keyboard.type("30\n")
    await soon(ada.until(lambda: ada.view.phase.price == 30))
    left_alone = """(keys) => keys.map((key) => document.body.dispatchEvent(
      new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true })))"""
    theirs = [
        {"key": "F5"},
        {"key": "Tab"},
        {"key": "v", "ctrlKey": True},
        {"key": "r", "metaKey": True},
    ]
    assert await page.evaluate(left_alone, [*theirs, {"key": "Backspace"}]) == [*[True] * 4, False]

    ada.send(SetWeb(False))
    await page.locator(".reason").wait_for()
    await soon(ada.until(lambda: not ada.table.web_port))
    ada.send(SetWeb(True))
    await page.locator(".table").wait_for()
    other = await evening.visit(context)
    await guest.sees("in einem anderen Tab")
    await other.page.close()
    await page.locator(".splash .primary").click()
    await page.locator(".table").wait_for()
    assert await seated(host, "Ben") is ben

    # The result is still to be had once the next game has begun.
    ada.send(EndNow())
    await page.locator(".result").wait_for()
    ada.send(Start())
    await page.locator(".table").wait_for()
    await guest.button(re.compile("Letzte")).click()
    await page.get_by_role("dialog").locator(".scores").wait_for()
    await page.evaluate("history.back()")
    await page.get_by_role("dialog").wait_for(state="detached")
    assert guest.errors == []
