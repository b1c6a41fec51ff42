"""The page and every file it needs. Nothing else can be fetched, so no path is ever looked up."""

import gzip
import hashlib
import html
import json
from collections.abc import Iterator
from importlib.resources import files as package_files
from importlib.resources.abc import Traversable
from string import Template

from aiohttp import web

from kuhhandel_client import colours, sounds
from kuhhandel_client.web import pictures, words

_KINDS = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "wav": "audio/wav",
}
# Older Safaris do not count ws: as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class File:
    def __init__(self, body: bytes, suffix: str) -> None:
        self._packed = gzip.compress(body, compresslevel=6)
        self._kind = _KINDS[suffix]
        self._version = f'"{hashlib.sha256(body).hexdigest()[:16]}"'

    async def serve(self, request: web.Request) -> web.Response:
        headers = {
            "Content-Type": self._kind,
            "ETag": self._version,
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": _POLICY.format(host=request.host),
        }
        if request.headers.get("If-None-Match") == self._version:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=gzip.decompress(self._packed), headers=headers)


def files() -> dict[str, File]:
    """By path."""
    sources = dict(_read(package_files("kuhhandel_client.web") / "static", "/"))
    styles = [_colours(), *(text for path, text in sources.items() if path.endswith(".css"))]
    scripts = [path for path in sources if path.endswith(".js")]
    index = Template(sources["/index.html"]).substitute(
        notices=html.escape(json.dumps(words.notices(), ensure_ascii=False)),
        no_script=html.escape(words.in_every_language("no_script")),
        pictures=pictures.symbols(),
        cues=" ".join(sounds.Cue),
        # Or each level of imports would wait for the one before.
        scripts="".join(f'<link rel="modulepreload" href="{path}">' for path in scripts),
    )
    page = File(index.encode(), "html")
    return {
        "/": page,
        "/tv": page,
        "/page.css": File("\n".join(styles).encode(), "css"),
        "/icon.svg": File(sources["/icon.svg"].encode(), "svg"),
        **{path: File(sources[path].encode(), "js") for path in scripts},
        **{f"/sounds/{cue}.wav": File(sounds.wav(cue), "wav") for cue in sounds.Cue},
    }


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, str]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _read(each, f"{prefix}{each.name}/")
        elif not each.name.startswith("."):
            yield prefix + each.name, each.read_text(encoding="utf-8")


def _colours() -> str:
    def block(selector: str, theme: dict[str, str]) -> str:
        return f"{selector}{{{''.join(f'--{name}:{value};' for name, value in theme.items())}}}"

    return block(":root", colours.DARK) + block(":root[data-theme=light]", colours.LIGHT)
