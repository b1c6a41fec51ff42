import os
import shutil
import subprocess
import sys
from contextlib import AsyncExitStack

import pytest

from kuhhandel_client.play.core import guard
from kuhhandel_server import Host
from tests.support.browser.evening import Evening
from tests.support.browser.kit import QUIET_CHROMIUM
from tests.support.network.kit import no_advert


@pytest.fixture(scope="session")
def chromium_address(tmp_path_factory):
    """One browser serves many tests, since starting it takes longer than most of them."""
    if not (program := shutil.which("chromium")):
        pytest.skip("There is no chromium on PATH")
    profile = tmp_path_factory.mktemp("chromium")
    options = ("--headless", "--mute-audio", "--hide-scrollbars")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options += ("--no-sandbox",)  # Chromium will not start as root otherwise.
    options += ("--no-startup-window", "--remote-debugging-port=0", f"--user-data-dir={profile}")
    command = [program, *options, *QUIET_CHROMIUM]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ws://" in line).split()[-1]
            process.stderr.close()
            yield address
        finally:
            process.terminate()


@pytest.fixture
async def browser(chromium_address):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        yield (connected := await playwright.chromium.connect_over_cdp(chromium_address))
        await connected.close()


@pytest.fixture
async def evening(monkeypatch):
    monkeypatch.setattr(Host, "_advertise", no_advert)
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    async with AsyncExitStack() as stack:
        yield Evening(stack)


@pytest.fixture
def second_address():
    if sys.platform == "darwin":
        pytest.skip("A Mac has only one loopback address")
    return "127.0.0.2"


@pytest.fixture(autouse=True)
def quick_readers(request, monkeypatch):
    """A test reads a question faster than a person can, unless it asks for `guarded`."""
    if "guarded" not in request.fixturenames:
        for name in "READING", "REACTION", "RUN", "HELD", "DOUBLE_CLICK":
            monkeypatch.setattr(guard, name, 0)


@pytest.fixture
def guarded():
    pass
