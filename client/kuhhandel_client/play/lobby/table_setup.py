"""Setting up the next game in the lobby: its rules, and the order of the seats."""

from functools import partial

from msgspec.structs import replace

from kuhhandel.protocol import requests
from kuhhandel.protocol.news import MemberKind, Profile, TableState
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import Seat
from kuhhandel_client.i18n import _
from kuhhandel_client.optional_rules import in_brief
from kuhhandel_client.play.core.choices import Choice, dial, only_if
from kuhhandel_client.play.core.dialogs import MenuDialog
from kuhhandel_client.play.core.text import Line, Tone, line
from kuhhandel_client.play.setup import presets
from kuhhandel_client.play.setup.game_length import Company
from kuhhandel_client.play.setup.rule_menus import rule_dials
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.words import terms


class TableSetup:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._visitor, self._send = visit, visit.visitor, visit.session.send
        self._offered = presets.Games(visit.visitor, "table")

    def choices(self) -> list[Choice]:
        """Everyone is shown the presets, and the owner can choose."""
        table, setup = self._table, Setup.of(self._table)
        games = self._offered.choices(setup, _company(table), self._change, enabled=table.mine)
        length = "" if self._offered.chosen(setup) else presets.length(setup, _company(table))
        return [
            *games,
            *only_if(table.mine, Choice("r", _("Options…"), self._show_rules, detail=length)),
        ]

    def chosen_key(self) -> str:
        """That of the chosen preset, or else of the choice that shows the options."""
        game = self._offered.chosen(Setup.of(self._table))
        return game.key if game else "r"

    def notes(self) -> list[Line]:
        """What differs from the classic game."""
        table = self._table
        briefs = in_brief(Setup.of(table))
        clock = _("clock: {pace}").format(pace=terms.pace(table.pace))
        return [line(" · ".join([*briefs, clock]), Tone.LABEL)]

    def show_seat_order(self) -> None:
        def place(seat: Seat, player: Profile) -> Choice:
            seats = range(len(self._table.players))
            numbers = {each: _("seat {number}").format(number=each + 1) for each in seats}
            move = partial(requests.MoveToSeat, player.id)
            turn = dial("", player.name, numbers, seat, lambda to: self._send(move(to)))
            return turn._replace(about=player.id)

        # The rows stay where they are, so that no other name moves under a finger.
        rows = [each.id for each in self._table.players]

        def choices() -> list[Choice]:
            places = [place(seat, player) for seat, player in enumerate(self._table.players)]
            return sorted(places, key=lambda each: [*rows, each.about].index(each.about))

        text = _("Play goes by these numbers. Change them to match how you sit.")
        self._visitor.open(MenuDialog(self._visitor, lambda: _("Seat order"), choices, text))

    @property
    def _table(self) -> TableState:
        return self._visit.table

    def _show_rules(self) -> None:
        def choices() -> list[Choice]:
            return rule_dials(Setup.of(self._table), self._change)

        self._visitor.open(MenuDialog(self._visitor, lambda: _("Options"), choices))

    def _change(self, setup: Setup) -> None:
        table = self._table
        if setup.variant != table.variant:
            self._send(requests.SetVariant(replace(setup.variant, head_start=())))
        if setup.house_rules != table.house_rules:
            self._send(requests.SetHouseRules(setup.house_rules))
        if setup.pace != table.pace:
            self._send(requests.SetPace(setup.pace))
        self._offered.remember(Setup.of(table), setup)


def _company(table: TableState) -> Company:
    people = sum(each.kind == MemberKind.PERSON for each in table.players)
    return Company(people, len(table.players) - people)
