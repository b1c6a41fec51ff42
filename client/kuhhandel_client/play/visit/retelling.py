"""A session as its player reads it: the bots under their names in that language, and talking."""

from collections.abc import Hashable, Mapping

from msgspec.structs import replace

from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.news import Notice, Said, TableState, Told
from kuhhandel.rules import events
from kuhhandel_client import i18n
from kuhhandel_client.net.session import Session
from kuhhandel_client.play.visit.remarks import Remark, Remarks
from kuhhandel_client.words.characters import shown_names

# Each of these begins a new move, so whatever came before it has been shown.
_NEW_MOVE = (
    *(events.CardTurned, events.BidMade, events.Passed, events.HammerFell, events.KeptFree),
    *(events.Challenged, events.Reoffered, events.RatTurned, events.PedigreeTurned, events.Drew),
)


class Retelling:
    """The table and the story are cached, since every bid redraws the page from them."""

    def __init__(self, session: Session, cast: Mapping[str, str]) -> None:
        self._session, self._cast = session, cast
        self._table: tuple[TableState, str, TableState] | None = None
        # From the host's spelling. A bot that has left stays here, for the notices about it.
        self._names: dict[str, str] = {}
        self._source: list[Told] | None = None
        self._made_for: Hashable = None
        self._story: list[Told] = []
        # How much of the source is in the story.
        self._read = 0
        self._remarks: Remarks | None = None
        # A remark waits here until the held moment is over, so as not to give its outcome away.
        self._unspoken: Remark | None = None

    def table(self) -> TableState:
        sent, language = self._session.table, i18n.spoken()
        assert sent
        if not (self._table and self._table[0] is sent and self._table[1] == language):
            everyone = sent.players + sent.spectators
            characters = [each.character or self._cast.get(each.name) for each in everyone]
            names = shown_names([each.name for each in everyone], characters)
            self._names |= {each.name: name for each, name in zip(everyone, names, strict=True)}
            players = tuple(replace(each, name=self._names[each.name]) for each in sent.players)
            self._table = sent, language, replace(sent, players=players)
        return self._table[2]

    def story(self, *, remarks: bool) -> list[Told]:
        """All that the session has been told, and among it what the bots had to say."""
        session, players = self._session, self.table().players
        bots = [(p.name, p.level) if p.character in CHARACTERS else None for p in players]
        made_for = remarks, i18n.spoken(), tuple(bots)
        if session.told is not self._source or made_for != self._made_for:
            self._source, self._made_for = session.told, made_for
            self._begin_story(remarks=remarks)
        for told in session.told[self._read :]:
            self._add(told)
        self._read = len(session.told)
        if not session.held:
            self._speak()
        return self._story

    def _begin_story(self, *, remarks: bool) -> None:
        self._story, self._read, self._unspoken = [], 0, None
        game = self._session.game_id
        self._remarks = Remarks(game, self.table().players) if remarks and game else None

    def _add(self, told: Told) -> None:
        if isinstance(told, _NEW_MOVE):
            self._speak()
        elif isinstance(told, events.GameOver):
            # Beside the result, a word on the last trade would be read as one on the game.
            self._unspoken = None
        if isinstance(told, Notice):
            name, other = (self._names.get(each, each) for each in (told.name, told.other))
            told = replace(told, name=name, other=other)
        self._story.append(told)
        if remark := self._remarks and self._remarks.hear(told):
            if isinstance(told, Said):
                self._story.append(remark)
            else:
                self._unspoken = remark

    def _speak(self) -> None:
        if self._unspoken:
            self._story.append(self._unspoken)
            self._unspoken = None
