"""The game's name in big letters, between as many animals as there is room for."""

from textual.content import Content

from kuhhandel_client.play.home.page import Banner
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.pictures import picture
from kuhhandel_client.ui.widgets.panel import ViewPanel

_LETTERS = {
    "K": ("█ ▄▀", "██  ", "█ ▀▄"),
    "U": ("█  █", "█  █", "▀▄▄▀"),
    "H": ("█  █", "█▀▀█", "█  █"),
    "A": ("▄▀▀▄", "█▄▄█", "█  █"),
    "N": ("█▄ █", "█▀██", "█  █"),
    "D": ("█▀▀▄", "█  █", "█▄▄▀"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "L": ("█   ", "█   ", "█▄▄▄"),
    "O": ("▄▀▀▄", "█  █", "▀▄▄▀"),
}
# Half a row shorter, for a name that takes two lines.
_SHORT_LETTERS = {
    "B": ("█▀▀▄", "█▀▀▄", "▀▀▀ "),
    "O": ("▄▀▀▄", "█  █", " ▀▀ "),
    "U": ("█  █", "█  █", " ▀▀ "),
    "R": ("█▀▀▄", "█▀▀▄", "▀  ▀"),
    "S": ("▄▀▀▀", " ▀▀▄", "▀▀▀ "),
    "I": ("▀█▀", " █ ", "▀▀▀"),
    "C": ("▄▀▀▀", "█   ", " ▀▀▀"),
    "T": ("▀▀█▀▀", "  █  ", "  ▀  "),
    "E": ("█▀▀▀", "█▀▀ ", "▀▀▀▀"),
    # Cyrillic.
    "К": ("█ ▄▀", "█▀▄ ", "▀  ▀"),
    "О": ("▄▀▀▄", "█  █", " ▀▀ "),
    "Р": ("█▀▀▄", "█▀▀ ", "▀   "),
    "В": ("█▀▀▄", "█▀▀▄", "▀▀▀ "),
    "Ь": ("█   ", "█▀▀▄", "▀▀▀ "),
    "И": ("█  ▄█", "█▄▀ █", "▀   ▀"),
    "Т": ("▀▀█▀▀", "  █  ", "  ▀  "),
    "Г": ("█▀▀▀", "█   ", "▀   "),
}
_MIDDLE = 46
_LETTERS_IN_A_LINE = 9
_PAIRS = (("cow", "pig"), ("horse", "rooster"), ("sheep", "donkey"))


class Title(ViewPanel[Banner]):
    def lay_out(self, view: Banner) -> None:
        width = self.size.width
        large = self.size.height >= 16 and width >= _MIDDLE + 66
        across = 33 if large else 17
        columns = [self._words(view, 16 if large else 8)]
        for left, right in _PAIRS[: (width - _MIDDLE) // (2 * across)]:
            columns.insert(0, list(picture(left, large=large, ink=ink_of(self))))
            columns.append(list(picture(right, large=large, ink=ink_of(self))))
        self.put([paint.centre(Content(" ").join(r), width) for r in zip(*columns, strict=True)])

    def _words(self, view: Banner, height: int) -> list[Content]:
        name = view.name.upper()
        words = name.split()
        if len(words) == 1 and len(name) > _LETTERS_IN_A_LINE:
            words = [name[: len(name) // 2], name[len(name) // 2 :]]
        letters = _LETTERS if len(words) == 1 else _SHORT_LETTERS
        if ink_of(self) is Ink.ASCII or not letters.keys() >= set("".join(words)):
            rows = ["", " ".join(name), "", ""]
        else:
            rows = [" ".join(letters[c][y] for c in word) for word in words for y in range(3)]
            rows += [""] * (len(words) == 1)
        lines = [
            *[Content()] * ((height - len(rows) - 2) // 2),
            *(paint.text(row, "bold $primary") for row in rows),
            paint.text(view.subtitle, "bold"),
            paint.text(view.motto, paint.QUIET),
        ]
        return [paint.centre(line, _MIDDLE) for line in (lines + [Content()] * height)[:height]]
