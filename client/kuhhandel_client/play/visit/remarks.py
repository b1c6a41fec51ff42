"""When a bot says something. It depends on public events alone, so all screens show the same."""

from collections.abc import Sequence
from random import Random

from kuhhandel.bots import LEVELS
from kuhhandel.bots.levels.fallible import Fallible
from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.news import Profile, Said, Told
from kuhhandel.rules import Animal, Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.words.remarks import ANSWERS, IN_STYLE, REMARKS, Occasion

TURNS_BETWEEN_REMARKS = 4
TURNS_BETWEEN_ANSWERS = 2
# After a person has typed something, the bots keep quiet for this long.
TURNS_LEFT_TO_PEOPLE = 3
_CHANCES = {
    events.TradeWon: 0.35,
    events.QuartetClosed: 0.7,
    events.CaughtShort: 0.8,
    events.Purchased: 0.15,
    events.KeptFree: 0.4,
    events.DonkeyPaid: 0.4,
    events.Tied: 0.7,
}


class Remark(Said, frozen=True):
    """Made by each screen for itself, and never sent."""

    # The name of a picture.
    portrait: str = ""


class Remarks:
    """For one game. It must hear all that is told, in order."""

    def __init__(self, game: str, players: Sequence[Profile]) -> None:
        self._game = game
        self._bots = {s: each for s, each in enumerate(players) if each.character in CHARACTERS}
        self._turn = self._public_events = 0
        # The first turns in which a bot may speak again.
        self._next_remark = self._next_answer = self._people_finished = 0
        self._used: set[str] = set()

    def hear(self, told: Told) -> Remark | None:
        if isinstance(told, Said):
            return self._answer(told)
        if not isinstance(told, events.Public):
            return None
        self._public_events += 1
        self._turn += isinstance(told, events.CardTurned | events.Challenged | events.Drew)
        if type(told) not in _CHANCES or self._turn < self._next_remark:
            return None
        luck = self._luck()
        if luck.random() > _CHANCES[type(told)]:
            return None
        # Set even if no bot then speaks. That depends on old chat and seating, which a screen that
        # joined late may not know, and all screens must agree on the next remark.
        self._next_remark = self._turn + TURNS_BETWEEN_REMARKS
        speakers = [(s, occasion) for s in self._bots if (occasion := _occasion(told, s))]
        if not speakers:
            return None
        seat, occasion = luck.choice(speakers)
        remark = self._remark(seat, self._lines(self._bots[seat], occasion), luck)
        return remark if self._turn >= self._people_finished else None

    def _answer(self, said: Said) -> Remark | None:
        if said.taunt is None:
            self._people_finished = self._turn + TURNS_LEFT_TO_PEOPLE
            return None
        if not self._bots or self._turn < max(self._next_answer, self._people_finished):
            return None
        self._next_answer, luck = self._turn + TURNS_BETWEEN_ANSWERS, self._luck()
        return self._remark(luck.choice(list(self._bots)), ANSWERS[said.taunt], luck)

    def _luck(self) -> Random:
        return Random(f"{self._game}/{self._public_events}")

    def _lines(self, bot: Profile, occasion: Occasion) -> tuple[str, ...]:
        has_style = issubclass(LEVELS.get(bot.level or "", object), Fallible)
        hint = has_style and IN_STYLE.get((CHARACTERS[bot.character or ""].style, occasion))
        return (*REMARKS[occasion], hint, hint) if hint else REMARKS[occasion]

    def _remark(self, seat: Seat, lines: Sequence[str], luck: Random) -> Remark | None:
        """No line is said twice in a game, even by another bot."""
        if not (fresh := [each for each in lines if each not in self._used]):
            return None
        bot, words = self._bots[seat], luck.choice(fresh)
        self._used.add(words)
        return Remark(bot.name, seat, _(words), portrait=bot.character or "")


def _occasion(event: events.Public, seat: Seat) -> Occasion | None:
    """What an event gives this seat to talk about."""
    match event:
        case events.TradeWon(winner, loser, animal) if animal is not Animal.RAT:
            return {winner: Occasion.WON_TRADE, loser: Occasion.LOST_TRADE}.get(seat)
        case events.QuartetClosed(owner):
            return Occasion.OWN_QUARTET if owner == seat else Occasion.RIVAL_QUARTET
        case events.CaughtShort(bidder) if bidder != seat:
            return Occasion.RIVAL_CAUGHT
        case events.Purchased(buyer, payee):
            return {buyer: Occasion.BOUGHT, payee: Occasion.GOT_PAID}.get(seat)
        case events.KeptFree(auctioneer) if auctioneer == seat:
            return Occasion.KEPT_FREE
        case events.DonkeyPaid():
            return Occasion.DONKEY
        case events.Tied():
            return Occasion.TIE
    return None
