"""The few questions between the home page and a game."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel.text import TITLE_LENGTH
from kuhhandel_client.hosting import Hosting, Plan, Unfinished
from kuhhandel_client.i18n import _, ngettext
from kuhhandel_client.optional_rules import Setup
from kuhhandel_client.play import presets
from kuhhandel_client.play.choices import Choice, dial, switch
from kuhhandel_client.play.dialogs import MenuDialog, TextPrompt, offer
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.game_length import Company
from kuhhandel_client.play.rule_menus import clock_dial, rule_dials
from kuhhandel_client.play.settings import player_name
from kuhhandel_client.words import terms

# For the length of a game at a table to which nobody has come yet.
_LIKELY_COMPANY = Company(people=4, bots=0)


def offer_guided_game(entrance: Entrance, hosting: Hosting) -> None:
    entrance.visitor.change_settings(welcomed=True)
    choices = [
        Choice("g", _("Yes, teach me"), partial(guided_game, entrance, hosting), primary=True),
        Choice("n", _("Not now"), lambda: None),
    ]
    text = _("New to the game? Learn it by playing against two gentle bots, with no clock.")
    offer(entrance.visitor, _("Welcome!"), choices, text)


def guided_game(entrance: Entrance, hosting: Hosting) -> None:
    entrance.visitor.change_settings(tips=True, tips_seen=())
    plan = Plan(_("Your first game"), lan=False, bots=2, level="easy", pace=Pace.UNTIMED)
    goal = _(
        "Collect all four cards of an animal: a quartet. The number on a card is what its "
        "quartet scores, not its price.\n\n"
        "Your total is multiplied by how many quartets you have, so cheap animals count too.\n\n"
        "You win animals at auctions, and from rivals in cow trades. Each donkey that turns up "
        "gives everyone more money."
    )
    start = [Choice("enter", _("Start the game"), partial(entrance.host, hosting, plan))]
    offer(entrance.visitor, _("The goal"), start, goal)


class _Planner:
    def __init__(self, entrance: Entrance, hosting: Hosting, plan: Plan) -> None:
        self._entrance, self._visitor, self._hosting = entrance, entrance.visitor, hosting
        self._occasion: presets.Occasion = "table" if plan.lan else "solo"
        self._plan = plan
        self._setup = presets.remembered(self._visitor, self._occasion)

    def show(self) -> None:
        raise NotImplementedError

    def _games(self, company: Company) -> list[Choice]:
        def pick(setup: Setup) -> None:
            self._set_up(setup)
            self.show()

        own = not any(each.is_chosen(self._setup) for each in presets.PRESETS)
        length = presets.length(self._setup, company) if own else ""
        return [
            *presets.preset_choices(self._setup, company, pick),
            Choice("r", _("All the rules…"), self._show_rules, detail=length),
        ]

    def _rules(self) -> list[Choice]:
        return rule_dials(self._setup, self._set_up)

    def _show_rules(self) -> None:
        self._show_menu(_("All the rules"), self._rules, back=self.show)

    def _show_menu(
        self,
        title: str,
        choices: Callable[[], list[Choice]],
        back: Callable[[], None] | None = None,
    ) -> None:
        self._visitor.open(MenuDialog(self._visitor, lambda: title, choices, cancelled=back))

    def _set_up(self, setup: Setup) -> None:
        self._setup = setup
        presets.remember(self._visitor, self._occasion, setup)

    def _change(self, field: str, value: Any) -> None:
        self._plan = self._plan._replace(**{field: value})

    def _begin(self) -> None:
        variant, house_rules, pace = self._setup.variant, self._setup.house_rules, self._setup.pace
        # Only solo has a head start here: the person's, who sits down after the bots.
        variant = replace(variant, head_start=(self._plan.bots,) if variant.head_start else ())
        plan = self._plan._replace(variant=variant, house_rules=house_rules, pace=pace)
        self._entrance.host(self._hosting, plan)


class _SoloPlanner(_Planner):
    def show(self) -> None:
        self._show_menu(_("Play against bots"), self._choices)

    def _choices(self) -> list[Choice]:
        plan = self._plan
        counts = {n: str(n) for n in range(FEWEST_PLAYERS - 1, MOST_PLAYERS)}
        return [
            Choice("s", _("Start the game"), self._begin, primary=True),
            *self._games(Company(1, plan.bots)),
            dial("b", _("Bots"), counts, plan.bots, partial(self._change, "bots")),
            dial("l", _("Their level"), terms.levels(), plan.level, partial(self._change, "level")),
            clock_dial(self._setup, self._set_up),
        ]

    def _rules(self) -> list[Choice]:
        def give(on: bool) -> None:
            variant = replace(self._setup.variant, head_start=(0,) if on else ())
            self._set_up(replace(self._setup, variant=variant))

        ahead = switch("v", _("A head start for you"), bool(self._setup.variant.head_start), give)
        return [*super()._rules(), ahead]


class _TablePlanner(_Planner):
    def show(self) -> None:
        self._show_menu(_("Host a table"), self._choices)

    def _choices(self) -> list[Choice]:
        plan, ask = self._plan, self._ask
        rename = partial(ask, "name", _("Table name"), _("The others will see it in their list."))
        lock = partial(
            ask, "passcode", _("Passcode"), _("Leave it empty to let anyone nearby join.")
        )
        return [
            Choice("h", _("Open the table"), self._begin, primary=True),
            Choice("n", _("Table name"), rename, detail=plan.name[:24]),
            Choice("c", _("Passcode"), lock, detail=plan.passcode[:24] or _("off"), formerly="p"),
            *self._games(_LIKELY_COMPANY),
        ]

    def _ask(self, field: str, title: str, text: str) -> None:
        def answered(value: str) -> None:
            self._change(field, value)
            self.show()

        prompt = TextPrompt(
            self._visitor,
            title,
            text,
            answered,
            limit=TITLE_LENGTH,
            value=getattr(self._plan, field),
            optional=field == "passcode",
            cancelled=self.show,
        )
        self._visitor.open(prompt)


def plan_solo(entrance: Entrance, hosting: Hosting) -> None:
    _SoloPlanner(entrance, hosting, Plan(_("Against the bots"), lan=False, bots=2)).show()


def plan_table(entrance: Entrance, hosting: Hosting) -> None:
    name = terms.default_table_name(player_name(entrance.visitor))
    _TablePlanner(entrance, hosting, Plan(name)).show()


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
        left = ngettext("{count} card left", "{count} cards left", game.cards_left)
        resume = partial(entrance.resume, hosting, game)
        label = f"{date}  {', '.join(game.players)}"
        return Choice("", label, resume, detail=left.format(count=game.cards_left))

    offer(entrance.visitor, _("Continue a game"), [choice(game) for game in games], wide=True)
