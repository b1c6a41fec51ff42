"""Putting money cards together: one by one, or by typing their sum."""

from functools import partial

from kuhhandel.rules import Buy, Cards, Move, Pay, cheapest_payment, most_within, sums
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions.step import Decision, Step, edit_amount


class PileStep(Step):
    private = picks_cards = True

    def __init__(self, decision: Decision, picked: Cards = ()) -> None:
        super().__init__(decision)
        self._hand = decision.view.hand
        self._values = sorted(set(self._hand))
        self._typed = ""
        self._added: list[int] = []
        self.picked = self._suggested = picked
        self.cursor = next(filter(None, picked or self._hand), min(self._hand, default=None))

    @property
    def ready_made(self) -> bool:
        return self.decision.simple and self.picked == self._suggested

    @property
    def last_picked(self) -> int:
        """A player who cannot see the pile expects to take back what they have just added."""
        added = [card for card in self._added if card in self.picked]
        return added[-1] if added else super().last_picked

    def take_hint(self, move: Move) -> bool:
        if isinstance(move, Buy | Pay):
            self.picked = self._suggested = move.cards
        return isinstance(move, Buy | Pay)

    def pile_outlook(self) -> str:
        raise NotImplementedError

    def done(self) -> Choice:
        raise NotImplementedError

    def outlook(self) -> str:
        if self._exact:
            return self.pile_outlook()
        wanted = int(self._typed)
        below, above = most_within(self._hand, wanted), cheapest_payment(self._hand, wanted)
        if above is None:
            text = _("{wanted}_ is more than you hold: {below}.")
        else:
            text = _("Your cards cannot make {wanted}_ exactly: {below} or {above}.")
        return text.format(wanted=wanted, below=sum(below), above=sum(above or ()))

    def warning(self) -> str:
        return "" if self._exact else _("Your cards cannot make that amount exactly.")

    def choices(self) -> list[Choice]:
        done = self.done()
        held = 0 if self.cursor is None else self._hand.count(self.cursor)
        taken = 0 if self.cursor is None else self.picked.count(self.cursor)
        # A greyed button would tell a neighbour what the hand holds.
        hidden = self.decision.hidden
        value = "…" if hidden else self.cursor or 0
        movable = hidden or bool(held)
        return [
            done._replace(enabled=done.enabled and self._exact, primary=True),
            Choice("←→", _("Card"), partial(self._move, 1), movable, repeats=True, keys_only=True),
            Choice(
                "up",
                _("Add {value}").format(value=value),
                partial(self._take, taken + 1),
                hidden or taken < held,
                also=("plus",),
                repeats=True,
                keys_only=True,
            ),
            Choice(
                "down",
                _("Take back"),
                partial(self._take, taken - 1),
                taken > 0,
                also=("minus",),
                repeats=True,
                keys_only=True,
            ),
            *self.decision.back(),
        ]

    def press(self, key: str) -> bool:
        if key in ("left", "right"):
            self._move(1 if key == "right" else -1)
            return True
        typed = edit_amount(self._typed, key)
        if typed is not None:
            self._typed = typed
            zeros = tuple(card for card in self.picked if not card)
            self.picked = zeros + sums(self._hand).get(int(typed or 0), ())
        return typed is not None

    def pick_card(self, value: int, by: int | None = None) -> None:
        if held := self._hand.count(value):
            self.cursor, taken = value, self.picked.count(value)
            self._take((taken + 1) % (held + 1) if by is None else max(taken + by, 0))

    @property
    def _exact(self) -> bool:
        return not self._typed or int(self._typed) == sum(self.picked)

    def _move(self, step: int) -> None:
        if self.cursor is not None:
            self.cursor = self._values[(self._values.index(self.cursor) + step) % len(self._values)]

    def _take(self, count: int) -> None:
        if self.cursor is None:
            return
        count = min(count, self._hand.count(self.cursor))
        more = count - self.picked.count(self.cursor)
        if more > 0:
            self._added.append(self.cursor)
        elif more < 0 and self._added[-1:] == [self.cursor]:
            self._added.pop()
        others = [card for card in self.picked if card != self.cursor]
        self.picked, self._typed = tuple(sorted(others + [self.cursor] * count)), ""
