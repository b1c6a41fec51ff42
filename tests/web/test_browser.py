"""The page, in a real browser."""

import asyncio
import re

from kuhhandel.protocol.requests import SetWeb, Start
from kuhhandel.rules import Auction, MaySell, Pass, Sell
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.play import guard
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.tickets import Ticket, new_token
from kuhhandel_client.ui.app import Kuhhandel
from kuhhandel_client.web import page
from tests.network.kit import PATIENCE, eventually, soon
from tests.web.kit import guest_processes, member, seated

LAPTOP = {"width": 1366, "height": 650}


def terminal_app(host, folder, name):
    route = FixedRoute(Endpoint("127.0.0.1", host.settings.port))
    storage = Storage(folder)
    storage.preferences.change(animations=False)
    return Kuhhandel(
        storage, None, lambda app: app.entrance.enter(route, Ticket(new_token(), name))
    )


async def read_it():
    """The game ignores a key that comes sooner than anyone could have read the screen."""
    await asyncio.sleep(guard.READING + 0.05)


async def sees_hand(guest, values, counts):
    """In one picture: a page that has just opened may yet lay itself out again."""
    async with asyncio.timeout(PATIENCE):
        while True:
            text = "\n".join(await guest.lines())
            if (re.findall(r"│ {1,2}(\d+) {1,2}│", text), re.findall(r"×(\d)", text)) == (
                values,
                counts,
            ):
                return
            await asyncio.sleep(0.03)


async def fill(guest, **window):
    await guest.page.set_viewport_size(window)
    async with asyncio.timeout(PATIENCE):
        while True:
            grid, lines = await guest.grid(), await guest.lines()
            filled = all(0.93 * window[side] < grid[side] <= window[side] for side in window)
            if filled and "q quit" in lines[-1]:
                break
            await asyncio.sleep(0.03)
    assert len(lines) >= 24
    assert len(lines[0]) >= 80
    await guest.photograph(f"table-{window['width']}")


async def test_a_guest_outbids_a_terminal_and_keeps_the_hand_over_a_reload(evening, home):
    host = await evening.host()
    context = await (await evening.chromium()).new_context(viewport=LAPTOP)
    ada = await evening.player(host, "Ada")
    guest = await evening.visit(context)
    await guest.sees("What should the others call you?")
    await guest.page.keyboard.type("Bärbel")
    await guest.sees("Bärbel")
    await guest.click("OK")
    await guest.sees("free seat")
    await guest.photograph("lobby")

    app = terminal_app(host, home, "Tom")
    async with app.run_test(size=(80, 24)) as pilot:
        await seated(host, "Tom")
        tom = app.visit.session
        ada.send(Start())
        await soon(ada.until(lambda: ada.view))
        assert ada.view.turn == ada.view.seat
        ada.play(Auction(), ada.view)

        await guest.sees("What will you bid")
        await eventually(lambda: "Bid" in app.export_screenshot())
        await read_it()
        await pilot.press("space")
        await guest.sees("Tom bids 10")
        await guest.photograph("bidding")
        await read_it()
        await guest.click("Bid 20")
        await soon(tom.until(lambda: tom.view.phase.price == 20))
        assert tom.table.players[tom.view.phase.leader].name == "Bärbel"

        tom.play(Pass(), tom.view)
        await guest.sees("Nobody tops your 20")
        await read_it()
        await guest.page.keyboard.press("p")
        await soon(ada.until(lambda: isinstance(ada.view.prompt, MaySell)))
        ada.play(Sell(), ada.view)
        await guest.sees("Pay 20")
        await read_it()
        await guest.page.keyboard.press("Enter")
        hand = ["0", "10", "50"], ["2", "2", "1"]
        await sees_hand(guest, *hand)

        seat = member(host, "Bärbel")
        await guest.page.reload()
        await sees_hand(guest, *hand)
        assert host.table.seating.members == [member(host, "Ada"), seat, member(host, "Tom")]

    await fill(guest, width=1920, height=950)
    await fill(guest, width=700, height=420)
    assert guest.errors == []
    own = (f"{evening.link}/", f"ws://127.0.0.1:{evening.port}/")
    assert guest.requests
    assert [url for url in guest.requests if not url.startswith(own)] == []

    await guest.page.close()
    await eventually(lambda: not guest_processes())


async def test_the_page_says_why_it_is_away_and_comes_back(evening, monkeypatch):
    words = page._words()
    words["de"] = {key: f"Deutsch: {key}" for key in words["de"]}
    monkeypatch.setattr(page, "_words", lambda: words)
    host = await evening.host(bots=1)
    ada = await evening.player(host, "Ada")
    context = await (await evening.chromium()).new_context(viewport=LAPTOP, locale="de-AT")
    await context.add_init_script("""localStorage["kuhhandel.settings"] ??= '{"name": "Ben"}'""")
    guest = await evening.visit(context)
    ben = await seated(host, "Ben")
    ada.send(Start())
    await guest.sees("×4")

    ada.send(SetWeb(False))
    await guest.says("Deutsch: stopped")
    await soon(host.until(lambda: not ben.link))
    assert host.table.match
    ada.send(SetWeb(True))
    await guest.page.locator("#notice").wait_for(state="hidden")
    assert await seated(host, "Ben") is ben

    other = await evening.visit(context)
    await guest.says("Deutsch: replaced")
    await other.page.close()
    await guest.page.get_by_role("button", name="Deutsch: rejoin").click()
    await guest.page.locator("#notice").wait_for(state="hidden")
    await guest.sees("×4")
    assert await seated(host, "Ben") is ben
    assert guest.errors == []


async def test_a_guest_downloads_the_record_but_cannot_shut_the_browser_port(evening):
    host = await evening.host(bots=2)
    context = await (await evening.chromium()).new_context(viewport=LAPTOP)
    await context.add_init_script("""localStorage["kuhhandel.settings"] ??= '{"name": "Ben"}'""")
    guest = await evening.visit(context)
    await guest.sees("you, owner")
    await guest.page.keyboard.press("g")
    await guest.page.keyboard.press("Enter")
    await guest.sees("Your money")
    assert host.settings.web

    host.table.match.end_early()
    await guest.sees("Download")
    await read_it()
    async with guest.page.expect_download() as saving:
        await guest.click("Download")
    await guest.photograph("result")
    saved, file = await saving.value, host.record_file
    assert saved.suggested_filename == file.name
    assert (await saved.path()).read_bytes() == file.read_bytes()
