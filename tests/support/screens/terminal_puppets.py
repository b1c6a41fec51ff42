"""A real app at a table whose every move a test makes by hand."""

from contextlib import asynccontextmanager

from kuhhandel_client.storage.tickets import Ticket, new_token
from tests.support.screens.laptop import laptop, storage_in
from tests.support.screens.puppets import LONG_NAMES, NAMES, RICH, Puppets, name_at, position

__all__ = ["LONG_NAMES", "RICH", "position", "seated"]


@asynccontextmanager
async def seated(home, game, names=NAMES, seat=0, size=(80, 24), settings=(), table=()):
    puppets = Puppets(game, names, seat, **dict(table))
    name = name_at(seat, names)

    def opening(app):
        app.entrance.enter(puppets, Ticket(new_token(), name))

    async with laptop(storage_in(home, name, **dict(settings)), None, opening, size) as me:
        puppets.watcher = me
        await me.sees(puppets.table.name)
        await me.settle()
        yield me, puppets
