"""Prints TypeScript declarations of all that the host and the browser's page say to each other.

`.ci/web/check` checks the page against them, so a field that is renamed in Python fails there.
"""

import importlib
import json
import pkgutil
from collections.abc import Iterator, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from kuhhandel_client import play
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.play.home.career import CareerPage
from kuhhandel_client.play.home.page import HomePage
from kuhhandel_client.play.home.past_games import PastGamesPage
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.web import messages
from kuhhandel_client.web.frames import WholeLogView
from kuhhandel_client.web.views import Button, LatestEntries

# A guest reaches one table, and nothing else of the host's.
_NOT_IN_A_BROWSER = (HomePage, PastGamesPage, CareerPage)
_SENT_AS = {Choice: Button, LogView: LatestEntries}
_SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def page_views() -> list[type]:
    """The view of every page that a guest can open."""
    for module in pkgutil.walk_packages(play.__path__, f"{play.__name__}."):
        importlib.import_module(module.name)
    pages = (each for each in _subclasses(Page) if not issubclass(each, _NOT_IN_A_BROWSER))
    views = {get_type_hints(page.view)["return"] for page in pages if hasattr(page, "view")}
    return sorted({*views, WholeLogView}, key=lambda view: view.__name__)


def sent_as(kind: Any) -> Any:
    return _SENT_AS.get(kind, kind)


def _subclasses(kind: type) -> Iterator[type]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)


class Declarations:
    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}

    def name_of(self, kind: Any) -> str:
        kind = sent_as(kind)
        origin, parts = get_origin(kind), get_args(kind)
        if kind in _SIMPLE or kind is Any:
            return _SIMPLE.get(kind, "unknown")
        if origin in (Union, UnionType):
            return " | ".join(map(self.name_of, parts))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(self.name_of, parts))}]"
        if origin and issubclass(origin, Mapping):
            return f"Record<string, {self.name_of(parts[1])}>"
        if origin:
            return f"({self.name_of(parts[0])})[]"
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(each.value) for each in kind)
        self._declare(kind)
        return kind.__name__

    def _declare(self, kind: Any) -> None:
        if kind.__name__ not in self.by_name:
            self.by_name[kind.__name__] = ""
            fields = {name: self.name_of(each) for name, each in get_type_hints(kind).items()}
            if issubclass(kind, Struct) and kind.__struct_config__.tag:
                fields["type"] = json.dumps(kind.__struct_config__.tag)
            self.by_name[kind.__name__] = "".join(f"  {k}: {v};\n" for k, v in fields.items())


def main() -> None:
    declarations = Declarations()
    for kind in (*page_views(), messages.Arrival, messages.FromPage):
        declarations.name_of(kind)
    print(f"type ToPage = {declarations.name_of(messages.ToPage)};\ntype Line = Span[];")
    for name, fields in declarations.by_name.items():
        print(f"type {name} = {{\n{fields}}};")


if __name__ == "__main__":
    main()
