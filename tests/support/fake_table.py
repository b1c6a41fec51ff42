"""An evening at a real table, with no sockets and no waiting."""

from random import Random

import msgspec

from kuhhandel import protocol, record, rules
from kuhhandel.protocol import news, requests
from kuhhandel.protocol.codec import encode
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Settings, new_id
from kuhhandel_server.net.admission import Admission
from kuhhandel_server.storage.lock import TableLock
from kuhhandel_server.storage.resuming import reopen, saved_games
from kuhhandel_server.storage.saving import Saver
from kuhhandel_server.table.request_handler import RequestHandler
from kuhhandel_server.table.table import Table
from tests.support.playing import random_move

NAMES = ("Ann", "Boris", "Cleo", "Dima", "Eva", "Fedor")
_NEWS = msgspec.msgpack.Decoder(news.News)


class Timer:
    def __init__(self, pending, due, action):
        self.pending, self.due, self.action = pending, due, action

    def cancel(self):
        if self in self.pending:
            self.pending.remove(self)


class FakeTime:
    def __init__(self):
        self.steady, self.offset, self.pending = 0.0, 1.8e9, []

    def now(self):
        return self.steady

    def wall(self):
        return self.steady + self.offset

    def later(self, seconds, action):
        self.pending.append(Timer(self.pending, self.steady + seconds, action))
        return self.pending[-1]

    def in_thread(self, work, then):
        then(work())

    def ring_next(self):
        timer = min(self.pending, key=lambda each: each.due)
        timer.cancel()
        self.steady = max(self.steady, timer.due)
        timer.action()

    def advance(self, seconds):
        end = self.steady + seconds
        while any(timer.due <= end for timer in self.pending):
            self.ring_next()
        self.steady = end

    def close_lid(self, seconds, *, steady_runs):
        """On Windows the steady clock runs through a sleep. Elsewhere it stands still."""
        if steady_runs:
            self.steady += seconds
        else:
            self.offset += seconds


class Luck(Random):
    """The first seat starts, and the cards named come up first."""

    cards = ()

    def randrange(self, *_):
        return 0

    def choices(self, *args, **kwargs):
        return [self.cards.pop(0)] if self.cards else super().choices(*args, **kwargs)


class Guest:
    """A link, and the client behind it. It knows only what came through the codec."""

    def __init__(self, evening, hello, origin, local):
        self.evening, self.hello, self.origin, self.local = evening, hello, origin, local
        self.wire, self.heard, self.told = [], [], []
        self.table = self.view = self.countdown = self.held = self.record = None
        self.parted = False
        self.on_news = lambda _: None

    @property
    def heard_at(self):
        return self.evening.time.now()

    def send(self, message):
        assert self.parted is False
        self.wire.append((self.evening.time.now(), data := encode(message)))
        self.heard.append(message := _NEWS.decode(data))
        match message:
            case news.TableState():
                self.table = message
            case news.Story():
                self.told = list(message.told)
            case news.Update():
                assert len(message.view.herds) == len(self.table.players)
                self.view, self.countdown = message.view, message.countdown
                self.held = message.held
                self.told += message.events
            case news.Said() | news.Notice():
                self.told.append(message)
            case news.WholeRecord():
                self.record = record.parse(message.text)
        self.on_news(message)

    def hang_up(self, reason):
        self.parted = reason

    def ask(self, request):
        """The reason, if it is refused."""
        start = len(self.heard)
        self.evening.handler.serve(self, request)
        return next((m.reason for m in self.heard[start:] if isinstance(m, news.Refused)), None)

    def do(self, request):
        reason = self.ask(request)
        assert reason is None, f"{request} was refused: {reason}"

    def answer(self, move):
        return requests.Play(self.view.prompt_id, move, getattr(self.view.phase, "price", 0))

    def play(self, move):
        self.do(self.answer(move))

    def drop(self):
        self.parted = None
        self.evening.admission.drop(self)

    def come_back(self, evening=None):
        return (evening or self.evening).knock(self.hello, self.origin, self.local)

    @property
    def id(self):
        return self.table.you

    @property
    def names(self):
        return [player.name for player in self.table.players]

    @property
    def notices(self):
        return [(told.what, told.name) for told in self.told if isinstance(told, news.Notice)]

    @property
    def events(self):
        return [told for told in self.told if not isinstance(told, news.Said | news.Notice)]

    @property
    def bidding(self):
        return isinstance(self.view.phase, rules.Bidding)


class Evening:
    def __init__(self, settings=None, *, seed=1, cards=("goat",), passcode="", **options):
        self.time, self.luck = FakeTime(), Luck(seed)
        self.luck.cards = list(cards)
        if settings is None:
            settings = Settings(name="Kitchen", **options)
            settings.lock(passcode)
        self.table = Table(settings, self.time, self.luck)
        if "id" in options:
            # Twin tables have one id so as to send the same bytes, but need files of their own.
            self.table.saver = Saver(files := new_id(), TableLock(files))
        self.admission, self.handler = Admission(self.table), RequestHandler(self.table)
        self.guests = []

    @classmethod
    def resumed(cls):
        [latest, *_], _ = saved_games()
        saved, saver = reopen(latest.file)
        evening = cls(saved.table.settings, cards=())
        evening.table.resume(saved, saver)
        return evening

    def knock(self, hello, origin, local=False):
        self.guests.append(guest := Guest(self, hello, origin, local))
        self.admission.admit(guest, hello)
        return guest

    def join(self, name, *, origin=None, local=False, **hello):
        token = f"secret-token-number-{len(self.guests)}-{name}"
        return self.knock(
            requests.Hello(protocol.VERSION, token, name, **hello), origin or token, local
        )

    def seat(self, people=3, bots=0):
        guests = [self.join(name) for name in NAMES[:people]]
        for _ in range(bots):
            guests[0].do(requests.AddBot("normal"))
        return guests

    def start(self, people=3, bots=0):
        guests = self.seat(people, bots)
        guests[0].do(requests.Start())
        return guests

    def auction(self, people=3, bots=0):
        guests = self.start(people, bots)
        guests[0].play(rules.Auction())
        return guests

    def play_on(self, moves=10_000):
        """People move at random, and time passes when none is asked or the table is held."""
        random = Random(self.table.match.game.moves)
        for _ in range(moves):
            if not self.table.match:
                return
            here = [each for each in self.guests if each.parted is False and each.view]
            here = [each for each in here if not each.held]
            if guest := next((g for g in here if g.view.seat in g.view.awaited), None):
                guest.play(random_move(guest.view, random))
            else:
                self.time.ring_next()

    def kill(self):
        """As kill -9 would: nothing more is written, and the system frees the lock."""
        self.table.saver._lock.release()

    @property
    def record_file(self):
        return (self.table.match or self.table.finished).record.home_path


def instant(**options):
    return Evening(pace=Pace.INSTANT, **options)


def assert_hammer_falls_in(seconds, guest):
    assert guest.bidding
    guest.evening.time.advance(seconds - 0.01)
    assert guest.bidding
    guest.evening.time.advance(0.02)
    assert not guest.bidding
