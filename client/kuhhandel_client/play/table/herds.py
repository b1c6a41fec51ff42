"""Who owns which animals: a row to each animal, a column to each player."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from kuhhandel.protocol.news import MemberKind, Profile
from kuhhandel.rules import (
    PEDIGREE_POINTS,
    POINTS,
    QUARTET,
    Animal,
    Cards,
    ClockKind,
    Seat,
    Trade,
    View,
)
from kuhhandel_client.i18n import _, pgettext
from kuhhandel_client.play.visit.members import note, portrait
from kuhhandel_client.words import animals, scores

Cell: TypeAlias = tuple[Seat, Animal]


class HerdColumn(NamedTuple):
    name: str
    # A word or two under the name, where there is room.
    note: str
    score: int
    # It is their move, or their auction.
    on_turn: bool
    away: bool
    # A bot plays this seat, if only as a stand-in.
    bot: bool
    # The extra money that they began with, or 0.
    head_start: int
    multiplier: int
    # How the score comes about, such as 1450×2. Empty while it is one quartet's points, or none.
    product: str
    # None unless money is open.
    money: Cards | None
    # How many money cards they hold. None unless those are counted, and money is not open.
    cards: int | None
    # The quartet that their four rats take.
    eaten: Animal | None
    # The name of a picture, or empty.
    portrait: str
    # The first letter of their real name, even where `name` is You.
    initial: str


class HerdRow(NamedTuple):
    animal: Animal
    name: str
    points: int
    # By seat.
    counts: tuple[int, ...]
    in_play: bool
    # The counts if this player wins the trade that they have picked.
    after: tuple[int, ...] | None
    # Who holds its pedigree card.
    pedigree: Seat | None

    @property
    def complete(self) -> bool:
        return QUARTET in self.counts

    def is_shown_for(self, seat: Seat) -> bool:
        return bool(self.counts[seat]) or self.pedigree == seat


class HerdsView(NamedTuple):
    title: str
    score_label: str
    money_label: str
    cards_label: str
    # Empty unless the game has pedigree cards.
    pedigree_label: str
    bot_label: str
    head_start_label: str
    columns: Sequence[HerdColumn]
    rows: Sequence[HerdRow]
    # The cells that can be picked for a trade, and the one that is.
    open: Sequence[Cell]
    picked: Cell | None


def herds_view(
    view: View,
    players: Sequence[Profile],
    *,
    animal: Animal | None,
    trades: Sequence[Trade] = (),
    trade: Trade | None = None,
) -> HerdsView:
    me = None if any(player.name == _("You") for player in players) else view.seat
    edition = view.variant.edition
    by_seat = map(view.score, range(len(view.herds)))
    columns = [
        HerdColumn(
            _("You") if seat == me else player.name,
            note(player),
            view.scores[seat],
            on_turn=seat == _mover(view),
            away=player.away,
            bot=player.kind != MemberKind.PERSON or player.stand_in,
            head_start=edition.head_start if seat in view.variant.head_start else 0,
            multiplier=score.multiplier,
            product=scores.working(score) if score.total not in (score.points, score.bonus) else "",
            money=view.hands[seat] if view.hands else None,
            cards=view.counts[seat] if view.counts and not view.hands else None,
            eaten=score.eaten,
            portrait=portrait(player),
            initial=player.name[:1].upper(),
        )
        for seat, (player, score) in enumerate(zip(players, by_seat, strict=False))
    ]
    rows = [
        HerdRow(
            each,
            animals.name(each),
            POINTS[each],
            _counts(view, each),
            in_play=each == animal,
            after=_after(view, trade, view.turn) if trade and trade.animal == each else None,
            pedigree=next((s for s, held in enumerate(view.pedigrees) if each in held), None),
        )
        for each in (*reversed(view.variant.animals), *[Animal.RAT] * view.variant.master)
    ]
    return HerdsView(
        _("Herds"),
        _("Score"),
        pgettext("herds", "Money"),
        pgettext("herds", "Cards"),
        f"{scores.PEDIGREE_MARK} +{PEDIGREE_POINTS}" * view.variant.master,
        _("bot"),
        pgettext("herds", "head start"),
        columns,
        rows,
        open=[(each.target, each.animal) for each in trades],
        picked=(trade.target, trade.animal) if trade else None,
    )


def trade_outcomes(view: View, trade: Trade) -> list[str]:
    """What the challenger and the rival would each be left with, either way."""
    return [
        text.format(mine=counts[view.turn], theirs=counts[trade.target])
        for text, counts in (
            (_("Win: you {mine}, they {theirs}"), _after(view, trade, view.turn)),
            (_("Lose: you {mine}, they {theirs}"), _after(view, trade, trade.target)),
        )
    ]


def _mover(view: View) -> Seat | None:
    # In an auction it stays with the auctioneer, so that no bid or pass changes the herds.
    return next(iter(view.awaited), None) if view.phase.clock is ClockKind.DECISION else view.turn


def _counts(view: View, animal: Animal) -> tuple[int, ...]:
    return tuple(herd.get(animal, 0) for herd in view.herds)


def _after(view: View, trade: Trade, winner: Seat) -> tuple[int, ...]:
    counts = list(_counts(view, trade.animal))
    gain = -trade.stake if trade.animal is Animal.RAT else trade.stake
    for seat in (view.turn, trade.target):
        counts[seat] += gain if seat == winner else -gain
    return tuple(counts)
