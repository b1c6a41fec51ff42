"""A game's highlights, each with the digit that jumps to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.record.highlights import Highlight
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line, name, sentence, short_names
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.words import highlights as words


class HighlightRow(NamedTuple):
    jump: Choice
    # The same sentence with ever shorter names and then without the chances, to take what fits.
    wordings: Sequence[Line]


class HighlightsView(NamedTuple):
    title: str
    rows: Sequence[HighlightRow]


def highlights_view(replay: Replay, go: Callable[[int], object]) -> HighlightsView:
    def row(number: int, highlight: Highlight) -> HighlightRow:
        moment, names = highlight.moment, replay.frames[highlight.step].names
        swing = line(" {:.0%} → {:.0%}".format(*highlight.chances), Tone.QUIET)
        wordings = []
        for short in (short_names(names, width) for width in (20, 14, 10, 7)):
            told, moved = sentence(words.tell(moment, short)), highlight.moved
            whose = line(" ") + name(short[moved], moved) if moved != moment.seat else BLANK
            wordings.append(told + whose + swing)
        jump = Choice(str(number), words.title(moment), partial(go, highlight.step))
        return HighlightRow(jump, [*wordings, told])

    return HighlightsView(_("Highlights"), [row(*each) for each in enumerate(replay.highlights, 1)])
