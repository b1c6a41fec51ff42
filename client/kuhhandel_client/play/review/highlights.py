"""A game's highlights, each with the digit that jumps to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.record.highlights import Highlight
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.text import Line, sentence, short_names
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.words import highlights as words


class HighlightRow(NamedTuple):
    jump: Choice
    # The same sentence with ever shorter names, for a display to take the first that fits.
    wordings: Sequence[Line]


class HighlightsView(NamedTuple):
    title: str
    rows: Sequence[HighlightRow]


def highlights_view(replay: Replay, go: Callable[[int], object]) -> HighlightsView:
    def row(number: int, highlight: Highlight) -> HighlightRow:
        names = replay.frames[highlight.step].names
        return HighlightRow(
            Choice(str(number), words.title(highlight), partial(go, highlight.step)),
            [sentence(words.tell(highlight, short_names(names, n))) for n in (20, 14, 10, 7)],
        )

    return HighlightsView(_("Highlights"), [row(*each) for each in enumerate(replay.highlights, 1)])
