"""What the stage shows. Between turns it keeps the last result, for as long as it can."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from textual.content import Content

from kuhhandel.protocol.news import Told
from kuhhandel.rules import (
    POINTS,
    Animal,
    Answering,
    Bidding,
    Cards,
    Deciding,
    Paying,
    Reoffering,
    Seat,
    Trade,
    View,
    events,
    quartet_gain,
)
from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets import transitions
from kuhhandel_client.ui.widgets.stage import Scene
from kuhhandel_client.ui.widgets.transitions import Frame
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, card_count, who

_E = TypeVar("_E")
_NAME_WIDTH = 11


def latest_turn(told: Sequence[Told]) -> Sequence[Told]:
    """All that was told since the last card was turned up, or the last challenge made."""
    for index in range(len(told) - 1, -1, -1):
        if isinstance(told[index], events.CardTurned | events.Challenged):
            return told[index:]
    return ()


def last(kind: type[_E], told: Sequence[object]) -> _E | None:
    return next((each for each in reversed(told) if isinstance(each, kind)), None)


def animal_in_play(view: View) -> Animal | None:
    match view.phase:
        case Bidding(card) | Deciding(card) | Paying(card):
            return card
        case Answering(trade) | Reoffering(trade):
            return trade.animal
    return None


def entrance(news: Sequence[events.Event]) -> list[Frame]:
    """The little show that these events deserve."""
    frames: list[Frame] = []
    for event in news:
        match event:
            case events.CardTurned(card=card):
                frames += transitions.flip("back", card)
            case events.DonkeyPaid():
                frames += transitions.knock(Animal.DONKEY)
            case events.HammerFell() | events.KeptFree():
                frames += transitions.knock("hammer")
            case events.CaughtShort():
                frames += transitions.knock("palm")
            case events.Challenged(animal=animal):
                frames += transitions.slide(animal, "palm")
            case events.TradeWon(animal=animal):
                frames += transitions.lift("palm", animal)
            case events.QuartetClosed(animal=animal):
                frames += transitions.cheer(animal)
    return frames


class Scenes:
    def __init__(
        self, view: View, told: Sequence[Told], names: Sequence[str], *, secrets: bool = True
    ) -> None:
        self._view = view
        self._turn = latest_turn(told)
        self._who = partial(who, paint.short_names(names, _NAME_WIDTH))
        self._secrets = secrets

    def current(self) -> Scene:
        match phase := self._view.phase:
            case Bidding():
                return self._auction(phase)
            case Deciding() | Paying():
                text = (
                    _("Sell, or buy?") if isinstance(phase, Deciding) else _("Sold! Time to pay.")
                )
                beside = [self._name(phase.leader), paint.text(_("bid the most"))]
                below = [Content(), paint.text(text, paint.LOUD if self._view.prompt else "")]
                return self._card(self._selling(), phase.card, phase.price, beside, below)
            case Answering(trade, palm):
                return self._palm(trade, palm)
            case Reoffering(trade):
                beside = [Content(), paint.text(_("A tie!"), paint.LOUD)]
                return self._card(
                    Content(_("Cow trade")), trade.animal, None, beside, self._piles()
                )
        return self._result()

    def preview(self, trade: Trade) -> Scene:
        """A trade that the player is only thinking of."""
        beside = [Content(), *self._rivals(trade)]
        return self._card(Content(_("Cow trade")), trade.animal, None, beside, self._stake(trade))

    def _auction(self, bidding: Bidding) -> Scene:
        if bidding.leader is None:
            beside = [paint.text(_("no bids yet"), paint.QUIET)]
        else:
            beside = [self._name(bidding.leader), paint.text(_("leads"))]
        if passed := [seat for seat in bidding.passes if seat != bidding.leader]:
            names = paint.short_names(
                [str(self._who(s)) for s in passed], 11 if len(passed) < 3 else 5
            )
            coloured = (paint.text(n, f"$seat-{s}") for n, s in zip(names, passed, strict=True))
            beside += [paint.text(_("passed:"), paint.QUIET), Content(" ").join(coloured)]
        below = []
        if short := last(events.CaughtShort, self._turn):
            below = [self._pile(short.seat, short.hand)]
            if bidding.leader is None and not passed:
                beside = [self._name(short.seat), paint.text(_("can't pay!"), paint.ALARM)]
        elif donkey := last(events.DonkeyPaid, self._turn):
            words = paint.text(_("Everyone gets") + " ", paint.LOUD)
            below = [words + paint.chips((donkey.amount,))]
        return self._card(self._selling(), bidding.card, bidding.price, beside, below)

    def _palm(self, trade: Trade, palm: int) -> Scene:
        below = self._stake(trade)
        if (offered := last(events.Offered, self._turn)) and self._secrets:
            below.append(self._pile(offered.challenger, offered.cards))
        caption = paint.text(card_count(palm), paint.LOUD)
        beside = [Content(), *self._rivals(trade)]
        return Scene(Content(_("Cow trade")), "palm", caption, None, beside, below)

    def _result(self) -> Scene:
        if bought := last(events.Purchased, self._turn):
            title = _("The auctioneer buys") if bought.by_auctioneer else _("Sold")
            return self._won(title, bought.card, bought.buyer, bought.price)
        if kept := last(events.KeptFree, self._turn):
            return self._won(_("Free: nobody bid"), kept.card, kept.auctioneer, 0)
        if won := last(events.TradeWon, self._turn):
            accepted = last(events.Accepted, self._turn)
            title = _("Offer accepted") if accepted else _("Trade decided")
            return self._won(title, won.animal, won.winner, None)
        below = [Content(), paint.text(_("Collect all four of a kind."), paint.QUIET)]
        return Scene(Content(_("The deck")), "back", number=self._view.deck, below=below)

    def _won(self, title: str, animal: Animal, winner: Seat, price: int | None) -> Scene:
        herd = self._view.herds[winner] if winner < len(self._view.herds) else {}
        holds = _("has {count} of 4").format(count=herd.get(animal, 0))
        beside = [Content()] * (1 + (price is None)) + [self._name(winner), paint.text(holds)]
        below = self._piles()
        if last(events.QuartetClosed, self._turn):
            gain = quartet_gain({**herd, animal: 0}, animal)
            below.insert(0, paint.text(_("★ Quartet! +{points} ★").format(points=gain), paint.LOUD))
        return self._card(Content(title), animal, price, beside, below)

    def _piles(self) -> list[Content]:
        swap = last(events.PilesSwapped, self._turn)
        if not (swap and self._secrets):
            return []
        piles = [self._pile(swap.challenger, swap.offer)]
        return piles if swap.counter is None else [*piles, self._pile(swap.target, swap.counter)]

    def _pile(self, seat: Seat, cards: Cards) -> Content:
        total = self._name(seat) + paint.text(f" {sum(cards)} ", "bold")
        chips = paint.chips(cards) if cards else paint.text(_("no cards"), paint.QUIET)
        chips = paint.text("(", paint.QUIET) + chips + paint.text(")", paint.QUIET)
        fits = total.cell_length + chips.cell_length < 30
        return total + chips if fits and len(cards) != 1 else total

    def _rivals(self, trade: Trade) -> list[Content]:
        versus = paint.text(_("against"), paint.QUIET)
        return [self._name(self._view.turn), versus, self._name(trade.target)]

    def _stake(self, trade: Trade) -> list[Content]:
        stake = f"{trade.stake} × {animals.name(trade.animal)}"
        return [Content(), paint.text(_("At stake: {stake}").format(stake=stake))]

    def _selling(self) -> Content:
        if self._view.turn == self._view.seat:
            return Content(_("You are selling"))
        return paint.sentence(Sentence(_("{name} is selling"), name=self._who(self._view.turn)))

    def _name(self, seat: Seat) -> Content:
        return paint.text(self._who(seat), paint.seat_style(seat))

    def _card(
        self,
        title: Content,
        animal: Animal,
        number: int | None,
        beside: Sequence[Content],
        below: Sequence[Content],
    ) -> Scene:
        caption = paint.text(animals.name(animal), "bold") + paint.text(f" {POINTS[animal]}")
        return Scene(title, animal, caption, number, beside, below)
