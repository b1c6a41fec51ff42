"""What the game imports is declared and bounded, and Textual's private parts are known."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PACKAGES = (ROOT / "kuhhandel", ROOT / "server/kuhhandel_server", ROOT / "client/kuhhandel_client")
RECIPE = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
BOUNDS = dict(re.match(r"([\w-]+)(.*)", r).groups() for r in RECIPE["project"]["dependencies"])


def imported():
    for file in (file for package in PACKAGES for file in package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_library_that_the_game_imports_is_declared_with_both_bounds():
    ours = {each.name for each in PACKAGES}
    tops = {name.partition(".")[0] for name in imported()} - sys.stdlib_module_names - ours
    providers = packages_distributions()
    names = {top: {n.lower().replace("_", "-") for n in providers[top]} for top in tops}
    assert {top for top in tops if not names[top] & BOUNDS.keys()} == set()
    assert [b for b in BOUNDS.values() if not re.match(r"==|>=[\d.]+,<", b)] == []


def test_textual_is_pinned_while_we_import_private_parts_of_it():
    private = {name for name in imported() if name.startswith("textual._")}
    assert private == {"textual._styles_cache", "textual._xterm_parser"}
    assert BOUNDS["textual"].startswith("==")


@pytest.mark.parametrize(
    ("name", "last", "later"),
    [("cryptography", "48.0.1", "49.0.0"), ("zeroconf", "0.148.0", "0.154.0")],
)
def test_an_intel_mac_stops_at_the_last_version_that_has_a_wheel_for_it(name, last, later):
    def bounds(machine):
        mac = {"sys_platform": "darwin", "platform_machine": machine}
        needs = map(Requirement, RECIPE["project"]["dependencies"])
        (need,) = (each for each in needs if each.name == name and each.marker.evaluate(mac))
        return need.specifier

    assert list(bounds("x86_64").filter([last, later])) == [last]
    assert later in bounds("arm64")
