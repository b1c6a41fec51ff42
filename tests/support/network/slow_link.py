"""A relay in front of a port that delays, stalls or drops all that passes through it."""

import asyncio
import socket
from contextlib import suppress


class SlowLink:
    def __init__(self, target, delay=0.0):
        self.target = target
        # Seconds, each way.
        self.delay = delay
        self._flowing = {"up": asyncio.Event(), "down": asyncio.Event()}
        self._writers = []
        self._tasks = set()
        self._refusing = False
        self.restore()

    async def open(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def stall(self, directions=("up", "down")):
        """Hold everything back, as TCP does while the radio is out of reach."""
        for direction in directions:
            self._flowing[direction].clear()

    def drop(self):
        """End the connections, lose what was held back, and refuse new ones."""
        self._refusing = True
        for task in self._tasks:
            task.cancel()
        while self._writers:
            self._writers.pop().transport.abort()

    def restore(self):
        self._refusing = False
        for flowing in self._flowing.values():
            flowing.set()

    def close(self):
        self._server.close()
        self.drop()

    def _accept(self, reader, writer):
        if self._refusing:
            writer.transport.abort()
            return
        self._writers.append(writer)
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._tasks.add(task := asyncio.create_task(self._serve(reader, writer)))
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, reader, writer):
        await self._flowing["up"].wait()
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        except OSError:
            writer.close()
            return
        self._writers.append(far_writer)
        up, down = asyncio.Queue(), asyncio.Queue()
        await asyncio.gather(
            *(self._read(reader, up), self._write(up, far_writer, "up")),
            *(self._read(far_reader, down), self._write(down, writer, "down")),
        )

    async def _read(self, reader, queue):
        now = asyncio.get_running_loop().time
        with suppress(OSError):
            while data := await reader.read(65536):
                queue.put_nowait((now() + self.delay, data))
        queue.put_nowait((now() + self.delay, b""))

    async def _write(self, queue, writer, direction):
        while True:
            due, data = await queue.get()
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            await self._flowing[direction].wait()
            if not data or writer.is_closing():
                writer.close()
                return
            writer.write(data)
