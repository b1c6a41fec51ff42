"""The rules that a table may choose. One declaration gives each its flag, control and sentence."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import FULL_DECK, SHORT_DECK, Caught, EditionName, HouseRules, Ties, Variant
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _, pgettext
from kuhhandel_client.words import animals, terms


@dataclass(frozen=True, kw_only=True)
class OptionalRule:
    # The field of Variant or of HouseRules that holds it.
    field: str
    flag: str
    help: str
    # The lobby's control: its key, its title, the values it steps through and their labels.
    key: str
    title: str
    values: tuple[Any, ...] = (False, True)
    label: Callable[[Any], str] = lambda on: _("on") if on else _("off")
    # What the flag takes: a word for each value, or a number in a range. With neither, nothing.
    words: Mapping[str, Any] | None = None
    numbers: range | None = None
    # Once it is chosen: a few words for a line about the table, and a sentence for the rules.
    brief: Callable[[Any], str]
    sentence: Callable[[Any], str]
    # Whether it means anything where there is no clock, as in the arena.
    needs_clock: bool = False
    # A duel has none.
    needs_auctions: bool = False

    @property
    def default(self) -> Any:
        return self.value(Setup())

    def value(self, setup: Setup) -> Any:
        return getattr(getattr(setup, self._part), self.field)

    def set(self, setup: Setup, value: Any) -> Setup:
        part = getattr(setup, self._part)
        # Built anew rather than copied, so that it is checked.
        kept = {field: getattr(part, field) for field in part.__struct_fields__}
        return replace(setup, **{self._part: type(part)(**kept | {self.field: value})})

    @property
    def is_house_rule(self) -> bool:
        return self.field in HouseRules.__struct_fields__

    @property
    def _part(self) -> str:
        return "house_rules" if self.is_house_rule else "variant"


OPTIONAL_RULES = (
    OptionalRule(
        field="edition_name",
        flag="--edition",
        help=N_("Master adds rats and pedigree cards."),
        key="n",
        title=N_("The edition"),
        values=tuple(EditionName),
        label=lambda name: _("Master") if name is EditionName.MASTER else _("Classic"),
        words={name.value: name for name in EditionName},
        brief=lambda _master: _("Master"),
        sentence=lambda _master: _("This is Master: the deck has rats and pedigree cards."),
    ),
    OptionalRule(
        field="animals",
        flag="--deck",
        help=N_("All ten animals, or six for a short game."),
        key="d",
        title=N_("The deck"),
        values=(FULL_DECK, SHORT_DECK),
        label=lambda deck: terms.animal_count(len(deck)),
        words={"full": FULL_DECK, "short": SHORT_DECK},
        brief=lambda deck: terms.animal_count(len(deck)),
        sentence=lambda deck: _("Only these animals are in the deck: {animals}.").format(
            animals=", ".join(map(animals.name, reversed(deck)))
        ),
    ),
    OptionalRule(
        field="ties",
        flag="--ties",
        help=N_("After a tied cow trade both offer once more, or the challenger wins."),
        key="e",
        title=N_("Equal offers"),
        values=(Ties.TWICE, Ties.ONCE),
        label=lambda ties: (
            pgettext("tie", "challenger wins")
            if ties is Ties.ONCE
            else pgettext("tie", "offer again")
        ),
        words={ties.value: ties for ties in Ties},
        brief=lambda _once: _("one tie"),
        sentence=lambda _once: _("The challenger wins a cow trade at the first tie."),
    ),
    OptionalRule(
        field="open_money",
        flag="--open-money",
        help=N_("Everyone sees every hand."),
        key="o",
        title=N_("Open money"),
        brief=lambda _on: _("open money"),
        sentence=lambda _on: _("Everyone sees every hand, but not which cards lie under a palm."),
    ),
    OptionalRule(
        field="open_counts",
        flag="--open-counts",
        help=N_("Everyone sees how many money cards each player holds."),
        key="k",
        title=N_("Count the cards"),
        brief=lambda _on: _("cards counted"),
        sentence=lambda _on: _("Everyone sees how many money cards each player holds."),
    ),
    OptionalRule(
        field="caught",
        flag="--caught",
        help=N_("A bidder who cannot pay is out, or may bid up to their money."),
        key="s",
        title=N_("Second chance"),
        values=tuple(Caught),
        label=lambda caught: _("on") if caught is Caught.CAPPED else _("off"),
        words={caught.value: caught for caught in Caught},
        brief=lambda _capped: _("second chance"),
        sentence=lambda _capped: _(
            "A bidder who is caught short stays in, and may bid up to their money."
        ),
        needs_auctions=True,
    ),
    OptionalRule(
        field="cash_bids",
        flag="--cash-bids",
        help=N_("House rule: bid only the money you hold."),
        key="m",
        title=N_("Cash bids only"),
        brief=lambda _on: _("cash bids only"),
        sentence=lambda _on: _("Nobody may bid more than they hold."),
        needs_auctions=True,
    ),
    OptionalRule(
        field="time_limit",
        flag="--time-limit",
        help=N_("House rule: a bot makes any move that takes longer."),
        key="l",
        title=N_("Time for a move"),
        values=(None, 15, 30, 60, 120),
        label=lambda seconds: _("{seconds} s").format(seconds=seconds) if seconds else _("off"),
        numbers=range(5, 3601),
        brief=lambda seconds: _("{seconds} s a move").format(seconds=seconds),
        sentence=lambda seconds: _(
            "A bot makes any move that takes longer than {seconds} s."
        ).format(seconds=seconds),
        needs_clock=True,
    ),
)


def chosen(setup: Setup, *, duel: bool = False) -> list[tuple[OptionalRule, Any]]:
    """The rules that differ from the classic game's, with their values."""
    in_force = (rule for rule in OPTIONAL_RULES if not (duel and rule.needs_auctions))
    values = ((rule, rule.value(setup)) for rule in in_force)
    return [(rule, value) for rule, value in values if value != rule.default]


def head_starts(variant: Variant, names: Sequence[str]) -> str:
    return ", ".join(name for seat, name in enumerate(names) if seat in variant.head_start)


def in_brief(setup: Setup, *, duel: bool = False) -> list[str]:
    """A few words for each chosen rule."""
    return [rule.brief(value) for rule, value in chosen(setup, duel=duel)]
