"""screen.py [PORT | clock]: one label. With a relay, a key raises the bid that all of them show."""

import asyncio
import ssl
import sys
import time

from textual.app import App, ComposeResult
from textual.widgets import Static


class Minimal(App[None]):
    price = 0

    def compose(self) -> ComposeResult:
        self.label = Static("Ready")
        yield self.label

    def on_mount(self) -> None:
        if sys.argv[1:] == ["clock"]:
            self.set_interval(0.125, lambda: self.label.update(str(time.time()), layout=False))
        elif sys.argv[1:]:
            self.run_worker(self.listen(int(sys.argv[1])))

    async def listen(self, port: int) -> None:
        import msgpack

        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        reader, self.writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
        self.pack = msgpack.packb
        while data := await reader.read(65536):
            self.price = msgpack.unpackb(data)
            self.label.update(f"bids {self.price} for", layout=False)

    def on_key(self) -> None:
        self.writer.write(self.pack(self.price + 10))


Minimal().run()
