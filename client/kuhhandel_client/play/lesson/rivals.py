"""The lesson's rivals join its table like any bot, and make the moves of the script."""

from functools import partial

from kuhhandel.protocol.news import Update
from kuhhandel.rules import Auction, Bidding, Move, View
from kuhhandel_client.net.routes import Route
from kuhhandel_client.net.session import Heard, Session
from kuhhandel_client.play.core.tasks import Tasks
from kuhhandel_client.play.lesson.script import cue_at
from kuhhandel_client.play.lesson.story import LessonCue
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_client.words import characters

SECONDS_A_MOVE = 0.7
# About 200 words a minute.
LETTERS_A_SECOND = 18


def seconds_before(cue: LessonCue, view: View) -> float:
    """Long enough to read the caption, and to see the move before."""
    leading = isinstance(view.phase, Bidding) and view.phase.leader == cue.seat
    return 0 if leading else SECONDS_A_MOVE + len(cue.caption) / LETTERS_A_SECOND


class Rival:
    def __init__(self, route: Route, character: str, tasks: Tasks) -> None:
        self.character, self.name = character, characters.name(character) or ""
        self._session = Session(route, new_token(), self.name, bot=True)
        self._tasks = tasks
        self._answered: LessonCue | None = None
        self._session.listeners.append(self._hear)

    async def sit_down(self) -> None:
        self._tasks.start(self._stay())
        await self._session.until(lambda: self._session.table)

    async def _stay(self) -> None:
        """Until the table closes."""
        await self._session.run()
        self._tasks.stop_timer(self)

    def _hear(self, heard: Heard) -> None:
        session = self._session
        if not (isinstance(heard, Update) and session.table):
            return
        cue = cue_at(heard.view)
        if cue and cue.seat == heard.view.seat and cue is not self._answered:
            self._answered = cue
            seconds = seconds_before(cue, heard.view) * session.table.pace.stretch
            # The host draws the cards.
            move: Move = Auction() if isinstance(cue.move, Auction) else cue.move
            play = partial(session.play, move, heard.view)
            self._tasks.set_timer(self, session.held_seconds_left + seconds, play)
