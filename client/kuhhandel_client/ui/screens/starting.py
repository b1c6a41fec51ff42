"""The few questions between the home screen and a game."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel.text import TITLE_LENGTH
from kuhhandel_client.hosting import Hosting, Plan, Unfinished
from kuhhandel_client.i18n import _, ngettext
from kuhhandel_client.ui.choices import Choice, dial
from kuhhandel_client.ui.screens.dialogs import MenuDialog, Question
from kuhhandel_client.words import terms

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


def offer_guided_game(app: "Kuhhandel", hosting: Hosting) -> None:
    app.change_settings(welcomed=True)
    choices = [
        Choice("g", _("Yes, teach me"), partial(guided_game, app, hosting), primary=True),
        Choice("n", _("Not now"), lambda: None),
    ]
    text = _("New to the game? Learn it by playing against two gentle bots, with no clock.")
    app.push_screen(MenuDialog(lambda: _("Welcome!"), lambda: choices, text))


def guided_game(app: "Kuhhandel", hosting: Hosting) -> None:
    app.change_settings(tips=True, tips_seen=())
    plan = Plan(_("Your first game"), lan=False, bots=2, level="easy", pace=Pace.UNTIMED)
    goal = _(
        "Collect all four cards of an animal: a quartet. The number on a card is what its "
        "quartet scores, not its price.\n\n"
        "Your total is multiplied by how many quartets you have, so cheap animals count too.\n\n"
        "You win animals at auctions, and from rivals in cow trades. Each donkey that turns up "
        "gives everyone more money."
    )
    start = [Choice("enter", _("Start the game"), partial(app.entrance.host, hosting, plan))]
    app.push_screen(MenuDialog(lambda: _("The goal"), lambda: start, goal))


def plan_solo(app: "Kuhhandel", hosting: Hosting) -> None:
    plan = Plan(_("Against the bots"), lan=False, bots=2)

    def change(field: str) -> Callable[[Any], None]:
        def set_to(value: Any) -> None:
            nonlocal plan
            plan = plan._replace(**{field: value})

        return set_to

    def choices() -> list[Choice]:
        counts = {n: str(n) for n in range(FEWEST_PLAYERS - 1, MOST_PLAYERS)}
        paces: dict[Pace, str] = {pace: terms.pace(pace) for pace in Pace if pace != Pace.INSTANT}
        return [
            Choice(
                "s", _("Start the game"), lambda: app.entrance.host(hosting, plan), primary=True
            ),
            dial("b", _("Bots"), counts, plan.bots, change("bots")),
            dial("l", _("Their level"), terms.levels(), plan.level, change("level")),
            dial("c", _("Auction clock"), paces, plan.pace, change("pace")),
        ]

    app.push_screen(MenuDialog(lambda: _("Play against bots"), choices))


def plan_table(app: "Kuhhandel", hosting: Hosting, plan: Plan | None = None) -> None:
    draft = plan or Plan(terms.default_table_name(app.player_name))

    def ask(field: str, title: str, text: str) -> None:
        def answered(value: Any) -> None:
            plan_table(app, hosting, draft._replace(**{field: value}))

        question = Question(
            title,
            text,
            answered,
            limit=TITLE_LENGTH,
            value=getattr(draft, field),
            optional=field == "passcode",
            cancelled=partial(plan_table, app, hosting, draft),
        )
        app.push_screen(question)

    rename = partial(ask, "name", _("Table name"), _("The others will see it in their list."))
    lock = partial(ask, "passcode", _("Passcode"), _("Leave it empty to let anyone nearby join."))
    choices = [
        Choice("h", _("Open the table"), partial(app.entrance.host, hosting, draft), primary=True),
        Choice("n", _("Table name"), rename, detail=draft.name[:24]),
        Choice("p", _("Passcode"), lock, detail=draft.passcode[:24] or _("off")),
    ]
    app.push_screen(MenuDialog(lambda: _("Host a table"), lambda: choices))


def ask_address(app: "Kuhhandel") -> None:
    recent = app.storage.preferences.now.recent_addresses
    text = _("Type the address that the host's screen shows, or the table's name.")
    if recent:
        text += "\n" + _("Recent: {addresses}").format(addresses=", ".join(recent))
    join, last = app.entrance.find_and_join, app.entrance.sought or next(iter(recent), "")
    app.push_screen(Question(_("Join by address"), text, join, limit=200, value=last))


def pick_unfinished(app: "Kuhhandel", hosting: Hosting, games: Sequence[Unfinished]) -> None:
    def choice(game: Unfinished) -> Choice:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
        left = ngettext("{count} card left", "{count} cards left", game.cards_left)
        resume = partial(app.entrance.resume, hosting, game)
        label = f"{date}  {', '.join(game.players)}"
        return Choice("", label, resume, detail=left.format(count=game.cards_left))

    dialog = MenuDialog(lambda: _("Continue a game"), lambda: [choice(game) for game in games])
    app.push_screen(dialog.add_class("wide"))
