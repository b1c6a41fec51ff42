import asyncio


class Neighbourhood:
    """Stands in for the lookout, and for this laptop's own tables and unfinished games."""

    def __init__(self, tables=(), unfinished=()):
        self.tables, self._unfinished = tables, list(unfinished)

    def __call__(self, remembered, changed):
        self.changed = changed
        return self

    async def __aenter__(self):
        asyncio.get_running_loop().call_soon(self.changed)
        return self

    async def __aexit__(self, *_):
        pass

    async def running(self):
        return []

    def unfinished(self):
        return self._unfinished, []
