"""Print the card pictures, as many to a line as the terminal has room for."""

import click
from rich.console import Console
from rich.segment import Segment, Segments
from textual.content import Content

from kuhhandel_client.art import EXTRAS, NAMES, PORTRAITS
from kuhhandel_client.ui.ink import Ink
from kuhhandel_client.ui.pictures import picture

_ALL = NAMES + EXTRAS + PORTRAITS


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(_ALL), metavar="[NAME]...")
@click.option("--size", type=click.Choice(["small", "large", "both"]), default="both")
@click.option("--ink", type=click.Choice(Ink, case_sensitive=False), default="colour")
def main(names: tuple[str, ...], size: str, ink: Ink) -> None:
    console = Console()
    for large in (False, True) if size == "both" else (size == "large",):
        width = 32 if large else 16
        shown = [n for n in names or _ALL if not (large and n in PORTRAITS)]
        across = max(1, (console.width + 1) // (width + 1))
        for start in range(0, len(shown), across):
            cards = [
                (*picture(name, large=large, ink=ink), Content(name.center(width)))
                for name in shown[start : start + across]
            ]
            for rows in zip(*cards, strict=True):
                line = Content(" ").join(rows)
                console.print(Segments([*line.render_segments(), Segment.line()]))


if __name__ == "__main__":
    main()
