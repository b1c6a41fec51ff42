"""seat.py PORT: our client without its screen. It plays one game in turn, noting the times."""

import asyncio
import json
import sys
import time
from random import Random

from kuhhandel.bots import Normal
from kuhhandel.protocol.news import Update
from kuhhandel.rules import Bid, View
from kuhhandel.rules.events import BidMade
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Heard, Session
from kuhhandel_client.storage.tickets import new_token

PAUSE = 0.005


async def main(port: int) -> None:
    session = Session(FixedRoute(Endpoint("127.0.0.1", port)), new_token(), "", bot=True)
    sent, heard, random = {}, {}, Random(port)

    def move(view: View) -> None:
        if session.view is view and view.seat is not None:
            decided = Normal(view.seat, len(view.herds), random).decide(view)
            if isinstance(decided, Bid):
                sent[f"{view.prompt_id}:{decided.amount}"] = time.monotonic()
            session.play(decided, view)

    def hear(news: Heard) -> None:
        if isinstance(news, Update):
            if news.events and isinstance(bid := news.events[0], BidMade):
                heard[f"{news.view.prompt_id}:{bid.amount}"] = time.monotonic()
            if news.view.awaited[:1] == [news.view.seat]:
                asyncio.get_running_loop().call_later(PAUSE, move, news.view)

    session.listeners.append(hear)
    await session.run()
    print(json.dumps([sent, heard]))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
