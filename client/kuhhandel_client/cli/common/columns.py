"""A table on standard output. Rich's own takes seconds for thousands of rows."""

from collections.abc import Container, Sequence

import click
from rich.cells import cell_len


def print_columns(rows: Sequence[Sequence[str]], numbers: Container[int]) -> None:
    """`numbers` says which columns are set to the right. No line is wrapped."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (gap + row[n] if n in numbers else row[n] + gap for n, gap in enumerate(gaps))
        click.echo("  ".join(cells).rstrip())
