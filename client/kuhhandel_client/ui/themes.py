"""Our colours, as Textual's themes."""

from dataclasses import fields, replace
from typing import Any

from textual.theme import Theme

from kuhhandel_client import colours


def _theme(name: str, palette: dict[str, str]) -> Theme:
    known: dict[str, Any] = {f.name: palette[f.name] for f in fields(Theme) if f.name in palette}
    others = {key: colour for key, colour in palette.items() if key not in known}
    return Theme(name=name, dark=name == "dark", variables=others, **known)


DARK = _theme("dark", colours.DARK)
LIGHT = _theme("light", colours.LIGHT)

# Rounded to 256 colours our browns turn red and olive, so there they are chosen by eye.
_IN_256_COLOURS = {
    "dark": ("#ffffd7 #1c1c1c #262626 #444444", "#afaf87 #875f5f #303030"),
    "light": ("#262626 #ffffd7 #ffffff #ffd787", "#585858 #af875f #ffd7af"),
}


def in_256_colours(theme: Theme) -> Theme:
    grounds, variables = _IN_256_COLOURS[theme.name]
    foreground, background, surface, panel = grounds.split()
    chosen = dict(zip(("quiet", "frame", "band"), variables.split(), strict=True))
    return replace(
        theme,
        foreground=foreground,
        background=background,
        surface=surface,
        panel=panel,
        variables=theme.variables | chosen,
    )
