"""A record played through once, so that any moment of it can be shown at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kuhhandel.bots.coach.review import Remark
from kuhhandel.chances import chances
from kuhhandel.protocol.characters import character_named
from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Notice, Told
from kuhhandel.record import BOT_TOOK_SEAT, RENAMED, Note, Played, Record
from kuhhandel.record.highlights import highlights
from kuhhandel.record.turns import turns
from kuhhandel.rules import Choosing, Event, Game, Over, Seat, View, events, seen_by, view_for
from kuhhandel_client.words.characters import recorded_names


class Frame(NamedTuple):
    """The table just after a move. The first frame is the deal."""

    game: Game
    names: tuple[str, ...]
    # Who moved: nobody, for the deal, the hammer and an early end.
    mover: Seat | None
    events: Sequence[Event]
    # How much of the story has been told, and how many turns have begun.
    told: int
    turn: int


class Replay:
    def __init__(self, record: Record) -> None:
        """Raises FileProblem at an illegal move."""
        self.record, self.header = record, record.header
        # What the coach has found so far, and the seat that it was last asked about.
        self.remarks: dict[Seat, list[Remark]] = {}
        self.coached: Seat | None = None
        self.turns = list(turns(record))
        # At the deal, and after each turn.
        self.chances = [chances(self.header.new_game()), *(chances(t.after) for t in self.turns)]
        self.highlights = highlights(self.turns, self.chances)
        self._story: list[Told] = []
        self.frames = list(self._play(record))
        self.last = len(self.frames) - 1
        between = (n for n, f in enumerate(self.frames) if f.game.phase == Choosing())
        # Where a turn has just ended, with its result on the stage.
        self.turn_ends = sorted({*between, self.last})
        self.trades = self.where(events.Challenged)

    def where(self, kind: type[Event]) -> list[int]:
        return [n for n, f in enumerate(self.frames) if any(isinstance(e, kind) for e in f.events)]

    def character(self, seat: Seat, at: int) -> str | None:
        """Until somebody else takes the seat."""
        level, first = self.header.levels and self.header.levels[seat], self.frames[0].names[seat]
        still = level and self.frames[at].names[seat] == first
        return character_named(self.header.players[seat]) if still else None

    def story(self, at: int) -> list[Told]:
        return self._story[: self.frames[at].told]

    def knowledge(self, at: int) -> tuple[View, list[Event]] | None:
        """All that the player who made this move knew just before it."""
        seat = self.frames[at].mover
        if seat is None:
            return None
        earlier = (event for frame in self.frames[:at] for event in frame.events)
        return view_for(self.frames[at - 1].game, seat), seen_by(seat, earlier)

    def _play(self, record: Record) -> Iterator[Frame]:
        names, steps = recorded_names(self.header.players, self.header.levels), record.steps()
        frame = Frame(record.header.new_game(), names, None, (), 0, 0)
        yield frame
        for entry in record.entries.values():
            if isinstance(entry, Note) and (
                not entry.ends_game or isinstance(frame.game.phase, Over)
            ):
                names = self._change_seats(entry, names)
                continue
            step = next(steps)
            self._story += step.events
            mover = entry.seat if isinstance(entry, Played) else None
            turn = frame.turn + (mover is not None and frame.game.phase == Choosing())
            frame = Frame(step.game, names, mover, step.events, len(self._story), turn)
            yield frame

    def _change_seats(self, note: Note, names: tuple[str, ...]) -> tuple[str, ...]:
        after = note.rename(names)
        for old, new in zip(names, after, strict=True):
            if old != new and note.fields["note"] == BOT_TOOK_SEAT:
                self._story.append(Notice(Happening.LEFT_TO_BOT, old))
            elif old != new:
                what = Happening.RENAMED if note.fields["note"] == RENAMED else Happening.SEAT_GIVEN
                self._story.append(Notice(what, new, old))
        return after
