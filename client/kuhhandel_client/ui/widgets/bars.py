"""Choices in a row, each showing its key and each clickable."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Region

from kuhhandel_client.play.core import keys
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.ui import paint, pictures
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.widgets.panel import Panel, Zone

# Where each place in a row of five begins, and where the last one ends, in a row of 80 cells.
_EDGES = (0, 24, 34, 44, 65, 81)
_TILE, _TILE_ROWS = 26, 4


def _looks(choice: Choice) -> object:
    """A bar is laid out again only when one of these changes, which saves time at each bid."""
    return choice.key, choice.label, choice.enabled, choice.primary, choice.place, choice.picture


class _Bar(Panel):
    def __init__(self, choose: Callable[[Choice], object], id: str | None = None) -> None:
        super().__init__(id)
        self._choose = choose
        self._choices: Sequence[Choice] = ()

    def offer(self, choices: Sequence[Choice]) -> None:
        before, self._choices = self._choices, [each for each in choices if each.label]
        if list(map(_looks, before)) != list(map(_looks, self._choices)):
            self.draw()

    def draw(self) -> None:
        in_places = any(choice.place is not None for choice in self._choices)
        line, zones = Content(), []
        for x, face, number in self._in_places() if in_places else self._centred():
            zones.append(Zone(Region(x, 0, face.cell_length, 1), partial(self._click, number)))
            line = paint.pad(line, x) + face
        self.put([line], zones)

    def _centred(self) -> Iterator[tuple[int, Content, int]]:
        faces = [self._face(choice) for choice in self._choices]
        used = sum(face.cell_length for face in faces)
        gap = min(3, max(1, (self.size.width - used) // max(len(faces), 1)))
        x = max(0, (self.size.width - used - gap * (len(faces) - 1)) // 2)
        for number, face in enumerate(faces):
            yield x, face, number
            x += face.cell_length + gap

    def _in_places(self) -> Iterator[tuple[int, Content, int]]:
        """Each button fills its place, so none moves when a price gains a digit."""
        margin, free = max(0, (self.size.width - 80) // 2), 0
        for place, number in sorted((c.place or 0, n) for n, c in enumerate(self._choices)):
            x = max(_EDGES[place], free)
            face = self._face(self._choices[number], _EDGES[place + 1] - x - 1)
            if place == len(_EDGES) - 2:
                x = max(min(x, 80 - face.cell_length), free)
            yield margin + x, face, number
            free = x + face.cell_length

    def _click(self, number: int) -> None:
        self._choose(self._choices[number])

    def _key(self, choice: Choice) -> str:
        return keys.label(choice.key, plain=ink_of(self) is Ink.ASCII)

    def _face(self, choice: Choice, width: int = 0) -> Content:
        raise NotImplementedError


class Buttons(_Bar):
    def _face(self, choice: Choice, width: int = 0) -> Content:
        key, words = f" {self._key(choice)} ", f" {choice.label} "
        words = words.center(width - len(key))
        if not choice.enabled:
            return paint.text(key + words, "strike $quiet on $surface")
        if choice.primary:
            return paint.text(key, "bold $primary on $panel") + paint.text(
                words, "bold $on-primary on $primary"
            )
        return paint.text(key, "bold $primary on $surface") + paint.text(words, "on $panel")


class PictureButtons(_Bar):
    """For the simple view: four rows high, each with its picture at the left."""

    def draw(self) -> None:
        choices, width = self._choices, self.size.width
        each = min(_TILE, (width + 1) // max(len(choices), 1) - 1)
        # In an auction, a button stays where it is when another goes.
        placed = any(choice.place is not None for choice in choices)
        slots = [min(((c.place or 0) + 1) // 2, 2) if placed else n for n, c in enumerate(choices)]
        left = max(width + 1 - (3 if placed else len(choices)) * (each + 1), 0) // 2
        lines, zones = [Content()] * _TILE_ROWS, []
        for slot, number in sorted((slot, number) for number, slot in enumerate(slots)):
            x, tile = left + slot * (each + 1), self._tile(choices[number], each)
            zones.append(Zone(Region(x, 0, each, _TILE_ROWS), partial(self._click, number)))
            lines = [paint.pad(line, x) + row for line, row in zip(lines, tile, strict=True)]
        self.put(lines, zones)

    def _tile(self, choice: Choice, width: int) -> list[Content]:
        style = "$on-primary on $primary" if choice.primary else "on $panel"
        style = style if choice.enabled else "$quiet on $surface"
        picture: Sequence[Content] = [Content()] * _TILE_ROWS
        if choice.picture and choice.enabled and ink_of(self) is not Ink.ASCII:
            picture = pictures.card(choice.picture, 2 * _TILE_ROWS, ink_of(self))
        room = width - picture[0].cell_length
        words = paint.wrap(paint.text(choice.label, "bold"), room)[:2]
        rows = [Content(), *words, Content(f"[{self._key(choice)}]"), Content()][:_TILE_ROWS]
        faces = (paint.centre(row, room).stylize_before(style) for row in rows)
        return [left + right for left, right in zip(picture, faces, strict=True)]


class CommandBar(_Bar):
    def _face(self, choice: Choice, width: int = 0) -> Content:
        key = paint.text(self._key(choice), "bold $primary")
        return key + paint.text(f" {choice.label}", paint.QUIET)
