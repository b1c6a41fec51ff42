"""What a phone or a television does by itself must not break the game."""

import io
import re

import pytest
from PIL import Image

from kuhhandel.protocol.requests import EndNow, Say, Start
from kuhhandel.rules import Auction, MaySell, Pass, Sell
from tests.support.browser.kit import PHONE, seated
from tests.support.browser.stage import prepared
from tests.support.network.kit import soon

PLAYING = (
    "() => { const it = document.querySelector('video'); return !it.paused && it.currentTime; }"
)
CLAIMS_A_MOUSE = "matchMedia = (query) => ({ matches: /hover|fine/.test(query) })"
APPLE = """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
navigator.audioSession = { type: "auto" };"""


@pytest.fixture
async def phone(browser):
    return await browser.new_context(**PHONE, reduced_motion="reduce")


async def bidding(evening, phone):
    """Ada sells. Tom has no screen, and Ben has the phone."""
    host = await evening.host()
    ada, tom = await evening.player(host, "Ada"), await evening.player(host, "Tom")
    ben = await evening.visit(phone, name="Ben", tips=False)
    await seated(host, "Ben")
    ada.send(Start())
    await soon(ada.until(lambda: ada.view))
    ada.play(Auction(), ada.view)
    await ben.button("Bid 10").wait_for()
    return host, ada, tom, ben


async def middle_of(element):
    box = await element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_no_tap_goes_through_the_menu_and_hidden_cards_can_be_chosen(evening, phone):
    _host, ada, tom, ben = await bidding(evening, phone)
    page, spot = ben.page, await middle_of(ben.button("Bid 10"))
    fingers = await phone.new_cdp_session(page)
    # At the table, only an earlier game is folded away.
    await page.evaluate("import('/state.js').then(({ change }) => change({ lastGame: {} }))")
    await ben.button("More").tap()
    # Time stands still, so that the two taps are a double tap however busy the machine is.
    await page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    for _ in range(2):
        await page.touchscreen.tap(*spot)
    await page.evaluate("delete performance.now")
    await ben.taken()
    assert not await page.locator(".folded.open").count()
    await ben.touch(ben.button("hide money"))
    assert await ben.button("Bid 10").count()

    await ben.touch(ben.button("Bid 10"))
    await soon(tom.until(lambda: tom.view.phase.price))
    tom.play(Pass(), tom.view)
    await ben.touch(ben.button("Finish"))
    await soon(ada.until(lambda: isinstance(ada.view.prompt, MaySell)))
    ada.play(Sell(), ada.view)
    await ben.sees("Face down: 1")
    hand = page.locator(".hand")
    assert await hand.locator(".value").all_text_contents() == [
        "0",
        "10",
        "50",
        "100",
        "200",
        "500",
    ]
    assert "×" not in await hand.text_content()
    await ben.touch(ben.button("Take back"))
    await ben.sees("That is too little.")
    await ben.touch(ben.button(re.compile("Add 50$")))
    await ben.sees("That is too much")

    x, y = await middle_of(ben.button("show money"))
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    await fingers.send("Input.dispatchTouchEvent", touch)
    await ben.sees("10 ×4")
    await page.evaluate(
        "() => { const now = performance.now(); performance.now = () => now + 400; }"
    )
    await fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await ben.sees("Face down: 1")
    await ben.touch(ben.button("Pay"))
    await soon(ada.until(lambda: sum(ada.view.hand) == 90 + 50))
    await ben.sees("Hidden. Hold the eye to look.")


async def test_an_iphone_stays_on_and_shows_its_move_whatever_its_clock_says(evening, phone):
    await phone.add_init_script(APPLE)
    host, ada, _tom, ben = await bidding(evening, phone)
    page = ben.page
    await page.wait_for_function(PLAYING)
    assert await page.locator(".awaited").count()
    await page.evaluate("() => { const { now } = Date; Date.now = () => now() + 86_400_000; }")
    await ben.touch(ben.button("Pass"))
    await page.locator(".awaited").wait_for(state="detached")
    assert await page.evaluate("navigator.audioSession.type") == "playback"
    video = page.locator("video")
    assert await video.evaluate("(it) => [it.muted, it.loop, it.paused]") == [False] * 3
    await video.evaluate("(it) => { it.currentTime = 15; }")
    await page.wait_for_function("() => document.querySelector('video').currentTime < 5")
    ada.send(Say("Moo"))
    await ben.sees("Moo")
    assert sum(url.startswith("ws:") for url in ben.requests) == 1

    ada.send(EndNow())
    await soon(host.until(lambda: host.has_result))
    await host.close()
    await ben.sees("The host has closed the table.")
    assert await video.evaluate("(it) => it.paused")
    await ben.button("Join again").tap()
    await ben.sees("Coming to the table…")
    assert await ben.button("Download").is_visible()
    await page.evaluate(
        "() => { const now = performance.now(); performance.now = () => now + 11e3; }"
    )
    await ben.sees("turn off mobile data")
    assert await ben.button("Download").is_visible()
    assert ben.errors == []


async def test_a_phones_keyboard_spoils_no_passcode_and_loses_no_message(evening, phone):
    await phone.add_init_script(CLAIMS_A_MOUSE)
    host = await evening.host(passcode="haystack")
    ben = await evening.visit(phone, name="Ben", tips=False)
    page, field = ben.page, ben.page.get_by_label("Ask the host for it.")
    habits = "(it) => [it.autocapitalize, it.getAttribute('autocorrect'), it.spellcheck]"
    assert await field.evaluate(habits) == ["none", "off", False]
    assert await page.evaluate("document.activeElement.tagName") != "INPUT"
    await field.fill("haystack ")
    await ben.touch(ben.button("OK"))
    await seated(host, "Ben")

    await ben.button("talk").tap()
    await page.get_by_label("Your message").fill("Half a thou")
    await page.evaluate("history.back()")
    await page.locator(".chat").wait_for(state="detached")
    await page.reload()
    await ben.button("talk").tap()
    await page.keyboard.type("ght\n")
    said = page.locator(".log li", has_text="Ben: Half a thought")
    assert (await middle_of(said))[1] < PHONE["viewport"]["height"]


@pytest.mark.parametrize("file", ["page.css", "draw/table.js"])
async def test_a_page_whose_network_changed_while_it_loaded_tries_again(evening, phone, file):
    await evening.host()
    await phone.route(f"**/{file}", lambda route: route.abort("internetdisconnected"))
    ben = await evening.visit(phone)
    async with ben.page.expect_event("load"):
        await phone.unroute_all()
    await ben.sees("Your name")
    assert (
        await ben.page.locator("main").evaluate("(it) => getComputedStyle(it).position") != "static"
    )


async def test_a_browser_that_is_too_old_is_told_so_and_takes_no_seat(evening, phone):
    await evening.host()
    await phone.add_init_script("delete String.prototype.replaceAll")
    ben = await evening.visit(phone, name="Ben")
    assert await ben.page.get_by_text("Dieser Browser ist zu alt").is_visible()
    assert not any(url.startswith("ws:") for url in ben.requests)


async def test_no_dark_mode_or_contrast_theme_repaints_the_qr_code(evening, phone):
    await evening.host()
    [lobby] = (await prepared(evening, ["lobby_talk"], {"en": "light"})).values()
    ben = await evening.visit(phone)
    await ben.show(lobby)
    devtools = await phone.new_cdp_session(ben.page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for forced in "none", "active":
        await ben.page.emulate_media(forced_colors=forced, color_scheme="dark")
        code = Image.open(io.BytesIO(await ben.page.locator(".qr-code").screenshot())).convert("L")
        # Its margin, and the frame of the square in its corner.
        assert [code.getpixel((at, 20)) for at in (6, 14)] == [255, 0]


async def test_a_tapped_highlight_brings_its_scene_into_view(evening, phone):
    await evening.host()
    [review] = (await prepared(evening, ["review"], {"en": "dark"})).values()
    ben = await evening.visit(phone)
    await ben.show(review)
    highlight = ben.page.locator(".highlights button").last
    await highlight.scroll_into_view_if_needed()
    assert (await middle_of(ben.page.locator(".stage")))[1] < 0
    await highlight.tap()
    assert (await middle_of(ben.page.locator(".stage")))[1] > 0


async def test_a_taunt_is_one_tap_under_talk(evening, phone):
    _host, ada, _tom, ben = await bidding(evening, phone)
    await ben.touch(ben.button("talk"))
    await ben.touch(ben.button("Moo!"))
    await soon(ada.until(lambda: any(getattr(told, "taunt", None) == 0 for told in ada.told)))
    assert not await ben.page.locator(".chat").count()


async def test_the_browsers_language_names_the_game(evening, browser):
    await evening.host()
    guest = await evening.visit(await browser.new_context(locale="fr-CA"))
    await guest.sees("Ton nom")
    assert await guest.page.locator(".logo h1").inner_text() == "Boursicocotte"


async def test_a_language_is_chosen_on_the_first_screen_and_the_typed_name_stays(evening, phone):
    await evening.host()
    guest = await evening.visit(phone)
    await guest.page.get_by_role("textbox").fill("Uwe")
    await guest.touch(guest.button("Deutsch"))
    await guest.sees("Dein Name")
    assert await guest.page.get_by_role("textbox").input_value() == "Uwe"
    assert await guest.page.get_attribute("html", "lang") == "de"
