"""The games on offer at one key each, and remembering the last game chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import CLASSIC, SHORT_DECK, EditionName, Variant
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.play.setup.game_length import Company, minutes

Occasion = Literal["table", "solo"]


class Preset(NamedTuple):
    key: str
    name: str
    variant: Variant
    cash_bids: bool = False
    # With None, the clock stays as the table has it.
    pace: Pace | None = None

    def is_chosen(self, setup: Setup) -> bool:
        return (
            replace(setup.variant, head_start=self.variant.head_start) == self.variant
            and setup.house_rules.cash_bids == self.cash_bids
            and self.pace in (None, setup.pace)
        )

    def applied_to(self, setup: Setup) -> Setup:
        # A clock that came with another preset goes with it.
        borrowed = any(each.pace and each.is_chosen(setup) for each in PRESETS)
        ahead = () if self.variant == CLASSIC else setup.variant.head_start
        return Setup(
            replace(self.variant, head_start=ahead),
            replace(setup.house_rules, cash_bids=self.cash_bids),
            self.pace or (Pace.NORMAL if borrowed else setup.pace),
        )


WITH_CHILDREN = Preset(
    "3", N_("With children"), Variant(SHORT_DECK, open_money=True), True, Pace.RELAXED
)
PRESETS = (
    Preset("1", N_("Classic"), CLASSIC),
    Preset("2", N_("Short"), Variant(SHORT_DECK)),
    WITH_CHILDREN,
    Preset("4", N_("Master"), Variant(edition_name=EditionName.MASTER)),
)


def preset_choices(
    setup: Setup, company: Company, change: Callable[[Setup], object], *, enabled: bool = True
) -> list[Choice]:
    def choice(preset: Preset) -> Choice:
        wanted = preset.applied_to(setup)
        label = f"{'●' if preset.is_chosen(setup) else '·'} {_(preset.name)}"
        return Choice(
            preset.key, label, partial(change, wanted), enabled, detail=length(wanted, company)
        )

    return list(map(choice, PRESETS))


def length(setup: Setup, company: Company) -> str:
    return _("about {minutes} min").format(minutes=minutes(setup, company))


def remembered(visitor: Visitor, occasion: Occasion) -> Setup:
    # A later version may have stored a rule that this one does not know.
    with suppress(msgspec.ValidationError):
        return _without_head_starts(
            msgspec.convert(visitor.settings.last_games.get(occasion), Setup)
        )
    return Setup()


def remember(visitor: Visitor, occasion: Occasion, setup: Setup) -> None:
    stored = msgspec.json.decode(msgspec.json.encode(_without_head_starts(setup)))
    visitor.storage.preferences.change(last_games={**visitor.settings.last_games, occasion: stored})


def _without_head_starts(setup: Setup) -> Setup:
    """They name seats, in which other people will sit next time."""
    return replace(setup, variant=replace(setup.variant, head_start=()))
