"""The palette. Python names a colour, and the browser picks its light or dark form."""

from functools import cache

from ui.places import ASSETS

# After Okabe and Ito, and Paul Tol, with lightness changed where deuteranopia would merge two of the
# first five with each other or with grey. Wherever more than four appear together, a number, a letter
# or a shape tells them apart as well.
_CATEGORIES = [
    ("#0072b2", "#4aa8ea"),
    ("#c98400", "#f2b134"),
    ("#008b62", "#45cf9c"),
    ("#c736b0", "#ecc3ff"),
    ("#3e269c", "#8f74b4"),
    ("#05a3dc", "#8fd3d6"),
    ("#83863a", "#d3d65c"),
    ("#841754", "#d9586f"),
    ("#7a5230", "#c7a07c"),
    ("#005632", "#86cf6c"),
    ("#d46a7e", "#ffc4c4"),
    ("#245769", "#628b98"),
]
_COLOURS = {
    "ink": ("#1b2230", "#e9edf3"),
    "muted": ("#667085", "#98a2b3"),
    "faint": ("#c9cfd9", "#465061"),
    "grid": ("#e8ebf0", "#262e3b"),
    "panel": ("#f5f7fa", "#181e28"),
    "paper": ("#ffffff", "#11151c"),
    "hot": ("#c23c04", "#f57a42"),
} | {f"c{index}": forms for index, forms in enumerate(_CATEGORIES)}

INK, MUTED, FAINT, GRID, PANEL, PAPER, HOT, *CATEGORIES = (f"var(--{name})" for name in _COLOURS)
BLUE, AMBER, GREEN, PINK, VIOLET = CATEGORIES[:5]


def category(index: int) -> str:
    return CATEGORIES[index % len(CATEGORIES)]


def pale(colour: str) -> str:
    """The colour at a sixth of its opacity."""
    return colour.replace("var(--", "var(--pale-")


@cache
def stylesheet() -> str:
    colours = "".join(
        f"--{name}:light-dark({light},{dark});--pale-{name}:light-dark({light}29,{dark}29);"
        for name, (light, dark) in _COLOURS.items()
    )
    rules = (ASSETS / "style.css").read_text(encoding="utf-8")
    return f"<style>:root{{{colours}}}{rules}</style>"
