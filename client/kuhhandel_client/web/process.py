"""A guest's process as the web server sees it: started, fed keys, and sure to end."""

import asyncio
import json
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec
from aiohttp.web import WebSocketResponse
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from kuhhandel_client.web.messages import PAPERS_VARIABLE, Ending, FromGuest, Papers, Why

# -P: a stray file in the host's current folder must not be imported.
COMMAND = (sys.executable, "-P", "-m", "kuhhandel_client.web.guest")
# They describe the host's terminal, not the guest's.
_NOT_INHERITED = ("TEXTUAL", "NO_COLOR", "LINES", "ESCDELAY")


class GuestProcess(AppService):
    def __init__(self, papers: Papers, socket: WebSocketResponse) -> None:
        async def stay_open() -> None:
            """The page has yet to be told why."""

        super().__init__(
            "",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=stay_open,
            download_manager=DownloadManager(),
        )
        self._papers = papers
        # Unless it says otherwise before it goes.
        self._ending = Ending(Why.CRASHED)

    async def ending(self) -> Ending:
        assert self._task
        await asyncio.shield(self._task)
        return self._ending

    async def ask_to_quit(self) -> None:
        await self.send_meta({"type": "quit"})

    def kill(self) -> None:
        """It keeps nothing, so there is nothing to be gentle about."""
        if self._process:
            self.stdin.close()
            with suppress(ProcessLookupError):
                self._process.kill()

    async def reap(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)
        if self._process and self._process.stdout:
            # Waiting alone could hang on output that a deaf page left unread.
            await self._process.stdout.read()
            await self._process.wait()

    async def on_meta(self, data: bytes) -> None:
        try:
            message: FromGuest = msgspec.json.decode(data, type=FromGuest)
        except msgspec.ValidationError:
            return  # Textual's own: links and downloads, which a guest is not offered.
        if isinstance(message, Ending):
            self._ending = message
        else:
            await self.remote_write_str(data.decode())

    def _build_environment(self, width: int = 80, height: int = 24) -> dict[str, str]:
        hosts = {item for item in os.environ.items() if item[0].startswith(_NOT_INHERITED)}
        environment = dict(super()._build_environment(width, height).items() - hosts)
        return environment | {
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            PAPERS_VARIABLE: json.dumps(msgspec.structs.asdict(self._papers)),
        }

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        # No shell in between, or killing it would miss the app.
        self._process = await asyncio.create_subprocess_exec(
            *COMMAND,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=self._build_environment(width, height),
            # Ctrl+C at the host is for the host, who then tells the guests.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._stdin = self._process.stdin
        return self._process
