"""The lobby: who is here, how others can join, and the owner's controls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.protocol import requests
from kuhhandel.protocol.news import Notice, Profile, Refused, Said, TableState, Told
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import DUEL, FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel.rules.events import GameOver
from kuhhandel_client.i18n import _, explain, ngettext
from kuhhandel_client.net.session import Heard
from kuhhandel_client.play.core.choices import Choice, only_if, switch
from kuhhandel_client.play.core.dialogs import confirm, offer
from kuhhandel_client.play.core.menu import Menu, MenuView
from kuhhandel_client.play.core.qr_code import QrCode, qr_code
from kuhhandel_client.play.core.settings import simple_view_switch
from kuhhandel_client.play.core.text import Line, Tone, line, sentence
from kuhhandel_client.play.help.page import show_help
from kuhhandel_client.play.help.three_cards import cards_for, greet_newcomer, show_idea
from kuhhandel_client.play.lobby.table_setup import TableSetup
from kuhhandel_client.play.setup.levels import level_choices
from kuhhandel_client.play.setup.presets import is_with_children
from kuhhandel_client.play.visit.claiming import claim_choice
from kuhhandel_client.play.visit.leaving import ask_to_leave
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.play.visit.members import portrait, seat_note, who_is_ready
from kuhhandel_client.play.visit.naming import show_settings_at_table
from kuhhandel_client.play.visit.table_menu import show_member, show_members
from kuhhandel_client.play.visit.tonight import tally
from kuhhandel_client.play.visit.visit import Visit, VisitPage
from kuhhandel_client.words import answers, terms
from kuhhandel_client.words.sentences import Sentence, Who


class SeatsView(NamedTuple):
    title: str
    # In seat order: a name, and as its detail who they are. The owner can choose any.
    taken: Sequence[Choice]
    free: Sequence[str]
    watching: str
    # In seat order, once a game has been played: wins and points so far.
    tonight: Sequence[str]
    # In seat order: the name of a picture, or empty.
    portraits: Sequence[str]


class Directions(NamedTuple):
    title: str
    lines: Sequence[Line] = ()
    # What matters less, and least at the end. They may stand elsewhere.
    remarks: Sequence[Line] = ()
    code: QrCode | None = None


class LobbyView(NamedTuple):
    name: str
    seats: SeatsView
    menu: MenuView
    # The rules that the table has chosen, and any warning about them.
    notes: Sequence[Line]
    directions: Directions
    log: LogView
    status: Line
    commands: Sequence[Choice]


class LobbyPage(VisitPage):
    def __init__(self, visit: Visit, return_to_result: Callable[[], object]) -> None:
        super().__init__(visit)
        self._return_to_result = return_to_result
        self._setup = TableSetup(visit)
        self._tell_of_lid = bool(visit.own) and not (visit.solo or self.visitor.settings.told_lid)
        if self._tell_of_lid:
            self.visitor.storage.preferences.change(told_lid=True)
        self._menu = Menu(self, self._choices)

    def view(self) -> LobbyView:
        table = self.visit.table
        talk = _talk(self.visit.story)
        return LobbyView(
            table.name,
            self._seats(table),
            self._menu.view(_("The game")),
            self._setup.notes(),
            self._directions(table),
            LogView(talk, self.visit.names, table.seat),
            self._what_next(table),
            self.shortcuts(),
        )

    def on_open(self) -> None:
        if not self._start().enabled:
            # On another game's line, the cursor would look like the choice, and Enter change it.
            self._menu.point_at(self._setup.chosen_key())
        # Whoever opened the table has been offered the lesson, and must now see how others join.
        if not (self.visit.own or self.visit.came_to_watch):
            # Two at a table may be waiting for more.
            table = self.visit.table
            greet_newcomer(self.visitor, cards_for(table.variant, duel=table.starts_at == DUEL))

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, Refused):
            why = explain(answers.refusal(heard, self.session.hello.name))
            self.visitor.display.toast(f"{why}.", warning=True)

    def press(self, key: str) -> bool:
        return super().press(key) or self._menu.press(key)

    def take_click(self, choice: Choice) -> None:
        self._menu.point_at(choice.id)
        super().take_click(choice)

    def shortcuts(self) -> list[Choice]:
        visitor, table = self.visitor, self.visit.table
        watch = Choice("w", _("just watch"), self._stand_up)
        return [
            *only_if(table.seat is not None, watch),
            *only_if(self.session.record, Choice("l", _("last game"), self._return_to_result)),
            Choice("t", _("talk"), visitor.display.open_chat),
            Choice("o", _("settings"), partial(show_settings_at_table, self.visit)),
            Choice("?", _("rules"), partial(show_help, visitor, table=table)),
            Choice("x", _("leave"), partial(ask_to_leave, self.visit, visitor.go_home)),
            Choice("q", _("quit"), visitor.ask_to_quit, keys_only=visitor.in_browser),
        ]

    def _seats(self, table: TableState) -> SeatsView:
        def seat(player: Profile) -> Choice:
            marks = {
                _("you"): player.id == table.you,
                _("owner"): player.id == table.owner,
            }
            notes = [mark for mark, applies in marks.items() if applies] + [
                seat_note(table, player)
            ]
            return Choice(
                "",
                player.name,
                partial(show_member, self.visit, player),
                enabled=table.mine or player.id == table.you,
                detail=", ".join(filter(None, notes)),
                about=player.id,
            )

        watching = ", ".join(each.name for each in table.spectators)
        games = table.games_played
        tonight = ngettext("Tonight, after {count} game", "Tonight, after {count} games", games)
        return SeatsView(
            tonight.format(count=games) if games else _("Players"),
            [seat(player) for player in table.players],
            [_("free seat")] * (MOST_PLAYERS - len(table.players)),
            watching and _("Watching: {names}").format(names=watching),
            [tally(player) for player in table.players if games],
            [portrait(player) for player in table.players],
        )

    def _directions(self, table: TableState) -> Directions:
        title = _("How to join (passcode needed)") if table.locked else _("How to join")
        commands, links = terms.join_commands(table), terms.links(table)
        if not commands:
            return Directions(title)
        ways = {_("In a browser:"): links[0]} if links else {}
        ways[_("Run kuhhandel and pick this table, or:")] = commands[0]
        remarks = [_(terms.KEEP_THE_LID_OPEN)] if self._tell_of_lid else []
        remarks += [_(terms.FIREWALL)] if self.visit.first_time_host else []
        if more := ", ".join(table.addresses[1:]):
            remarks.append(_("Other addresses:") + f" {more}")
        if links:
            remarks.append(_("On a television:") + f" {links[0]}/tv")
        return Directions(
            title,
            [line(f"{how} ") + line(way, Tone.LOUD) for how, way in ways.items()],
            [line(remark, Tone.QUIET) for remark in remarks],
            qr_code(table),
        )

    def _what_next(self, table: TableState) -> Line:
        owner = next(
            (Who(p.name, s) for s, p in enumerate(table.players) if p.id == table.owner), None
        )
        if not self.session.online:
            return line(_("The connection is lost. Looking for the table…"), Tone.ALARM)
        if table.starts_at and len(table.players) < table.starts_at:
            said = Sentence(
                _("The game starts when {seats} seats are taken."), seats=table.starts_at
            )
        elif len(table.players) < FEWEST_PLAYERS:
            said = Sentence(_("A game needs two players. Bots count too."))
        elif table.mine and table.games_played and any(p.away or p.reading for p in table.players):
            said = Sentence("{text}", text=who_is_ready(table) or _("Nobody else is ready yet."))
        elif table.mine and self._is_duel:
            said = Sentence(_("Two can play a duel: press s. Or wait for more."))
        elif table.mine:
            said = Sentence(_("Everyone here? Press s to start."))
        elif table.seat is None and table.full:
            said = Sentence(_("Every seat is taken, so you are watching."))
        elif owner:
            said = Sentence(_("{name} will start the game."), name=owner)
        else:
            said = Sentence(_("Take a seat to start the game."))
        return sentence(said, Tone.STRONG)

    @property
    def _is_duel(self) -> bool:
        return len(self.visit.table.players) == DUEL

    def _choices(self) -> list[Choice]:
        table, send = self.visit.table, self.session.send
        several = len(table.players) > 1
        owners = [
            Choice("b", _("Add a bot…"), self._add_bot, not table.full),
            Choice("p", _("Players, head starts, hints…"), partial(show_members, self.visit)),
            Choice("m", _("Seat order…"), self._setup.show_seat_order, several),
        ]
        web = switch(
            "g",
            _("Browser guests"),
            bool(table.web_port),
            self._let_browsers_in,
            # A browser guest who turned browsers off would be cut off too.
            enabled=table.mine and not self.visitor.in_browser,
        )
        sit = Choice("w", _("Take a seat"), partial(send, requests.Sit()), primary=True)
        cards = cards_for(table.variant, duel=self._is_duel)
        idea = Choice("d", _("The game in three cards"), partial(show_idea, self.visitor, cards))
        with_a_bot = partial(self._when_all_are_ready, self._start_with_a_bot)
        return [
            *only_if(table.mine, self._start()),
            *only_if(table.mine and self._is_duel, Choice("n", _("Start with a bot"), with_a_bot)),
            *only_if(table.seat is None and not table.full, sit),
            *claim_choice(self.visit),
            *only_if(not table.mine, idea),
            *only_if(not table.mine and table.seat is not None, simple_view_switch(self.visitor)),
            *self._setup.choices(),
            *only_if(table.mine, *owners),
            *only_if(table.port, web),
        ]

    def _let_browsers_in(self, on: bool) -> None:
        self.session.send(requests.SetWeb(on))
        if self.visit.own:
            self.visitor.storage.preferences.change(browser_guests=on)

    def _start(self) -> Choice:
        enough = len(self.visit.table.players) >= FEWEST_PLAYERS
        start = partial(self._when_all_are_ready, partial(self.session.send, requests.Start()))
        label = _("Start the duel") if self._is_duel else _("Start the game")
        return Choice("s", label, start, enough, primary=True)

    def _when_all_are_ready(self, start: Callable[[], object]) -> None:
        others = [each for each in self.visit.table.players if each.id != self.visit.table.you]
        missing = {
            _("Away: {names}"): [each.name for each in others if each.away],
            _("Still looking at the last game: {names}"): [e.name for e in others if e.reading],
        }
        lines = [text.format(names=", ".join(names)) for text, names in missing.items() if names]
        if lines:
            choices = [
                Choice("n", _("Wait for them"), lambda: None),
                Choice("y", _("Start anyway"), start),
            ]
            offer(self.visitor, _("Not everyone is ready"), choices, "\n".join(lines))
        else:
            start()

    def _stand_up(self) -> None:
        leave = partial(self.session.send, requests.Leave())
        confirm(self.visitor, _("Just watch"), _("You give up your seat at this table."), leave)

    def _start_with_a_bot(self) -> None:
        table = self.visit.table
        gentle = is_with_children(Setup.of(table))
        self.session.send(requests.AddBot("easy" if gentle else "normal"))
        # A table that starts at three has then started by itself.
        if table.starts_at != DUEL + 1:
            self.session.send(requests.Start())

    def _add_bot(self) -> None:
        levels = level_choices(lambda level: self.session.send(requests.AddBot(level)))
        offer(self.visitor, _("How well should it play?"), levels)


def _talk(story: Sequence[Told]) -> list[Told]:
    """Without the last game's moves and notices, which no longer say how things stand."""
    end = next((n for n, told in enumerate(story) if isinstance(told, GameOver)), 0)
    return [t for n, t in enumerate(story) if type(t) is Said or (type(t) is Notice and n >= end)]
