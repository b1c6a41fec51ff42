"""The colours of terminal and browser: a barn by lamplight, and the same barn at noon."""

from kuhhandel.rules.edition import MONEY_CARDS

# One to each money card, from the lowest. Dark ink on pastels reads the same in both themes.
_PASTELS = ("#d0d0d0", "#afd787", "#ffffd7", "#87d7ff", "#ffaf87", "#d7afff", "#ffd75f")
_MONEY = {
    "money-ink": "#1c1c1c",
    **{f"money-{card}": colour for card, colour in zip(MONEY_CARDS, _PASTELS, strict=True)},
}


def _seats(colours: str) -> dict[str, str]:
    return {f"seat-{seat}": colour for seat, colour in enumerate(colours.split())}


DARK = {
    "primary": "#ffb347",
    "secondary": "#d78757",
    "accent": "#ffd75f",
    "foreground": "#f5e9d6",
    "background": "#211a16",
    "surface": "#2d241e",
    "panel": "#4a3a2e",
    "success": "#9bd770",
    "warning": "#ffd75f",
    "error": "#ff8070",
    "quiet": "#b5a48e",
    "frame": "#7d6550",
    "on-primary": "#211a16",
    "band": "#362a22",
    **_seats("#ff8700 #5fd7ff #ff87af #5fd75f #af87ff #ffff5f"),
    **_MONEY,
}
LIGHT = {
    "primary": "#a84a00",
    "secondary": "#875f00",
    "accent": "#8a5a00",
    "foreground": "#3a2a1c",
    "background": "#fdf6e6",
    "surface": "#f7ecd4",
    "panel": "#e9d5ae",
    "success": "#2f6f1a",
    "warning": "#8a5a00",
    "error": "#b81e1e",
    "quiet": "#75624c",
    "frame": "#b99c6e",
    "on-primary": "#fffaf0",
    "band": "#f3e6c9",
    **_seats("#a84a00 #005fd7 #c0005f #207400 #8700d7 #005f5f"),
    **_MONEY,
}
