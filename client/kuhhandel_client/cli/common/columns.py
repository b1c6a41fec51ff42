"""A table on standard output."""

from collections.abc import Container, Sequence

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text


def print_columns(rows: Sequence[Sequence[str]], numbers: Container[int]) -> None:
    """`numbers` says which columns are set to the right. No line is wrapped."""
    columns = (Column(justify="right" if n in numbers else "left") for n in range(len(rows[0])))
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*map(Text, row))
    for line in Console(width=1000).render_lines(table, pad=False):
        click.echo("".join(segment.text for segment in line).rstrip())
