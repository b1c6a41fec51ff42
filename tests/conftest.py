"""Every test gets a home of its own, speaks English, stays on loopback, and makes no sound."""

import compileall
import gc
import os
import tempfile

import pytest
from hypothesis import settings

from kuhhandel_client import i18n
from kuhhandel_client.hosting.table_control import contacts

os.environ["KUHHANDEL_INTERFACE"] = "127.0.0.1"
os.environ["KUHHANDEL_SOUND"] = "off"
# Leave this machine's power settings alone.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SLOW_FOLDERS = {"network", "ui", "web"}


def pytest_sessionstart(session):
    """Under PYTHONDONTWRITEBYTECODE, each of the many programs that tests start would compile."""
    if not hasattr(session.config, "workerinput"):
        for package in "kuhhandel", "server", "client", "tests/support":
            compileall.compile_dir(session.config.rootpath / package, quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a network or a browser."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    # A slow test that began last would keep everyone waiting.
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)
    # By default the collector would walk the whole suite's objects again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("KUHHANDEL_HOME", str(folder))
    monkeypatch.setenv("KUHHANDEL_INTERFACE", "127.0.0.1")
    spare = tmp_path_factory.mktemp("tmp")
    monkeypatch.setattr(tempfile, "tempdir", str(spare))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for variable in ("LANGUAGE", "NO_COLOR", "TERM_PROGRAM"):
        monkeypatch.delenv(variable, raising=False)
    yield folder
    # A table that was opened from the home screen outlives its app.
    for contact in contacts():
        contact.kill()
    i18n.speak("en")
