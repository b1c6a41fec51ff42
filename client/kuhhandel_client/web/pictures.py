"""The art files as SVG, which the page can draw at any size."""

from collections import defaultdict
from itertools import groupby

from kuhhandel_client import art

_PAPER = "."


def symbols() -> str:
    """What the page carries in itself. `#cow` is the large picture, and `#cow-small` the small."""
    large = {name: art.drawing(name, large=True) for name in art.NAMES}
    small = {f"{name}-small": art.drawing(name) for name in (*art.NAMES, *art.PORTRAITS)}
    return "".join(_symbol(name, drawing) for name, drawing in (large | small).items())


def documents() -> dict[str, str]:
    """The pictures that most games never show, each a file that the page fetches when it does."""
    large = {name: art.drawing(name, large=True) for name in art.EXTRAS}
    small = {f"{name}-small": art.drawing(name) for name in art.EXTRAS}
    return {name: _document(drawing) for name, drawing in (large | small).items()}


def _symbol(name: str, drawing: art.Drawing) -> str:
    size = len(drawing.pixels)
    opening = f'<symbol id="{name}" viewBox="0 0 {size} {size}" overflow="visible">'
    return f"{opening}{_paths(drawing)}</symbol>"


def _document(drawing: art.Drawing) -> str:
    """An image cannot overflow, so it has a picture's width of paper on every side."""
    size = len(drawing.pixels)
    box = f'viewBox="{-size} {-size} {3 * size} {3 * size}" shape-rendering="crispEdges"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{_paths(drawing)}</svg>'


def _paths(drawing: art.Drawing) -> str:
    runs: dict[str, str] = defaultdict(str)
    for y, row in enumerate(drawing.pixels):
        x = 0
        for letter, run in groupby(row):
            length = len(list(run))
            if letter != _PAPER:
                runs[letter] += f"M{x} {y}.5h{length}"
            x += length
    # The paper reaches past the picture, to fill a card of any shape.
    paper = f'<path fill="{drawing.palette[_PAPER]}" d="M-99-99h299v299H-99z"/>'
    paths = "".join(f'<path stroke="{drawing.palette[k]}" d="{d}"/>' for k, d in runs.items())
    return paper + paths
