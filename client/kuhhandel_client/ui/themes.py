"""Our colours: a barn by lamplight, and the same barn at noon."""

from dataclasses import replace

from textual.theme import Theme

# Dark ink on pastels reads the same in both themes.
_MONEY = {
    "money-ink": "#1c1c1c",
    "money-0": "#d0d0d0",
    "money-10": "#afd787",
    "money-50": "#87d7ff",
    "money-100": "#ffaf87",
    "money-200": "#d7afff",
    "money-500": "#ffd75f",
}


def _variables(seats: str, **others: str) -> dict[str, str]:
    colours = {f"seat-{seat}": colour for seat, colour in enumerate(seats.split())}
    return _MONEY | colours | {name.replace("_", "-"): value for name, value in others.items()}


DARK = Theme(
    name="dark",
    dark=True,
    primary="#ffb347",
    secondary="#d78757",
    accent="#ffd75f",
    foreground="#f5e9d6",
    background="#211a16",
    surface="#2d241e",
    panel="#4a3a2e",
    success="#9bd770",
    warning="#ffd75f",
    error="#ff8070",
    variables=_variables(
        "#ff8700 #5fd7ff #ff87af #5fd75f #af87ff #ffff5f",
        quiet="#b5a48e",
        frame="#7d6550",
        on_primary="#211a16",
        band="#362a22",
    ),
)
LIGHT = Theme(
    name="light",
    dark=False,
    primary="#a84a00",
    secondary="#875f00",
    accent="#8a5a00",
    foreground="#3a2a1c",
    background="#fdf6e6",
    surface="#f7ecd4",
    panel="#e9d5ae",
    success="#2f6f1a",
    warning="#8a5a00",
    error="#b81e1e",
    variables=_variables(
        "#a84a00 #005fd7 #c0005f #207400 #8700d7 #005f5f",
        quiet="#75624c",
        frame="#b99c6e",
        on_primary="#fffaf0",
        band="#f3e6c9",
    ),
)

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
