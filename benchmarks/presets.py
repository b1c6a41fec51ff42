"""How long each preset lasts, beside the guess that the lobby shows.

The clock skips every wait. The people are models: they play like the `easy` bot, in small raises,
and take the times below. Nobody real has been timed.
"""

import asyncio
import time
from random import Random
from statistics import mean

from kuhhandel import rules
from kuhhandel.bots import Easy, speaking
from kuhhandel.protocol.news import Update
from kuhhandel.protocol.pace import Pace
from kuhhandel_client.net.routes import InProcessRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.optional_rules import Setup
from kuhhandel_client.play.game_length import Company, minutes
from kuhhandel_client.play.presets import PRESETS
from kuhhandel_server import Host, Settings
from tests.network.fast_time import run_fast

GAMES = 6
COMPANIES = (Company(1, 2), Company(1, 5), Company(2, 1), Company(4, 0), Company(6, 0))
# Seconds, give or take half. Those who choose the relaxed clock take half as long again.
THINKING = {
    **dict.fromkeys((rules.Bid, rules.Pass), 2),
    **dict.fromkeys((rules.Auction, rules.Pay), 4),
    **dict.fromkeys((rules.Sell, rules.Buy), 6),
    **dict.fromkeys((rules.Accept, rules.Counter, rules.Reoffer), 12),
    rules.Challenge: 20,
}
SLOWER_WHEN_RELAXED = 1.5


def _play_as_a_person(session: Session, pace: Pace, random: Random) -> None:
    asked, thought = None, None

    def hear(heard: object) -> None:
        nonlocal asked, thought
        if not isinstance(heard, Update) or heard.held:
            return
        view = heard.view
        question = speaking.question(view.prompt_id, view.phase)
        mine = speaking.is_asked(view.seat, view.phase, view.turn, pace)
        if thought and question != asked:
            thought.cancel()
        if mine and question != asked:
            asked, move = question, Easy(view.seat, len(view.herds), random).decide(view)
            seconds = THINKING[type(move)] * random.uniform(0.5, 1.5)
            seconds *= SLOWER_WHEN_RELAXED if pace is Pace.RELAXED else 1
            if speaking.is_worth_saying(view.seat, move, view.phase, pace):
                thought = asyncio.get_running_loop().call_later(seconds, session.play, move, view)

    session.listeners.append(hear)


async def _minutes(setup: Setup, company: Company, seed: int) -> float:
    settings = Settings(name="Kitchen", lan=False, starts_at=sum(company), pace=setup.pace)
    settings.variant, settings.house_rules = setup.variant, setup.house_rules
    host = Host(settings, random=Random(seed))
    for _ in range(company.bots):
        host.add_bot("normal")
    await host.open()
    route = InProcessRoute(host.local_socket)
    people = [Session(route, str(n) * 16, f"Person {n}") for n in range(company.people)]
    for n, session in enumerate(people):
        _play_as_a_person(session, setup.pace, Random(f"{seed}/{n}"))
    began, visits = time.monotonic(), asyncio.gather(*(each.run() for each in people))
    await people[0].until(lambda: people[0].record)
    seconds = time.monotonic() - began
    await host.close()
    await visits
    return seconds / 60


def main() -> None:
    setups = {preset.name: preset.applied_to(Setup()) for preset in PRESETS}
    short = setups["Short"].variant
    setups |= {f"Short, {pace}": Setup(short, pace=pace) for pace in (Pace.FAST, Pace.UNTIMED)}
    for name, setup in setups.items():
        for company in COMPANIES:
            games = [run_fast(_minutes(setup, company, n), patience=0) for n in range(GAMES)]
            print(
                f"  {name}, {company.people} people and {company.bots} bots: {mean(games):.0f} min"
                f" ({min(games):.0f} to {max(games):.0f}); shown as {minutes(setup, company)}",
                flush=True,
            )
