"""The lobby: who is here, how others can join, and the owner's controls."""

from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region

from kuhhandel.protocol import requests
from kuhhandel.protocol.news import Notice, Profile, Refused, Said, TableState
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.session import Heard
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.choices import Choice, dial, find, only_if, switch
from kuhhandel_client.ui.screens.base import SessionScreen
from kuhhandel_client.ui.screens.dialogs import MenuDialog
from kuhhandel_client.ui.screens.help import HelpScreen
from kuhhandel_client.ui.screens.settings import settings
from kuhhandel_client.ui.screens.table_menu import member_menu, members_menu, pace_dial
from kuhhandel_client.ui.table.status import note
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.menu import Menu
from kuhhandel_client.ui.widgets.panel import Panel, Zone
from kuhhandel_client.words import answers, terms
from kuhhandel_client.words.sentences import Sentence, Who

_TIME_LIMITS = (15, 30, 60, 120)


class LobbyScreen(SessionScreen):
    def body(self) -> ComposeResult:
        self._headline, self._status = Panel("headline"), Panel("lobby-status")
        self._seats, self._menu, self._directions = Panel("seats"), Menu(), Panel("directions")
        self._log, self._hints = Log(), Hints(lambda choice: choice.action(), "hints")
        yield self._headline
        yield Horizontal(self._seats, self._menu, id="room")
        yield from (self._directions, self._log, self._status, self._hints, self.chat)

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, Refused):
            why = explain(answers.refusal(heard, self.session.hello.name))
            self.notify(f"{why}.", severity="warning", markup=False)
        self.redraw()

    def redraw(self) -> None:
        table = self.visit.table
        self._headline.put([paint.text(table.name, "bold $primary")])
        self._draw_seats(table)
        self._draw_directions(table)
        self._menu.border_title = Content(_("The game"))
        self._menu.offer(self._choices(table))
        # The last game's moves name seats, which may since have changed hands.
        talk = [told for told in self.session.told if isinstance(told, Said | Notice)]
        self._log.show(talk, self.names, table.seat)
        self._status.put([paint.centre(self._what_next(table), self.size.width - 2)])
        self._hints.offer(self._commands())

    def press(self, key: str) -> bool:
        if command := find(self._commands(), key):
            command.action()
        return bool(command) or self._menu.press(key)

    def _draw_seats(self, table: TableState) -> None:
        width, lines, zones = self.size.width // 2 - 4, [], []
        for seat, player in enumerate(table.players):
            marks = {_("you"): player.id == table.you, _("owner"): player.id == table.owner}
            notes = [mark for mark, applies in marks.items() if applies] + [note(player)]
            detail = paint.text(", ".join(filter(None, notes)), paint.QUIET)
            name = paint.text(f"● {player.name}", paint.seat_style(seat))
            lines.append(paint.spread(name, detail, width))
            if table.mine and player.id != table.you:
                zones.append(Zone(Region(0, seat, width, 1), partial(self._manage, player)))
        lines += [paint.text("· " + _("free seat"), paint.QUIET)] * (MOST_PLAYERS - len(lines))
        if table.spectators:
            names = ", ".join(each.name for each in table.spectators)
            watching = paint.text(_("Watching: {names}").format(names=names), paint.QUIET)
            lines += [Content(), *paint.wrap(watching, width)]
        self._seats.entitle(Content(_("Players")))
        self._seats.put(lines, zones)

    def _draw_directions(self, table: TableState) -> None:
        commands, links = terms.join_commands(table), terms.links(table)
        self._directions.display = bool(commands)
        if not commands:
            return
        more = "".join(f", {address}" for address in table.addresses[1:])
        lines = [
            paint.text(_("Run kuhhandel and pick this table, or:") + " ")
            + paint.text(commands[0], paint.LOUD)
        ]
        if links:
            lines.append(paint.text(_("In a browser:") + " ") + paint.text(links[0], paint.LOUD))
        if more:
            lines.append(paint.text(_("Other addresses:") + more[1:], paint.QUIET))
        if self.visit.first_time_host:
            lines.append(paint.text(_(terms.FIREWALL), paint.QUIET))
        title = _("How to join (passcode needed)") if table.locked else _("How to join")
        self._directions.entitle(Content(title))
        self._directions.styles.height = len(lines) + 2
        self._directions.put(lines)

    def _what_next(self, table: TableState) -> Content:
        owner = next(
            (Who(p.name, s) for s, p in enumerate(table.players) if p.id == table.owner), None
        )
        if not self.session.online:
            return paint.text(_("The connection is lost. Looking for the table…"), paint.ALARM)
        if table.starts_at and len(table.players) < table.starts_at:
            said = Sentence(
                _("The game starts when {seats} seats are taken."), seats=table.starts_at
            )
        elif len(table.players) < FEWEST_PLAYERS:
            said = Sentence(_("A game needs three players. Bots count too."))
        elif table.mine:
            said = Sentence(_("Everyone here? Press s to start."))
        elif owner:
            said = Sentence(_("{name} will start the game."), name=owner)
        else:
            said = Sentence(_("Take a seat to start the game."))
        return paint.sentence(said, "bold")

    def _choices(self, table: TableState) -> list[Choice]:
        send, mine, house = self.session.send, table.mine, table.house_rules
        room, seated = len(table.players) < MOST_PLAYERS, table.seat is not None
        limits = {None: _("off")} | {n: _("{seconds} s").format(seconds=n) for n in _TIME_LIMITS}

        def amend(**change: object) -> None:
            send(requests.SetHouseRules(replace(house, **change)))

        owners = [
            Choice(
                "s",
                _("Start the game"),
                partial(send, requests.Start()),
                len(table.players) >= FEWEST_PLAYERS,
                primary=True,
            ),
            Choice("b", _("Add a bot…"), self._add_bot, room),
            Choice(
                "p",
                _("Players…"),
                lambda: self.app.push_screen(members_menu(self.visit)),
                len(table.players + table.spectators) > 1,
            ),
        ]
        web = switch(
            "g",
            _("Browser guests"),
            bool(table.web_port),
            lambda on: send(requests.SetWeb(on)),
            # From a browser, it would shut the door that its user came in by.
            enabled=mine and not self.app.is_web,
        )
        sit = Choice("w", _("Take a seat"), partial(send, requests.Sit()), primary=True)
        return [
            *only_if(mine, *owners),
            *only_if(not seated, sit),
            pace_dial(self.visit),
            switch(
                "h",
                _("Cash bids only"),
                house.cash_bids,
                lambda on: amend(cash_bids=on),
                enabled=mine,
            ),
            dial(
                "i",
                _("Time for a move"),
                limits,
                house.time_limit,
                lambda n: amend(time_limit=n),
                enabled=mine,
            ),
            *only_if(table.port, web),
            *only_if(seated, Choice("w", _("Just watch"), partial(send, requests.Leave()))),
        ]

    def _commands(self) -> list[Choice]:
        return [
            Choice("t", _("talk"), self.chat.open),
            Choice("o", _("settings"), lambda: self.app.push_screen(settings(self.app))),
            Choice("?", _("rules"), lambda: self.app.push_screen(HelpScreen())),
            Choice("x", _("leave"), partial(self.visit.ask_to_leave, self.app.go_home)),
            Choice("q", _("quit"), self.app.ask_to_quit),
        ]

    def _add_bot(self) -> None:
        levels = [
            Choice(level[0], name, partial(self.session.send, requests.AddBot(level)))
            for level, name in terms.levels().items()
        ]
        self.app.push_screen(MenuDialog(lambda: _("How well should it play?"), lambda: levels))

    def _manage(self, player: Profile) -> None:
        self.app.push_screen(member_menu(self.visit, player))
