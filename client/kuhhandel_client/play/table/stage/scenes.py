"""What the stage shows. The last turn's result stays until the next card or challenge."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypeVar, assert_never

from kuhhandel import rules
from kuhhandel.protocol.news import Told
from kuhhandel.rules import (
    DECK_MONEY,
    PEDIGREE_CARDS,
    PEDIGREE_POINTS,
    POINTS,
    Animal,
    Card,
    Cards,
    Seat,
    Trade,
    View,
    events,
    pedigree_card,
)
from kuhhandel_client.i18n import _, ngettext
from kuhhandel_client.play.core import text
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line
from kuhhandel_client.words import animals
from kuhhandel_client.words.scores import PEDIGREE_MARK
from kuhhandel_client.words.sentences import Sentence, card_count, who

_E = TypeVar("_E")
_NAME_WIDTH = 11
_BEGINNINGS = (
    events.CardTurned,
    events.Challenged,
    events.RatTurned,
    events.PedigreeTurned,
    events.Drew,
)


class Scene(NamedTuple):
    title: Line
    picture: str
    caption: Line = BLANK
    number: int | None = None
    beside: Sequence[Line] = ()
    below: Sequence[Line] = ()


def latest_turn(told: Sequence[Told]) -> Sequence[Told]:
    """All that was told since the last card was turned up, or the last challenge made."""
    for index in range(len(told) - 1, -1, -1):
        if isinstance(told[index], _BEGINNINGS):
            return told[index:]
    return ()


def last(kind: type[_E], told: Sequence[object]) -> _E | None:
    return next((each for each in reversed(told) if isinstance(each, kind)), None)


def animal_in_play(view: View) -> Animal | None:
    match view.phase:
        case rules.Bidding(card) | rules.Deciding(card) | rules.Paying(card):
            return card
        case rules.Answering(trade) | rules.Reoffering(trade):
            return trade.animal
        case rules.Claiming(animal) | rules.DecidingClaim(animal) | rules.PayingClaim(animal):
            return animal
        case rules.Laying():
            return Animal.RAT
        case rules.Choosing() | rules.Sharing() | rules.Over():
            return None
    assert_never(view.phase)


def caption(picture: str) -> Line:
    """What stands under a card."""
    if animal := PEDIGREE_CARDS.get(picture):
        return line(f"{PEDIGREE_MARK} {animals.name(animal)}", Tone.STRONG) + line(
            f" +{PEDIGREE_POINTS}"
        )
    if picture.startswith("money"):
        return line(_("Money"), Tone.STRONG)
    if picture == "back":
        return BLANK
    animal = Animal(picture)
    return line(animals.name(animal), Tone.STRONG) + line(f" {POINTS[animal]}") * bool(
        POINTS[animal]
    )


class Scenes:
    def __init__(
        self, view: View, told: Sequence[Told], names: Sequence[str], *, secrets: bool = True
    ) -> None:
        self._view = view
        self._turn = latest_turn(told)
        self._who = partial(who, text.short_names(names, _NAME_WIDTH))
        self._secrets = secrets

    def current(self) -> Scene:
        match phase := self._view.phase:
            case rules.Bidding():
                return self._auction(phase)
            case rules.Deciding() | rules.Paying():
                deciding = isinstance(phase, rules.Deciding)
                words = _("Sell, or buy?") if deciding else _("Sold! Time to pay.")
                beside = [self._name(phase.leader), line(_("bid the most"))]
                below = [BLANK, line(words, Tone.LOUD if self._view.prompt else Tone.PLAIN)]
                return self._card(self._selling(), phase.card, phase.price, beside, below)
            case rules.Answering(trade, palm):
                return self._palm(trade, palm)
            case rules.Reoffering(trade):
                beside = [BLANK, line(_("A tie!"), Tone.LOUD)]
                return self._card(line(_("Cow trade")), trade.animal, None, beside, self._piles())
            case rules.Laying():
                return self._rat(phase)
            case rules.Claiming(animal, count=count):
                beside = (
                    [line(_("Who claims?"), Tone.LOUD)]
                    if count
                    else [BLANK, line(_("Who claims?"))]
                )
                below = [
                    BLANK,
                    line(_("Paid for in money cards, whatever their value."), Tone.QUIET),
                ]
                return self._card(self._selling(), pedigree_card(animal), count, beside, below)
            case rules.DecidingClaim() | rules.PayingClaim():
                deciding = isinstance(phase, rules.DecidingClaim)
                words = _("Sell, or buy?") if deciding else _("Sold! Time to pay.")
                beside = [self._name(phase.leader), line(card_count(phase.count))]
                below = [BLANK, line(words, Tone.LOUD if self._view.prompt else Tone.PLAIN)]
                return self._card(
                    self._selling(), pedigree_card(phase.animal), phase.count, beside, below
                )
            case rules.Sharing():
                return self._sharing()
            case rules.Choosing() | rules.Over():
                return self._result()
        assert_never(phase)

    def preview(self, trade: Trade) -> Scene:
        """A trade that the player is only thinking of."""
        beside = [BLANK, *self._rivals(trade)]
        return self._card(line(_("Cow trade")), trade.animal, None, beside, self._stake(trade))

    def _auction(self, bidding: rules.Bidding) -> Scene:
        if bidding.leader is None:
            beside = [line(_("no bids yet"), Tone.QUIET)]
        else:
            beside = [self._name(bidding.leader), line(_("leads"))]
        if passed := [seat for seat in bidding.passes if seat != bidding.leader]:
            names = text.short_names(
                [str(self._who(s)) for s in passed], 11 if len(passed) < 3 else 5
            )
            coloured = (text.name(n, s) for n, s in zip(names, passed, strict=True))
            beside += [line(_("passed:"), Tone.QUIET), text.join(coloured, line(" "))]
        below = []
        if short := last(events.CaughtShort, self._turn):
            below = [self._pile(short.seat, short.hand)]
            if bidding.leader is None and not passed:
                beside = [self._name(short.seat), line(_("can't pay!"), Tone.ALARM)]
        elif donkey := last(events.DonkeyPaid, self._turn):
            words = line(_("Everyone gets") + " ", Tone.LOUD)
            below = [words + text.chips((donkey.amount,))]
        return self._card(self._selling(), bidding.card, bidding.price, beside, below)

    def _rat(self, laying: rules.Laying) -> Scene:
        cards = ngettext("card laid", "cards laid", laying.pile)
        beside = [line(cards, Tone.QUIET)]
        return self._card(line(_("A rat!")), Animal.RAT, laying.pile, beside, [BLANK, self._laid()])

    def _laid(self) -> Line:
        """The pile on a rat, with those cards face up that this player knows."""
        cards: list[Line] = []
        for told in self._turn:
            if isinstance(told, events.Laid):
                cards.append(line("▒▒", Tone.QUIET))
            elif isinstance(told, events.CardLaid) and self._secrets:
                cards[-1:] = [text.chips((told.value,))]
            elif isinstance(told, events.PileTaken) and self._secrets:
                cards = [text.chips((value,)) for value in told.cards]
        return text.join(cards, line(" "))

    def _sharing(self) -> Scene:
        beside = [BLANK, self._name(self._view.turn), line(_("keeps or gives"))]
        seen = last(events.LookedAt, self._turn)
        card = "back" if seen is None else seen.card
        if card in DECK_MONEY and not self._secrets:
            card = "money"
        return self._card(line(_("The top card")), card, None, beside, [])

    def _palm(self, trade: Trade, palm: int) -> Scene:
        below = self._stake(trade)
        if (offered := last(events.Offered, self._turn)) and self._secrets:
            below.append(self._pile(offered.challenger, offered.cards))
        count = line(card_count(palm), Tone.LOUD)
        beside = [BLANK, *self._rivals(trade)]
        return Scene(line(_("Cow trade")), "palm", count, None, beside, below)

    def _result(self) -> Scene:
        if bought := last(events.Purchased, self._turn):
            title = _("The auctioneer buys") if bought.by_auctioneer else _("Sold")
            return self._won(title, bought.card, bought.buyer, bought.price)
        if kept := last(events.KeptFree, self._turn):
            return self._won(_("Free: nobody bid"), kept.card, kept.auctioneer, 0)
        if won := last(events.TradeWon, self._turn):
            accepted = last(events.Accepted, self._turn)
            title = _("Offer accepted") if accepted else _("Trade decided")
            return self._won(title, won.animal, won.receiver, None)
        if taken := last(events.RatTaken, self._turn):
            scene = self._won(_("The rat is taken"), Animal.RAT, taken.seat, None)
            return scene._replace(below=[BLANK, self._laid()])
        if claimed := last(events.PedigreeWon, self._turn):
            title = _("Sold") if claimed.count else _("Free: nobody claimed")
            beside = [
                BLANK,
                self._name(claimed.seat),
                line(card_count(claimed.count)) * bool(claimed.count),
            ]
            return self._card(line(title), pedigree_card(claimed.animal), None, beside, [])
        got = [each for each in self._turn if isinstance(each, events.CardGot)]
        below = [self._name(each.seat) + line(": ") + caption(each.card or "money") for each in got]
        below = [BLANK, *(below or [line(_("Collect all four of a kind."), Tone.QUIET)])]
        return Scene(line(_("The deck")), "back", number=self._view.deck, below=below)

    def _won(self, title: str, animal: Animal, winner: Seat, price: int | None) -> Scene:
        herd = self._view.herds[winner] if winner < len(self._view.herds) else {}
        holds = _("has {count} of 4").format(count=herd.get(animal, 0))
        beside = [BLANK] * (1 + (price is None)) + [self._name(winner), line(holds)]
        below = self._piles()
        if last(events.QuartetClosed, self._turn):
            gain = self._view.quartet_gain(winner, animal)
            below.insert(0, line(_("★ Quartet! +{points} ★").format(points=gain), Tone.LOUD))
        return self._card(line(title), animal, price, beside, below)

    def _piles(self) -> list[Line]:
        swap = last(events.PilesSwapped, self._turn)
        if not (swap and self._secrets):
            return []
        piles = [self._pile(swap.challenger, swap.offer)]
        return piles if swap.counter is None else [*piles, self._pile(swap.target, swap.counter)]

    def _pile(self, seat: Seat, cards: Cards) -> Line:
        total = self._name(seat) + line(f" {sum(cards)} ", Tone.STRONG)
        chips = text.chips(cards) if cards else line(_("no cards"), Tone.QUIET)
        chips = line("(", Tone.QUIET) + chips + line(")", Tone.QUIET)
        fits = text.width(total + chips) < 30
        return total + chips if fits and len(cards) != 1 else total

    def _rivals(self, trade: Trade) -> list[Line]:
        versus = line(_("against"), Tone.QUIET)
        return [self._name(self._view.turn), versus, self._name(trade.target)]

    def _stake(self, trade: Trade) -> list[Line]:
        stake = animals.some(trade.animal, trade.stake)
        rats = trade.animal is Animal.RAT
        words = _("The winner gets rid of {animal}") if rats else _("At stake: {animal}")
        return [BLANK, line(words.format(animal=stake))]

    def _selling(self) -> Line:
        if self._view.turn == self._view.seat:
            return line(_("You are selling"))
        return text.sentence(Sentence(_("{name} is selling"), name=self._who(self._view.turn)))

    def _name(self, seat: Seat) -> Line:
        return text.name(self._who(seat), seat)

    def _card(
        self,
        title: Line,
        card: Card,
        number: int | None,
        beside: Sequence[Line],
        below: Sequence[Line],
    ) -> Scene:
        return Scene(title, card, caption(card), number, beside, below)
