"""How long each preset lasts, beside the guess that the lobby shows.

A real table plays on a fake clock. The people are models: they play like the `easy` bot, in
small raises, and take the times below. Nobody real has been timed.
"""

from functools import partial
from random import Random
from statistics import mean

from kuhhandel import rules
from kuhhandel.bots import Easy, speaking
from kuhhandel.protocol import requests
from kuhhandel.protocol.news import Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel_client.play.setup.game_length import Company, minutes
from kuhhandel_client.play.setup.presets import PRESETS
from tests.support.fake_table import Evening, Guest

GAMES = 8
COMPANIES = [Company(*each) for each in ((1, 1), (2, 0), (1, 2), (1, 5), (2, 1), (4, 0), (6, 0))]
# Seconds, give or take half. Those who choose the relaxed clock take half as long again.
THINKING = {
    **dict.fromkeys((rules.Bid, rules.Pass, rules.Claim), 2),
    **dict.fromkeys((rules.Auction, rules.Draw, rules.Pay, rules.Lay, rules.Take), 4),
    **dict.fromkeys((rules.Sell, rules.Buy, rules.Keep, rules.Give), 6),
    **dict.fromkeys((rules.Accept, rules.Counter, rules.Reoffer), 12),
    rules.Challenge: 20,
}
SLOWER_WHEN_RELAXED = 1.5


def _play_as_a_person(guest: Guest, pace: Pace, random: Random) -> None:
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
                thought = guest.evening.time.later(seconds, partial(guest.ask, guest.answer(move)))

    guest.on_news = hear


def _minutes(setup: Setup, company: Company, seed: int) -> float:
    evening = Evening(
        seed=seed, cards=(), variant=setup.variant, house_rules=setup.house_rules, pace=setup.pace
    )
    people = evening.seat(*company)
    for n, guest in enumerate(people):
        _play_as_a_person(guest, setup.pace, Random(f"{seed}/{n}"))
    people[0].do(requests.Start())
    while not people[0].record:
        evening.time.ring_next()
    return evening.time.now() / 60


def main() -> None:
    setups = {preset.name: preset.applied_to(Setup(), Setup()) for preset in PRESETS}
    short = setups["Short"].variant
    setups |= {f"Short, {pace}": Setup(short, pace=pace) for pace in (Pace.FAST, Pace.UNTIMED)}
    for name, setup in setups.items():
        for company in COMPANIES:
            games = [_minutes(setup, company, seed) for seed in range(GAMES)]
            print(
                f"  {name}, {company.people} people and {company.bots} bots: {mean(games):.0f} min"
                f" ({min(games):.0f} to {max(games):.0f}); shown as {minutes(setup, company)}",
                flush=True,
            )
