"""What the hard bot would have done, knowing only what the player knew."""

from textual.content import Content

from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.review.reel import Reel
from kuhhandel_client.ui.table.hints import hint
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.words.sentences import Sentence, who


class Opinion(Panel):
    def __init__(self, reel: Reel, id: str) -> None:
        super().__init__(id, classes="opinion")
        self._paragraphs: list[Content] = []
        self._reel = reel

    def show(self, at: int) -> None:
        self.entitle(Content(_("Second opinion")))
        self._paragraphs = self._advise(at)
        self.draw()

    def draw(self) -> None:
        wrapped = [paint.wrap(words, self.size.width) for words in self._paragraphs]
        gap = [Content()] * (sum(map(len, wrapped)) + len(wrapped) - 1 <= self.size.height)
        self.put([line for lines in wrapped for line in lines + gap])

    def _advise(self, at: int) -> list[Content]:
        frame, known = self._reel.frames[at], self._reel.knowledge(at)
        if known is None or frame.mover is None:
            return [paint.text(_("Nobody decides anything here. Go on a move."), paint.QUIET)]
        names = paint.short_names(frame.names, 12)
        move, reason = hint(*known, names)
        premise = Sentence(_("Knowing only what {name} knows:"), name=who(names, frame.mover))
        return [paint.sentence(premise), paint.sentence(move, paint.GOOD), paint.text(f"{reason}.")]
