"""Offering the lesson, opening its table, and suggesting a short game after it."""

from functools import partial

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Settings, Setup
from kuhhandel.rules import SHORT_DECK, Variant
from kuhhandel_client.i18n import _
from kuhhandel_client.net.hosting import Hosting
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer
from kuhhandel_client.play.core.settings import player_name
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.help.three_cards import note_as_known
from kuhhandel_client.storage.tickets import Ticket, new_token


def offer_lesson(entrance: Entrance, hosting: Hosting) -> None:
    entrance.visitor.change_settings(welcomed=True)
    choices = [
        Choice("g", _("Yes, teach me"), partial(begin_lesson, entrance, hosting), primary=True),
        Choice("n", _("Not now"), lambda: None),
    ]
    text = _("New to the game? A five-minute lesson teaches you to bid, and to bluff.")
    offer(entrance.visitor, _("Welcome!"), choices, text)


def begin_lesson(entrance: Entrance, hosting: Hosting) -> None:
    entrance.attempt(partial(_open_table, entrance, hosting))


async def _open_table(entrance: Entrance, hosting: Hosting) -> None:
    # Imported only now, so that the program starts sooner.
    from kuhhandel_client.play.lesson import script, story
    from kuhhandel_client.play.lesson.guide import LessonGuide
    from kuhhandel_client.play.lesson.rivals import Rival

    visitor = entrance.visitor
    # The rivals are scripted, and join as guests.
    settings = Settings(
        story.VARIANT,
        pace=Pace.UNTIMED,
        name=_("The lesson"),
        lan=False,
        starts_at=len(story.RIVALS) + 1,
        lesson=True,
        deck_order=script.DECK_ORDER,
    )
    table = await hosting.open(settings)
    rivals = [Rival(table.route, character, visitor.tasks) for character in story.RIVALS]
    try:
        for rival in rivals:
            await rival.sit_down()
    except BaseException:
        await table.close()
        raise
    # A lesson is never continued, so its ticket is not kept.
    visit = entrance.enter(table.route, Ticket(new_token(), player_name(visitor)), table)
    visit.cast.update({rival.name: rival.character for rival in rivals})
    visit.guide = LessonGuide(visit, partial(_conclude, entrance, hosting))


def _conclude(entrance: Entrance, hosting: Hosting) -> None:
    from kuhhandel_client.play.table.tips import BEGINNERS_TIPS

    visitor = entrance.visitor

    async def play_short_game() -> None:
        await visitor.leave_table()
        bots, setup = ["easy"] * 2, Setup(Variant(SHORT_DECK), pace=Pace.UNTIMED)
        entrance.host(hosting, setup.solo(_("Your first game"), bots), bots)

    note_as_known(visitor, *BEGINNERS_TIPS)
    text = _(
        "Your cows alone score 800. But your total is multiplied by how many quartets you have, "
        "so the humble roosters double it:\n(800 + 10) × 2 = 1620.\n\n"
        "That is the whole game: bid, bluff, and keep cash for the end. "
        "Next time, the choices are yours."
    )
    short_game = Choice(
        "s", _("Play a short game"), lambda: visitor.tasks.start(play_short_game()), primary=True
    )
    choices = [short_game, Choice("n", _("Not now"), lambda: None)]
    offer(visitor, _("You win, and with a bluff!"), choices, text, picture="rooster")
