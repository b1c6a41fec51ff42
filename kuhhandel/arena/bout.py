"""One game between bots, asked as at an untimed table."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec

from kuhhandel import record, rules
from kuhhandel.bots import Bot
from kuhhandel.bots.loading import describe
from kuhhandel.rules import CLASSIC, HouseRules, Move, Refusal, Seat, Variant
from kuhhandel.rules.events import Event, seen_by
from kuhhandel.rules.refusals import SENTENCES
from kuhhandel.rules.state import DUEL_MONEY, UNUSED_MONEY
from kuhhandel.text import CHAT_LENGTH, NAME_LENGTH, clean, distinct
from kuhhandel.text.problems import N_, Problem

# The rules allow endless trading. Our own bots take about 60 turns.
TURN_LIMIT = 1000

_MOVES: msgspec.json.Decoder[Move] = msgspec.json.Decoder(Move)


class Bout:
    def __init__(
        self,
        bots: Sequence[type[Bot]],
        names: Sequence[str],
        deck: str,
        luck: str,
        variant: Variant = CLASSIC,
        house: HouseRules | None = None,
    ) -> None:
        """`deck` seeds the order of the cards and `luck` the bots. Seat 0 starts."""
        self.game = rules.new_game(len(bots), 0, house, variant)
        self.moves: list[tuple[Seat | None, Move]] = []
        self._classes, self._names, self._luck = bots, names, luck
        self._bots: list[Bot] = []
        self._listeners: list[Seat] = []
        self._deck = variant.deck()
        shuffling = Random(deck)
        if self.game.duel:
            self._deck += shuffling.sample(DUEL_MONEY, len(DUEL_MONEY) - UNUSED_MONEY)
        shuffling.shuffle(self._deck)

    @property
    def finished(self) -> bool:
        return isinstance(self.game.phase, rules.Over)

    def play(self) -> None:
        """Play to the end or the turn limit. Raises Problem if a bot fails or breaks a rule."""
        for seat, kind in enumerate(self._classes):
            try:
                self._bots.append(kind(seat, len(self._classes), Random(f"{self._luck}/{seat}")))
            except (Exception, SystemExit) as error:
                raise self._crash(seat, error) from error
            if kind.observe is not Bot.observe:
                self._listeners.append(seat)
        turns = 0
        while not self.finished:
            turns += isinstance(self.game.phase, rules.Choosing)
            if turns > TURN_LIMIT:
                return
            self._step()

    def record(self) -> bytes:
        names: list[str] = []
        for name in self._names:
            names.append(distinct(clean(name.rpartition(":")[2], NAME_LENGTH), names))
        header = record.Header(
            kuhhandel=record.FORMAT,
            players=tuple(names),
            first=0,
            bots=tuple(self.game.seats),
            house_rules=self.game.house,
            variant=self.game.variant,
        )
        lines = [record.encode_line(record.Played(*played)) for played in self.moves]
        return record.encode_line(header) + b"".join(lines)

    def _step(self) -> None:
        awaited = self.game.phase.awaited(self.game.turn)
        if not awaited:
            self._make(*rules.closing_move(self.game))
            return
        seat = awaited[0]
        move = rules.with_card(self._ask(seat), self._top_card)
        try:
            if self.game.phase.clock is rules.ClockKind.COUNT:
                self.game = rules.name_claim(self.game, seat, move)
            else:
                self._make(seat, move)
        except Refusal as refusal:
            why = Problem(SENTENCES[refusal.reason], name=self._names[seat], amount=refusal.amount)
            fault = Problem(N_("{move} is illegal. {why}"), move=repr(move), why=why)
            raise self._blame(seat, fault) from None

    def _top_card(self) -> rules.Card | None:
        return self._deck.pop() if self._deck else None

    def _ask(self, seat: Seat) -> Move:
        try:
            move = self._bots[seat].decide(rules.view_for(self.game, seat))
        except (Exception, SystemExit) as error:
            raise self._crash(seat, error) from error
        if type(move) in (rules.Pass, rules.Auction, rules.Sell):
            return move
        try:
            # The rules trust a move's types, as if it had come over the wire.
            return _MOVES.decode(msgspec.json.encode(move))
        except (msgspec.ValidationError, TypeError) as error:
            malformed = N_("{answer} is not a move ({detail})")
            fault = Problem(malformed, answer=clean(repr(move), CHAT_LENGTH), detail=str(error))
            raise self._blame(seat, fault) from None

    def _make(self, seat: Seat | None, move: Move) -> None:
        self.game, events = rules.play(self.game, seat, move)
        self.moves.append((seat, move))
        for listener in self._listeners:
            self._tell(listener, events)

    def _tell(self, seat: Seat, events: list[Event]) -> None:
        try:
            for event in seen_by(seat, events):
                self._bots[seat].observe(event)
        except (Exception, SystemExit) as error:
            raise self._crash(seat, error) from error

    def _crash(self, seat: Seat, error: BaseException) -> Problem:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return self._blame(seat, f"{describe(error)} ({place})")

    def _blame(self, seat: Seat, fault: Problem | str) -> Problem:
        view = rules.view_for(self.game, seat)
        return Problem(
            N_("{bot} (seat {seat}, hand {hand}) failed at move {number}, {position}: {fault}"),
            bot=self._names[seat],
            seat=seat,
            number=len(self.moves) + 1,
            hand=list(view.hand),
            position=msgspec.json.encode(view.prompt or view.phase).decode(),
            fault=fault,
        )
