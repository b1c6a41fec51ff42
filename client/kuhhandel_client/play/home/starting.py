"""The few questions between the home page and a game."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from kuhhandel.bots import LEVELS
from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel.text import TITLE_LENGTH
from kuhhandel_client.i18n import _, ngettext
from kuhhandel_client.net.hosting import Hosting, Unfinished
from kuhhandel_client.optional_rules import in_brief
from kuhhandel_client.play.core.choices import Choice, dial, switch
from kuhhandel_client.play.core.dialogs import MenuDialog, TextPrompt, offer
from kuhhandel_client.play.core.settings import player_name
from kuhhandel_client.play.core.text import shorten
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.setup import presets
from kuhhandel_client.play.setup.game_length import Company
from kuhhandel_client.play.setup.levels import Suggestion, suggest
from kuhhandel_client.play.setup.rule_menus import clock_dial, rule_dials
from kuhhandel_client.storage.history import Archive
from kuhhandel_client.words import characters, terms

# For the length of a game at a table to which nobody has come yet.
_LIKELY_COMPANY = Company(people=4, bots=0)
_LONGEST_NOTE = 34


class _Planner:
    _occasion: presets.Occasion

    def __init__(self, entrance: Entrance, hosting: Hosting) -> None:
        self._entrance, self._visitor, self._hosting = entrance, entrance.visitor, hosting
        self._offered = presets.Games(self._visitor, self._occasion)
        self._setup = self._offered.last()

    def show(self) -> None:
        raise NotImplementedError

    def _games(self, company: Company) -> list[Choice]:
        def pick(setup: Setup) -> None:
            self._set_up(setup)
            self.show()

        game = self._offered.chosen(self._setup)
        told = in_brief(game.applied_to(Setup())) if game else []
        others = ", ".join(each for each in in_brief(self._setup) if each not in told)
        length = "" if game else presets.length(self._setup, company)
        note = shorten(others, _LONGEST_NOTE)
        return [
            *self._offered.choices(self._setup, company, pick),
            Choice("r", _("Options…"), self._show_rules, detail=length, note=note),
        ]

    def _rules(self) -> list[Choice]:
        return rule_dials(self._setup, self._set_up)

    def _show_rules(self) -> None:
        self._show_menu(_("Options"), self._rules, back=self.show)

    def _show_menu(
        self,
        title: str,
        choices: Callable[[], list[Choice]],
        back: Callable[[], None] | None = None,
    ) -> None:
        menu = MenuDialog(self._visitor, lambda: title, choices, cancelled=back, wide=not back)
        self._visitor.open(menu)

    def _set_up(self, setup: Setup) -> None:
        self._offered.remember(self._setup, setup)
        self._setup = setup


class _SoloPlanner(_Planner):
    _occasion = "solo"

    def __init__(self, entrance: Entrance, hosting: Hosting) -> None:
        super().__init__(entrance, hosting)
        self._suggestion: Suggestion | None = None
        last = self._visitor.settings.solo_levels
        usable = FEWEST_PLAYERS <= len(last) + 1 <= MOST_PLAYERS and set(last) <= set(LEVELS)
        self._bots = len(last) if usable else 2
        # Also for the bots that may yet be added.
        self._levels = [*last, *last[-1:] * MOST_PLAYERS] if usable else ["normal"] * MOST_PLAYERS

    def show(self) -> None:
        self._show_menu(_("Play against bots"), self._choices)
        if self._suggestion is None:
            dialog = self._visitor.pages[-1]
            dialog.tasks.start(self._look_at_results(dialog))

    async def _look_at_results(self, dialog: Page) -> None:
        past = await asyncio.to_thread(lambda: Archive().history())
        name = self._entrance.name or player_name(self._visitor)
        self._suggestion = suggest((game.summary for game in past.games), name)
        dialog.changed()

    def _choices(self) -> list[Choice]:
        levels = self._levels[: self._bots]
        counts = {n: str(n) for n in range(FEWEST_PLAYERS - 1, MOST_PLAYERS)}
        level = dial("l", _("Their level"), _starred_levels(), levels[0], self._set_level)
        return [
            Choice("s", _("Start the game"), self._begin, primary=True),
            *self._games(Company(1, self._bots)),
            dial("b", _("Bots"), counts, self._bots, self._set_bots),
            level._replace(detail=_("mixed")) if len(set(levels)) > 1 else level,
            Choice("m", _("Mix the levels…"), self._show_mix),
            clock_dial(self._setup, self._set_up),
            *self._suggested(),
        ]

    def _begin(self) -> None:
        levels = tuple(self._levels[: self._bots])
        self._visitor.storage.preferences.change(solo_levels=levels)
        settings = self._setup.solo(_("Against the bots"), levels)
        if settings.variant.head_start:
            # It is the person's, who sits down after the bots.
            settings.variant = replace(settings.variant, head_start=(self._bots,))
        self._entrance.host(self._hosting, settings, levels)

    def _suggested(self) -> list[Choice]:
        """It comes last, so that it moves no other choice when it arrives."""
        if self._suggestion is None:
            return []
        level, reason = self._suggestion

        def take() -> None:
            self._set_level(level)
            self.show()

        label = _("Try {stars}").format(stars=terms.stars(level))
        return [Choice("n", label, take, detail=reason)]

    def _set_level(self, level: str) -> None:
        self._levels = [level] * MOST_PLAYERS

    def _set_bots(self, count: int) -> None:
        self._bots = count

    def _show_mix(self) -> None:
        def set_level(seat: int, level: str) -> None:
            self._levels[seat] = level

        def choices() -> list[Choice]:
            bots = zip(map(characters.name, CHARACTERS), self._levels[: self._bots], strict=False)
            return [
                dial(str(seat + 1), name or "", _starred_levels(), level, partial(set_level, seat))
                for seat, (name, level) in enumerate(bots)
            ]

        self._show_menu(_("Each bot's level"), choices, back=self.show)

    def _rules(self) -> list[Choice]:
        def give(on: bool) -> None:
            variant = replace(self._setup.variant, head_start=(0,) if on else ())
            self._set_up(replace(self._setup, variant=variant))

        ahead = switch("v", _("A head start for you"), bool(self._setup.variant.head_start), give)
        return [*super()._rules(), ahead._replace(note=_(terms.HEAD_START))]


def _starred_levels() -> dict[str, str]:
    return {level: terms.starred_level(level) for level in LEVELS}


class _TablePlanner(_Planner):
    _occasion = "table"

    def __init__(self, entrance: Entrance, hosting: Hosting) -> None:
        super().__init__(entrance, hosting)
        self._typed = {"name": terms.default_table_name(player_name(self._visitor)), "passcode": ""}

    def show(self) -> None:
        self._show_menu(_("Host a table"), self._choices)

    def _choices(self) -> list[Choice]:
        typed, ask = self._typed, self._ask
        rename = partial(ask, "name", _("Table name"), _("The others will see it in their list."))
        lock = partial(
            ask, "passcode", _("Passcode"), _("Leave it empty to let anyone nearby join.")
        )
        return [
            Choice("h", _("Open the table"), self._begin, primary=True),
            Choice("n", _("Table name"), rename, detail=typed["name"][:24]),
            Choice("c", _("Passcode"), lock, detail=typed["passcode"][:24] or _("off")),
            *self._games(_LIKELY_COMPANY),
            clock_dial(self._setup, self._set_up)._replace(key="u"),
        ]

    def _begin(self) -> None:
        web = self._visitor.settings.browser_guests
        settings = self._setup.at_table(self._typed["name"], web=web)
        self._entrance.host(self._hosting, settings, passcode=self._typed["passcode"])

    def _ask(self, field: str, title: str, text: str) -> None:
        def answered(value: str) -> None:
            self._typed[field] = value
            self.show()

        prompt = TextPrompt(
            self._visitor,
            title,
            text,
            answered,
            limit=TITLE_LENGTH,
            value=self._typed[field],
            optional=field == "passcode",
            cancelled=self.show,
        )
        self._visitor.open(prompt)


def plan_solo(entrance: Entrance, hosting: Hosting) -> None:
    _SoloPlanner(entrance, hosting).show()


def plan_table(entrance: Entrance, hosting: Hosting) -> None:
    _TablePlanner(entrance, hosting).show()


def ask_address(entrance: Entrance) -> None:
    recent = entrance.visitor.settings.recent_addresses
    text = _("Type the address that the host's screen shows, or the table's name.")
    if recent:
        text += "\n" + _("Recent: {addresses}").format(addresses=", ".join(recent))
    join, last = entrance.find_and_join, entrance.sought or next(iter(recent), "")
    visitor = entrance.visitor
    visitor.open(TextPrompt(visitor, _("Join by address"), text, join, limit=200, value=last))


def pick_unfinished(entrance: Entrance, hosting: Hosting, games: Sequence[Unfinished]) -> None:
    def choice(game: Unfinished) -> Choice:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
        if (cards := game.cards_left) is None:
            detail = _("between games")
        else:
            detail = ngettext("{count} card left", "{count} cards left", cards).format(count=cards)
        resume = partial(entrance.resume, hosting, game)
        label = f"{date}  {', '.join(game.players)}"
        return Choice("", label, resume, detail=detail, about=game.table_id)

    offer(entrance.visitor, _("Continue a game"), [choice(game) for game in games], wide=True)
