"""What the review adds to the table: the timeline, the open hands and a second opinion."""

from collections.abc import Sequence
from typing import NamedTuple

from kuhhandel.rules import Cards
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import Line, Tone, chips, line, sentence, short_names
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.play.table.hints import hint
from kuhhandel_client.words import coaching
from kuhhandel_client.words.sentences import Sentence, who


class Stop(NamedTuple):
    turn: int
    # The frame to go to.
    at: int


class TimelineView(NamedTuple):
    turn: int
    turns: int
    # Each label as it is now and at its longest, so that the bar between them can hold still.
    turn_label: tuple[str, str]
    deck_label: tuple[str, str]
    turn_ends: Sequence[int]
    highlights: Sequence[Stop]


class OpenHand(NamedTuple):
    name: str
    total: int
    cards: Line
    # What the latest move did to the total.
    change: int


class HandsView(NamedTuple):
    title: str
    hands: Sequence[OpenHand]


class OpinionView(NamedTuple):
    title: str
    paragraphs: Sequence[Line]


def timeline_view(replay: Replay, at: int) -> TimelineView:
    first, frame, last = replay.frames[0], replay.frames[at], replay.frames[-1]
    turn, deck = _("Turn {turn} of {turns}"), _("Deck {cards}")
    now, at_first = frame.game.cards_left, first.game.cards_left
    return TimelineView(
        frame.turn,
        last.turn,
        (
            turn.format(turn=frame.turn, turns=last.turn),
            turn.format(turn=last.turn, turns=last.turn),
        ),
        (deck.format(cards=now), deck.format(cards=at_first)),
        replay.turn_ends,
        [Stop(each.turn, each.step) for each in replay.highlights],
    )


def hands_view(replay: Replay, at: int) -> HandsView:
    frame, earlier = replay.frames[at], replay.frames[max(at - 1, 0)]

    def open_hand(name: str, hand: Cards, before: Cards) -> OpenHand:
        cards = chips(hand) or line(_("no cards"), Tone.QUIET)
        return OpenHand(name, sum(hand), cards, sum(hand) - sum(before))

    hands = list(map(open_hand, frame.names, frame.game.hands, earlier.game.hands))
    return HandsView(_("Money, face up"), hands)


def coach_view(replay: Replay, at: int) -> OpinionView | None:
    """If this is one of the decisions that the coach has named."""
    if (seat := replay.coached) is None:
        return None
    for remark in replay.remarks.get(seat, []):
        if remark.made.step == at:
            # The coach says "you" to whichever player it was asked about.
            names = short_names(replay.frames[at].names, 12)
            told = f"{coaching.known(remark, names)} {coaching.tell(remark, names)}"
            title = _("The coach, to {name}").format(name=names[seat])
            return OpinionView(title, [line(coaching.heading(remark), Tone.STRONG), line(told)])
    return None


def opinion_view(replay: Replay, at: int) -> OpinionView:
    """What the hard bot would have done, knowing only what the player knew."""
    frame, known, title = replay.frames[at], replay.knowledge(at), _("Second opinion")
    if known is None or frame.mover is None:
        return OpinionView(
            title, [line(_("Nobody decides anything here. Go on a move."), Tone.QUIET)]
        )
    names = short_names(frame.names, 12)
    move, reason = hint(*known, names)
    premise = Sentence(
        _("With only what {name} knew before this move:"), name=who(names, frame.mover)
    )
    return OpinionView(title, [sentence(premise), sentence(move, Tone.GOOD), line(f"{reason}.")])
