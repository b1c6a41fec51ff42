"""The few questions between the home page and a game."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel.text import TITLE_LENGTH
from kuhhandel_client.hosting import Hosting, Plan, Unfinished
from kuhhandel_client.i18n import _, ngettext
from kuhhandel_client.play.choices import Choice, dial
from kuhhandel_client.play.dialogs import MenuDialog, TextPrompt, offer
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.settings import player_name
from kuhhandel_client.words import terms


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


def plan_solo(entrance: Entrance, hosting: Hosting) -> None:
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
            Choice("s", _("Start the game"), lambda: entrance.host(hosting, plan), primary=True),
            dial("b", _("Bots"), counts, plan.bots, change("bots")),
            dial("l", _("Their level"), terms.levels(), plan.level, change("level")),
            dial("c", _("Auction clock"), paces, plan.pace, change("pace")),
        ]

    entrance.visitor.open(MenuDialog(entrance.visitor, lambda: _("Play against bots"), choices))


def plan_table(entrance: Entrance, hosting: Hosting, plan: Plan | None = None) -> None:
    draft = plan or Plan(terms.default_table_name(player_name(entrance.visitor)))

    def ask(field: str, title: str, text: str) -> None:
        def answered(value: Any) -> None:
            plan_table(entrance, hosting, draft._replace(**{field: value}))

        prompt = TextPrompt(
            entrance.visitor,
            title,
            text,
            answered,
            limit=TITLE_LENGTH,
            value=getattr(draft, field),
            optional=field == "passcode",
            cancelled=partial(plan_table, entrance, hosting, draft),
        )
        entrance.visitor.open(prompt)

    rename = partial(ask, "name", _("Table name"), _("The others will see it in their list."))
    lock = partial(ask, "passcode", _("Passcode"), _("Leave it empty to let anyone nearby join."))
    choices = [
        Choice("h", _("Open the table"), partial(entrance.host, hosting, draft), primary=True),
        Choice("n", _("Table name"), rename, detail=draft.name[:24]),
        Choice("c", _("Passcode"), lock, detail=draft.passcode[:24] or _("off"), formerly="p"),
    ]
    offer(entrance.visitor, _("Host a table"), choices)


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
