"""The pictures that the page does not carry in itself."""

from tests.support.browser.kit import PHONE

_SHOW = """async (names) => {
  const [{ render }, { picture }] = [await import("/dom.js"), await import("/draw/text.js")];
  const box = document.body.appendChild(document.createElement("div"));
  render(box, names.map(picture));
  const outcome = (image) => new Promise((done) => {
    image.onload = image.onerror = (event) => done(event.type);
  });
  return Promise.all([...box.querySelectorAll("image")].map(outcome));
}"""
_FETCHED = """() => performance.getEntriesByType("resource")
  .map((each) => new URL(each.name).pathname).filter((path) => path.startsWith("/pictures/"))"""


async def test_a_rat_is_fetched_only_when_it_is_shown_and_a_cow_never(evening, browser):
    await evening.host()
    page = (await evening.visit(await browser.new_context(**PHONE))).page
    assert await page.evaluate(_FETCHED) == []
    assert await page.evaluate(_SHOW, ["cow", "rat", "pedigree_cow-small"]) == ["load", "load"]
    fetched = set(await page.evaluate(_FETCHED))
    assert fetched == {"/pictures/rat.svg", "/pictures/pedigree_cow-small.svg"}
