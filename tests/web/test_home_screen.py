"""Browsers at a table that was opened from the home screen."""

import asyncio
import socket
from contextlib import asynccontextmanager
from functools import partial

import psutil
import pytest

from kuhhandel_client.hosting import table_process
from kuhhandel_client.hosting.own_tables import new_host
from kuhhandel_client.hosting.separate_table import SeparateTable
from kuhhandel_client.play.home.starting import plan_table
from tests.support.network.kit import free_port, soon
from tests.support.screens.pages import reader


@pytest.fixture
def hosting_player(evening, home, monkeypatch):
    """The table's process runs inside this one, with the evening's port for browsers."""

    def on_known_ports(*order):
        host = new_host(*order)
        host.settings.port, host.settings.web_port = free_port(), evening.port
        return host

    answers, tables = asyncio.Queue(), []
    monkeypatch.setattr(table_process, "new_host", on_known_ports)
    monkeypatch.setattr(table_process, "_answer", answers.put_nowait)
    monkeypatch.setattr(table_process.Contact, "process", lambda _: psutil.Process())

    class Hosting:
        async def open(self, *order):
            tables.append(asyncio.create_task(table_process._host(order)))
            return await SeparateTable.attach(await soon(answers.get()))

    @asynccontextmanager
    async def in_the_lobby():
        async with reader(home) as ann:
            plan_table(ann.entrance, Hosting())
            await ann.click("Open the table")
            await ann.sees("How to join")
            yield ann
        tables[-1].cancel()
        await asyncio.wait(tables)

    return in_the_lobby


async def test_a_taken_browser_port_leaves_a_table_without_a_link(evening, hosting_player):
    with socket.create_server(("127.0.0.1", evening.port)) as squatter:
        async with hosting_player() as ann:
            assert "http://" not in ann.text
            await ann.press("g")
            await ann.until(partial(bool, ann.toasts))
            [toast] = ann.toasts
            assert "another program may have their port" in toast
            squatter.close()
            await ann.press("g")
            await ann.sees(evening.link)


async def test_browsers_off_is_remembered_for_the_next_table(evening, hosting_player):
    async with hosting_player() as ann:
        await ann.sees(evening.link)
        await ann.press("g")
        await ann.sees("Browser guests off")
    async with hosting_player() as ann:
        assert "Browser guests off" in ann.text
        assert "http://" not in ann.text
