"""The games on offer at one key each, and remembering the last game chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import FULL_DECK, SHORT_DECK, Animal, EditionName
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.play.setup.game_length import Company, minutes

Occasion = Literal["table", "solo"]


class Preset(NamedTuple):
    """It sets the cards, and leaves the head starts and every other option as they are."""

    key: str
    name: str
    # At most 34 cells.
    note: str
    animals: tuple[Animal, ...] = FULL_DECK
    edition: EditionName = EditionName.CLASSIC
    # It also opens the money and stops the clocks, until another game is chosen.
    gentle: bool = False

    def applied_to(self, setup: Setup, usual: Setup | None = None) -> Setup:
        """`usual` is how things were before a gentle game, if one is chosen."""
        if self.gentle:
            setup = _made_gentle(setup)
        elif usual:
            setup = _restored(setup, usual)
        variant = replace(setup.variant, animals=self.animals, edition_name=self.edition)
        return replace(setup, variant=variant)


WITH_CHILDREN = Preset(
    "3", N_("With children"), N_("Short, open money, no clock"), SHORT_DECK, gentle=True
)
PRESETS = (
    Preset("1", N_("Classic"), N_("The whole game, with ten animals")),
    Preset("2", N_("Short"), N_("The same, with six animals"), SHORT_DECK),
    WITH_CHILDREN,
    Preset("4", N_("Master"), N_("Adds rats and pedigree cards"), edition=EditionName.MASTER),
)


def is_with_children(setup: Setup) -> bool:
    return WITH_CHILDREN.applied_to(setup) == setup


def _has_gentle_money(setup: Setup) -> bool:
    return setup.variant.open_money and setup.house_rules.cash_bids


def _made_gentle(setup: Setup) -> Setup:
    house_rules = replace(setup.house_rules, cash_bids=True, time_limit=None)
    return Setup(replace(setup.variant, open_money=True), house_rules, Pace.UNTIMED)


def _restored(setup: Setup, usual: Setup) -> Setup:
    """A clock that has been set since stays."""
    limit = setup.house_rules.time_limit or usual.house_rules.time_limit
    return Setup(
        replace(setup.variant, open_money=usual.variant.open_money),
        replace(setup.house_rules, cash_bids=usual.house_rules.cash_bids, time_limit=limit),
        usual.pace if setup.pace == Pace.UNTIMED else setup.pace,
    )


def length(setup: Setup, company: Company) -> str:
    return _("about {minutes} min").format(minutes=minutes(setup, company))


class Games:
    """What one visitor is offered on one occasion, and what they chose last time."""

    def __init__(self, visitor: Visitor, occasion: Occasion) -> None:
        self._visitor = visitor
        self._last, self._before_children = occasion, f"{occasion} before children"

    def choices(
        self,
        setup: Setup,
        company: Company,
        change: Callable[[Setup], object],
        *,
        enabled: bool = True,
    ) -> list[Choice]:
        usual, chosen = self._usual(setup), self.chosen(setup)

        def choose(preset: Preset, wanted: Setup) -> None:
            undone_to = (usual or setup) if preset.gentle else wanted
            self._store(self._before_children, undone_to if is_with_children(wanted) else None)
            change(wanted)

        def choice(preset: Preset) -> Choice:
            wanted = preset.applied_to(setup, usual)
            label = f"{'●' if preset is chosen else '·'} {_(preset.name)}"
            pick, detail = partial(choose, preset, wanted), length(wanted, company)
            return Choice(preset.key, label, pick, enabled, detail=detail, note=_(preset.note))

        return list(map(choice, PRESETS))

    def chosen(self, setup: Setup) -> Preset | None:
        usual = self._usual(setup)
        fitting = [each for each in PRESETS if each.applied_to(setup, usual) == setup]
        return fitting[-1] if fitting else None

    def last(self) -> Setup:
        return self._stored(self._last)

    def remember(self, before: Setup, now: Setup) -> None:
        self._store(self._last, now)
        if not _has_gentle_money(now):
            self._store(self._before_children, None)
        elif is_with_children(now) and not (is_with_children(before) or self._has_usual):
            # The player's own options have added up to it, so there is nothing to undo.
            self._store(self._before_children, now)

    @property
    def _has_usual(self) -> bool:
        return self._before_children in self._visitor.settings.last_games

    def _usual(self, setup: Setup) -> Setup | None:
        """What another game would bring back. Options that were set one by one just stay."""
        # The last owner, or the command line, may have chosen it instead.
        if (self._has_usual and _has_gentle_money(setup)) or is_with_children(setup):
            return self._stored(self._before_children)
        return None

    def _store(self, name: str, setup: Setup | None) -> None:
        stored = {k: v for k, v in self._visitor.settings.last_games.items() if k != name}
        if setup:
            stored[name] = msgspec.json.decode(msgspec.json.encode(_without_head_starts(setup)))
        if stored != self._visitor.settings.last_games:
            self._visitor.storage.preferences.change(last_games=stored)

    def _stored(self, name: str) -> Setup:
        # A later version may have stored a rule that this one does not know.
        with suppress(msgspec.ValidationError):
            stored = self._visitor.settings.last_games.get(name)
            return _without_head_starts(msgspec.convert(stored, Setup))
        return Setup()


def _without_head_starts(setup: Setup) -> Setup:
    """They name seats, in which other people will sit next time."""
    return replace(setup, variant=replace(setup.variant, head_start=()))
