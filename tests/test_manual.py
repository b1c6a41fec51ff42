"""The manual stays short, and whatever points into it leads somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOR_PLAYERS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = [*FOR_PLAYERS, *sorted(ROOT.glob("docs/dev/*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.is_file() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)(.*?)\)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_links_to_every_page():
    names = [page.relative_to(ROOT).as_posix() for page in MANUAL[1:]]
    assert [name for name in names if f"({name})" not in text(MANUAL[0])] == []


@pytest.mark.parametrize(
    ("pages", "most"), [(FOR_PLAYERS, 7500), (MANUAL, 18_000)], ids=["for players", "in all"]
)
def test_the_manual_stays_short(pages, most):
    assert sum(len(text(page).split()) for page in pages) <= most
