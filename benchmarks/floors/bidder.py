"""bidder.py PORT SEAT BIDS: one of five who bid in turn through the relay, noting the times."""

import asyncio
import json
import ssl
import sys
import time

import msgpack

PAUSE = 0.005


async def main(port: int, seat: int, bids: int) -> None:
    tls = ssl.create_default_context()
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
    sent, heard, messages = {}, {}, msgpack.Unpacker()

    def bid(amount: int) -> None:
        sent[amount] = time.monotonic()
        writer.write(msgpack.packb({"seat": seat, "amount": amount}))

    print("Seated", flush=True)
    if seat == 4:
        bid(4)
    while bids not in heard:
        messages.feed(await reader.read(65536))
        for message in messages:
            heard[message["amount"]] = time.monotonic()
            if (message["amount"] + 1) % 5 == seat and message["amount"] < bids:
                asyncio.get_running_loop().call_later(PAUSE, bid, message["amount"] + 1)
    print(json.dumps([sent, heard]), flush=True)
    await asyncio.Future()


asyncio.run(main(*map(int, sys.argv[1:])))
