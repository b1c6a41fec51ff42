import pytest

from tests.support.screens.puppets import PLAYERS
from tests.support.screens.terminal_puppets import seated


@pytest.mark.parametrize(("size", "rows"), [((80, 24), 0), ((80, 32), 5), ((100, 40), 9)])
async def test_the_lobby_shows_the_bots_faces_where_there_is_room(tmp_path, size, rows):
    async with seated(tmp_path, None, size=size, table={"players": PLAYERS}) as (me, _):
        await me.sees("Berta")
        lines = me.app.screen.query_one("#portraits").lines
        assert len(lines) == rows
        assert [line.plain.split() for line in lines[-1:]] == [["Berta", "Otto"]] * bool(rows)
