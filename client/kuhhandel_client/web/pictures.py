"""The art files as SVG symbols, which the page carries in itself and can draw at any size."""

from collections import defaultdict
from itertools import groupby

from kuhhandel_client import art

_PAPER = "."


def symbols() -> str:
    """`#cow` is the large picture, and `#cow-small` the small one."""
    large = {name: art.drawing(name, large=True) for name in art.NAMES}
    small = {f"{name}-small": art.drawing(name) for name in (*art.NAMES, *art.PORTRAITS)}
    return "".join(_symbol(name, drawing) for name, drawing in (large | small).items())


def _symbol(name: str, drawing: art.Drawing) -> str:
    runs: dict[str, str] = defaultdict(str)
    for y, row in enumerate(drawing.pixels):
        x = 0
        for letter, run in groupby(row):
            length = len(list(run))
            if letter != _PAPER:
                runs[letter] += f"M{x} {y}.5h{length}"
            x += length
    size = len(drawing.pixels)
    # The paper reaches past the picture, to fill a card of any shape.
    paper = f'<path fill="{drawing.palette[_PAPER]}" d="M-99-99h299v299H-99z"/>'
    paths = "".join(f'<path stroke="{drawing.palette[k]}" d="{d}"/>' for k, d in runs.items())
    opening = f'<symbol id="{name}" viewBox="0 0 {size} {size}" overflow="visible">'
    return f"{opening}{paper}{paths}</symbol>"
