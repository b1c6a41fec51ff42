"""The page and every file it needs. Nothing else can be fetched, so no path is ever looked up."""

import hashlib
import html
import json
from importlib.resources import files as package_files
from string import Template

from aiohttp import web

from kuhhandel.text.problems import N_
from kuhhandel_client import i18n
from kuhhandel_client.web.messages import Why

_WORDS = {
    "connecting": N_("Coming to the table…"),
    "rejoin": N_("Join again"),
    "rename": N_("Use another name"),
    "gone": N_("The table does not answer."),
    "no_script": N_("Kuhhandel needs JavaScript: allow it for this page."),
    "wrong_name": N_("Open the link that the host's screen shows, with its numbers."),
    Why.LEFT: N_("You have left the table."),
    Why.PASSCODE: N_("This table needs a passcode: ask the host for it."),
    Why.REPLACED: N_("Your seat is now being played from another tab."),
    Why.CROWDED: N_("The host has no room for another browser: try again later."),
    Why.TOO_FAST: N_("This browser is asking too much of the host: try again in a moment."),
    Why.MALFORMED: N_("The host did not understand this page: reload it."),
    Why.CRASHED: N_("Kuhhandel ran into an error of its own. Join again to get your seat back."),
    Why.STOPPED: N_("The host has stopped serving browsers. Waiting for it to come back…"),
    Why.LOST: N_("The connection is lost. Looking for the table…"),
}

# textual-serve's script holds xterm.js, but keeps it to itself, at one font size and for one
# connection. We put this in place of its start-up; the short names are those of the pinned version.
_START_UP = b"window.onload=e=>{"
_HAND_OVER = (
    b"window.xterm={Terminal:v.Terminal,FitAddon:g.FitAddon,CanvasAddon:m.CanvasAddon,"
    b"Unicode11Addon:C.Unicode11Addon};e=>{"
)


class File:
    def __init__(self, body: bytes, kind: str) -> None:
        self._body = body
        self._kind = kind
        self._version = f'"{hashlib.sha256(body).hexdigest()[:16]}"'

    async def serve(self, request: web.Request) -> web.Response:
        headers = {
            "Content-Type": self._kind,
            "ETag": self._version,
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
            # xterm.js writes styles of its own. Older Safaris do not count ws: as 'self'.
            "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
            f"connect-src 'self' ws://{request.host}; frame-ancestors 'none'",
        }
        if request.headers.get("If-None-Match") == self._version:
            return web.Response(status=304, headers=headers)
        return web.Response(body=self._body, headers=headers)


def files() -> dict[str, File]:
    ours = package_files("kuhhandel_client.web") / "static"
    theirs = package_files("textual_serve") / "static"
    script, style = "text/javascript; charset=utf-8", "text/css; charset=utf-8"
    index = Template((ours / "index.html").read_text(encoding="utf-8")).substitute(
        words=html.escape(json.dumps(_words(), ensure_ascii=False)),
        no_script=html.escape(in_every_language("no_script")),
    )
    xterm = (theirs / "js" / "textual.js").read_bytes().replace(_START_UP, _HAND_OVER)
    font = theirs / "fonts" / "RobotoMono-VariableFont_wght.ttf"
    return {
        "/": File(index.encode(), "text/html; charset=utf-8"),
        "/page.js": File((ours / "page.js").read_bytes(), script),
        "/screen.js": File((ours / "screen.js").read_bytes(), script),
        "/page.css": File((ours / "page.css").read_bytes(), style),
        "/icon.svg": File((ours / "icon.svg").read_bytes(), "image/svg+xml"),
        "/xterm.js": File(xterm, script),
        "/xterm.css": File((theirs / "css" / "xterm.css").read_bytes(), style),
        "/font.ttf": File(font.read_bytes(), "font/ttf"),
    }


def in_every_language(key: str) -> str:
    return "\n".join(dict.fromkeys(words[key] for words in _words().values()))


def _words() -> dict[str, dict[str, str]]:
    """The catalogue is the whole process's: borrow it, and give it back before anything awaits."""
    hosts, words = i18n.spoken(), {}
    try:
        for language in i18n.LANGUAGES:
            i18n.speak(language)
            words[language] = {key: i18n._(sentence) for key, sentence in _WORDS.items()}
    finally:
        i18n.speak(hosts)
    return words
