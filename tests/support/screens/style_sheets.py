"""Textual parses every style sheet afresh for each app, and the tests start several hundred."""

from textual.css.stylesheet import Stylesheet

_parse, _parsed = Stylesheet._parse_rules, {}


def _parse_once(sheet, css, **how):
    key = css, *how.values(), *sheet._variables.items()
    if key not in _parsed:
        _parsed[key] = _parse(sheet, css, **how)
    return _parsed[key]


def share_between_apps():
    Stylesheet._parse_rules = _parse_once
