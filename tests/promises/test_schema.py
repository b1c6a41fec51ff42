"""Nothing is added to the protocol without deciding what version 1 gets."""

import json
import re
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol import version1
from kuhhandel.protocol.codes import Happening, Parting
from kuhhandel.protocol.news import Goodbye, Notice, Profile, Said, Story, TableState, Update
from kuhhandel.rules.events import Passed, Skipped
from tests.promises.schema import REQUIRED, describe

RELEASED = json.loads((Path(__file__).parent / "release/schema.json").read_text(encoding="utf-8"))
TABLE = TableState("t", "Kitchen", 0, 0, tuple(Profile(n, f"P{n}") for n in range(5)))

# New keys and wider limits, as patterns of "place: what", each with why version 1 is safe from it.
# New types and codes are decided in kuhhandel/protocol/version1.py.
DECIDED: dict[str, str] = {
    "*int(0, 5)*": "can_follow keeps version 1 from a table of six; old talk loses that seat",
    "table_state.players: *": "can_follow keeps version 1 from a table of six",
    "*list(None, 72)*": "a classic game deals at most 55 cards",
    "*.variant: *": "can_follow keeps version 1 from a variant",
    "update.view.hands: *": "empty in a classic game",
    "update.view.house_rules: *": "table_state has them too",
    "update.held: *": "the host keeps the moves that arrive during a hold",
    "update.countdown.number: *": "the hammer waits only for clients that ask for it in hello",
    "update.countdown.waiting_for: *": "only shown",
    "hello.run: *": "a version 1 host takes every hello as the latest",
    "hello.attempt: *": "a version 1 host takes every hello as the latest",
    "hello.confirms_time_up: *": "a version 1 host numbers no countdown, so none is confirmed",
    "refused.play: *": "without it, a refusal answers the oldest move",
    "table_state.removed: *": "a removal by a version 1 owner ends by itself",
    "table_state.games_played: *": "only shown",
    **{
        f"table_state.*.{key}: *": "only shown"
        for key in ("outdated", "wins", "points", "character")
    },
}


def tags(kinds):
    return [kind.__struct_config__.tag for kind in kinds]


def downgraded():
    """The places that version1.py deals with."""
    for place, names in {
        "request": tags(version1.NEW_REQUESTS),
        "news": tags(version1.NEW_NEWS),
        "story.told": tags(version1.NEW_NEWS),
        "update.events": tags(version1.NEW_NEWS),
        "notice.what": version1.NEW_NOTICES,
        "table_state.hold": version1.NEW_HOLDS,
        "goodbye.reason": version1.NEW_GOODBYES,
    }.items():
        yield from (f"{place}={name}" for name in names)


def changes(schema):
    """What is new or different, apart from what lies within something new."""
    for place, what in schema.items():
        parent = re.sub(r"[.=][^.=]*$", "", place)
        known = parent in ("news", "request", *RELEASED) or any(
            each.endswith(f"={parent}") for each in RELEASED
        )
        if known and RELEASED.get(place) != what:
            yield place, what


def undecided(schema):
    handled = set(downgraded())
    lines = [f"{place}: {what}" for place, what in changes(schema) if place not in handled]
    return [line for line in lines if not any(fnmatchcase(line, each) for each in DECIDED)]


def test_every_addition_says_what_version_1_gets():
    assert undecided(describe()) == []


@pytest.mark.parametrize(
    "addition",
    [
        {"news=fanfare": "type"},
        {"request=wave": "type"},
        {"notice.what=sneezed": "code"},
        {"update.view.phase=napping": "type"},
        {"said.colour": "bool"},
        {"said.taunt": "int(0, 99) or none"},
    ],
    ids=str,
)
def test_an_undecided_addition_is_noticed(addition):
    [(place, what)] = addition.items()
    assert undecided(RELEASED | addition) == [f"{place}: {what}"]


def test_nothing_of_version_1_is_taken_away():
    assert RELEASED.keys() - describe().keys() == set()


def test_no_key_is_required_that_version_1_may_leave_out():
    required = [place for place, what in changes(describe()) if what.startswith(REQUIRED)]
    assert [place for place in required if not RELEASED.get(place, "").startswith(REQUIRED)] == []


def test_version_1_gets_only_codes_that_it_knows():
    notices = version1.downgrade(Story(None, tuple(map(Notice, Happening)))).told
    holds = [version1.downgrade(replace(TABLE, hold=each)).hold for each in version1.NEW_HOLDS]
    sent = {
        *(f"notice.what={each.what}" for each in notices),
        *(f"table_state.hold={each}" for each in holds if each),
        *(f"goodbye.reason={version1.downgrade(Goodbye(each)).reason}" for each in Parting),
    }
    assert sent <= RELEASED.keys()


def test_what_is_new_is_withheld_alone_and_in_stories_and_updates(monkeypatch):
    monkeypatch.setattr(version1, "NEW_NEWS", {Said, Skipped})
    notices = {Happening.AWAY: None, Happening.BACK: Happening.JOINED}
    monkeypatch.setattr(version1, "NEW_NOTICES", notices)
    said, away, back, joined = Said("Ann", 0), *map(Notice, (*notices, Happening.JOINED))
    events, view = (Skipped(1), Passed(1)), rules.view_for(rules.new_game(3), 0)

    assert [version1.downgrade(each) for each in (said, away, back)] == [None, None, joined]
    assert version1.downgrade(Story("g", (said, away, back, *events))).told == (joined, Passed(1))
    assert version1.downgrade(Update(view, events)) == Update(view, (Passed(1),))


def test_talk_from_a_sixth_seat_that_is_empty_again_reaches_version_1_without_the_seat():
    fifth, sixth = Said("Eva", 4, "Moo"), Said("Fedor", 5, "Bye")
    told = version1.downgrade(Story(None, (fifth, sixth))).told
    assert told == (fifth, Said("Fedor", None, "Bye"))


def test_a_table_that_version_1_cannot_follow_tells_it_to_upgrade():
    assert version1.downgrade(TABLE) == TABLE
    six = replace(TABLE, players=(*TABLE.players, Profile(5, "P5")))
    assert version1.downgrade(six) == Goodbye(Parting.MALFORMED)
