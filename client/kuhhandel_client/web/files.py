"""The page and every file it needs. Nothing else can be fetched, so no path is ever looked up."""

import base64
import hashlib
import html
import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files as package_files
from importlib.resources.abc import Traversable
from string import Template
from typing import NamedTuple
from zlib import crc32

from aiohttp import web

from kuhhandel_client import art, colours, sounds
from kuhhandel_client.web import pictures, words

_STATIC = package_files("kuhhandel_client.web") / "static"
# It is part of the page itself, to be there when every other file fails to load.
_WATCHDOG = (_STATIC / "watchdog.js").read_text(encoding="utf-8")
_WATCHDOG_HASH = base64.b64encode(hashlib.sha256(_WATCHDOG.encode()).digest()).decode()
# Older Safaris do not count ws: as 'self'.
_POLICY = (
    f"default-src 'none'; script-src 'self' 'sha256-{_WATCHDOG_HASH}'; style-src 'self'; "
    "img-src 'self'; media-src blob:; connect-src 'self' ws://{host}; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class File(NamedTuple):
    body: bytes
    content_type: str


def serve(request: web.BaseRequest, file: File) -> web.Response:
    headers = {
        # A browser asks each time whether its copy still holds, since the host may be updated.
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        "Content-Security-Policy": _POLICY.format(host=request.host),
    }
    response = web.Response(headers=headers, content_type=file.content_type, charset="utf-8")
    response.etag = f"{crc32(file.body):x}"
    if response.etag in (request.if_none_match or ()):
        response.set_status(304)
    else:
        response.body = file.body
        response.enable_compression()
    return response


@cache
def files() -> dict[str, File]:
    """By path."""
    sources = dict(_read(_STATIC, "/"))
    styles = [_colours(), *(text for path, text in sources.items() if path.endswith(".css"))]
    scripts = [path for path in sources if path.endswith(".js") and path != "/watchdog.js"]
    index = Template(sources["/index.html"]).substitute(
        notices=html.escape(json.dumps(words.notices(), ensure_ascii=False)),
        no_script=html.escape(words.in_every_language("no_script")),
        too_old=html.escape(words.in_every_language("too_old")),
        watchdog=_WATCHDOG,
        pictures=pictures.symbols(),
        extras=" ".join(art.EXTRAS),
        cues=" ".join(sounds.Cue),
        # Fetched all at once, instead of each after the module that imports it.
        scripts="".join(f'<link rel="modulepreload" href="{path}">' for path in scripts),
    )
    page = File(index.encode(), "text/html")
    return {
        "/": page,
        "/tv": page,
        "/page.css": File("\n".join(styles).encode(), "text/css"),
        "/icon.svg": File(sources["/icon.svg"].encode(), "image/svg+xml"),
        "/awake.mp4": File((_STATIC / "awake.mp4").read_bytes(), "video/mp4"),
        **{path: File(sources[path].encode(), "text/javascript") for path in scripts},
        **{
            f"/pictures/{name}.svg": File(document.encode(), "image/svg+xml")
            for name, document in pictures.documents().items()
        },
        **{f"/sounds/{cue}.wav": File(sounds.wav(cue), "audio/wav") for cue in sounds.Cue},
    }


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, str]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _read(each, f"{prefix}{each.name}/")
        elif not each.name.startswith(".") and not each.name.endswith(".mp4"):
            yield prefix + each.name, each.read_text(encoding="utf-8")


def _colours() -> str:
    """`--primary-rgb` is for a see-through `--primary`: older browsers have no `color-mix`."""

    def block(selector: str, theme: dict[str, str]) -> str:
        variables = (
            f"--{name}:{value};--{name}-rgb:{' '.join(map(str, bytes.fromhex(value[1:])))};"
            for name, value in theme.items()
        )
        return f"{selector}{{{''.join(variables)}}}"

    return block(":root", colours.DARK) + block(":root[data-theme=light]", colours.LIGHT)
