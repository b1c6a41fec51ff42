"""One guest's process: the usual app, at one table, with nothing of the host's to look at."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from textual.drivers.web_driver import WebDriver
from textual.events import AppFocus
from textual_serve.app_service import AppService

from kuhhandel.protocol.codes import Parting
from kuhhandel.protocol.news import Goodbye
from kuhhandel.record import Header, Record
from kuhhandel.text import NAME_LENGTH, clean
from kuhhandel_client import crashes, i18n
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.play.settings import ask_name
from kuhhandel_client.play.visit import Visit
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.preferences import Preferences, PreferencesFile
from kuhhandel_client.storage.tickets import Ticket
from kuhhandel_client.ui.app import Kuhhandel
from kuhhandel_client.web.messages import (
    PAPERS_VARIABLE,
    Download,
    Ending,
    FromGuest,
    Keep,
    Papers,
    Why,
)
from kuhhandel_client.words import answers

# A folder that cannot exist, so nothing is ever read from it or written to it.
_NOWHERE = Path(os.devnull)
_STDOUT = 1
# The usual sentences for these give advice about a command line.
_IN_THE_PAGES_WORDS = {
    answers.parting(Goodbye(Parting.PASSCODE_NEEDED)).sentence: Why.PASSCODE,
    answers.parting(Goodbye(Parting.WRONG_PASSCODE)).sentence: Why.PASSCODE,
    answers.unreachable().sentence: Why.LOST,
}


def _tell(message: FromGuest) -> None:
    os.write(_STDOUT, AppService.encode_packet(b"M", msgspec.json.encode(message)))


class BrowserPreferences(PreferencesFile):
    def __init__(self, brought: str) -> None:
        super().__init__(_NOWHERE / "settings.json")
        with suppress(msgspec.DecodeError, RecursionError):
            kept = msgspec.json.decode(brought, type=Preferences)
            self.now = msgspec.structs.replace(kept, name=clean(kept.name, NAME_LENGTH))

    def change(self, **changes: Any) -> None:
        self.now = msgspec.structs.replace(self.now, **changes)
        _tell(Keep(msgspec.structs.asdict(self.now)))


class GuestStorage(Storage):
    def __init__(self, settings: str) -> None:
        super().__init__(_NOWHERE)
        self.preferences = BrowserPreferences(settings)

    def keep_record(self, header: Header, text: str) -> bool:
        return True

    def download_record(self, header: Header, text: str) -> None:
        _tell(Download(header.file_name, text))


class TetheredDriver(WebDriver):
    def start_application_mode(self) -> None:
        super().start_application_mode()
        # Textual begins blurred, and would not take a name until the page was clicked.
        self._app.call_later(self._app.post_message, AppFocus())

    def run_input_thread(self) -> None:
        super().run_input_thread()
        # However the host dies, our input ends. There is nothing to save, and nobody to tell.
        if not self.exit_event.is_set():
            os._exit(1)


def _scores(record: Record) -> Iterator[str]:
    yield _("Final score")
    scores = zip(record.header.players, record.outcome().scores, strict=True)
    for name, score in sorted(scores, key=lambda each: -each[1]):
        yield _("{name}: {score}").format(name=clean(name, NAME_LENGTH), score=score)


def _ending(app: Kuhhandel, visit: Visit | None) -> Ending:
    if app.crash:
        crashes.write(app.crash, anywhere=False)
        return Ending(Why.CRASHED)
    if app.farewell and app.farewell.sentence in _IN_THE_PAGES_WORDS:
        return Ending(_IN_THE_PAGES_WORDS[app.farewell.sentence])
    if app.farewell:
        return Ending(Why.DISMISSED, (f"{explain(app.farewell)}.",))
    if visit and visit.ended and (record := visit.session.record):
        # A terminal stays on the result when its host has gone. We cannot, so the page does.
        closed = explain(answers.parting(Goodbye(Parting.CLOSED)))
        return Ending(Why.DISMISSED, (f"{closed}.", *_scores(record)))
    return Ending(Why.LEFT)


def _play(papers: Papers) -> Ending:
    storage = GuestStorage(papers.settings)
    i18n.speak(storage.preferences.now.language or papers.language)

    visit: Visit | None = None

    def sit_down() -> None:
        nonlocal visit
        route = FixedRoute(Endpoint("127.0.0.1", papers.port))
        visit = app.entrance.enter(route, Ticket(papers.token, storage.preferences.now.name))

    def opening(app: Kuhhandel) -> None:
        if storage.preferences.now.name:
            sit_down()
        else:
            ask_name(app.visitor, then=sit_down, cancelled=app.exit)

    app = Kuhhandel(storage, None, opening)
    app.visitor.in_browser = True
    app.driver_class = TetheredDriver
    gc.freeze()
    app.run()
    return _ending(app, visit)


def main() -> None:
    logging.basicConfig(handlers=[crashes.QuietLog()])
    # textual-serve would copy it onto the host's screen, and it may quote a hand.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    try:
        _tell(_play(msgspec.json.decode(os.environ.pop(PAPERS_VARIABLE), type=Papers)))
    except BrokenPipeError:
        pass
    except Exception as error:
        crashes.write(error, anywhere=False)
    finally:
        # On Windows the input thread would wait for one more key.
        os._exit(0)


if __name__ == "__main__":
    main()
