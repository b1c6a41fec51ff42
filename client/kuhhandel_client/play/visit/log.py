"""The game so far, in sentences. A display words only the entries that it has room for."""

from collections.abc import Sequence
from typing import NamedTuple

from kuhhandel.protocol.news import Notice, Said, Told
from kuhhandel.rules import Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import Line, Tone, line, sentence
from kuhhandel_client.play.visit.remarks import Remark
from kuhhandel_client.words.narration import is_private, narrate
from kuhhandel_client.words.sentences import Sentence

_LOUD = (
    events.QuartetClosed,
    events.DonkeyPaid,
    events.CaughtShort,
    events.RatsGathered,
    events.GameOver,
)
_SMALL = (events.BidMade, events.Passed, events.Laid, events.CardLaid, events.Drew)
_QUIET = (*_SMALL, events.Skipped, Notice, Remark)


def private_line(said: Sentence) -> Line:
    return line(_("(private)") + " ", Tone.LABEL) + sentence(said, Tone.PRIVATE)


class LogView(NamedTuple):
    told: Sequence[Told]
    names: Sequence[str]
    me: Seat | None
    secrets: bool = True
    # A brief log leaves out small moves such as bids, which the stage shows.
    brief: bool = True
    # In the simple view it leaves out every move.
    talk_only: bool = False

    def title(self, *, scrolled_back: bool = False) -> str:
        return _("Table talk (earlier)") if scrolled_back else _("Table talk")

    def shows(self, told: Told) -> bool:
        if self.talk_only:
            return isinstance(told, Said | Notice)
        if self.brief and isinstance(told, _SMALL):
            return False
        return self.secrets or not is_private(told)

    def line(self, told: Told) -> Line:
        said = narrate(told, self.names, self.me)
        if is_private(told):
            return private_line(said)
        if isinstance(told, _LOUD):
            return sentence(said, Tone.LOUD)
        return sentence(said, Tone.QUIET if isinstance(told, _QUIET) else Tone.PLAIN)
