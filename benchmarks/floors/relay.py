"""relay.py PORT KEY: passes every MessagePack message on to every connection, over TLS."""

import asyncio
import ssl
import sys

import msgpack

everyone: list[asyncio.StreamWriter] = []


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    everyone.append(writer)
    messages = msgpack.Unpacker()
    while data := await reader.read(65536):
        messages.feed(data)
        for message in messages:
            for each in everyone:
                each.write(msgpack.packb(message))
    everyone.remove(writer)


async def main() -> None:
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(sys.argv[2])
    server = await asyncio.start_server(serve, "127.0.0.1", int(sys.argv[1]), ssl=tls)
    print("Hosting", flush=True)
    await server.serve_forever()


asyncio.run(main())
