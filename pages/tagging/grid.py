"""What every picture of a lattice has: a column for each word, and a row for each likely tag."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.kernel import Array
from engine.tagging import Lattice
from ui import figures, theme
from ui.escape import for_html, for_plot
from ui.scene import Scene
from ui.spacing import shortened, text_width

MARGIN = 104
CELL_WIDTH = 0.56  # of a column


def grid_scene(words: Sequence[str], height: int, description: str, column: float = 96) -> Scene:
    """x counts words, and y is in pixels from the top."""
    layout = figures.figure(
        height,
        margin={"l": MARGIN, "r": 4, "t": 0, "b": 0},
        xaxis=figures.bare_axis((-0.45, len(words) - 0.55)),
        yaxis=figures.bare_axis((height, 0)),
        barmode="overlay",
    )
    column = max(column, *(text_width(shortened(word, 12), 17) + 10 for word in words))
    return Scene(layout, description, step_ms=700, min_width=int(column * len(words)) + MARGIN)


def likeliest_tags(lattices: Sequence[Lattice], count: int, also: Iterable[int] = ()) -> list[int]:
    """The tags of the best paths, and then those with the highest marginal at any word."""
    needed = {int(tag) for lattice in lattices for tag in lattice.path} | set(also)
    peak = np.max([lattice.marginals.max(axis=0) for lattice in lattices], axis=0)
    others = [int(tag) for tag in np.argsort(-peak, kind="stable") if tag not in needed]
    return sorted([*needed, *others[: max(count - len(needed), 0)]])


def label_row(scene: Scene, html: str, y: float, colour: str, style: str = "left:24px") -> None:
    scene.gutter += f'<span style="top:{y:.0f}px;color:{colour};{style}">{html}</span>'


def label_tags(scene: Scene, tags: Sequence[str], rows: Sequence[int], y: Array) -> None:
    for tag in rows:
        label_row(scene, for_html(shortened(tags[tag], 10)), y[tag], theme.INK)


def add_words(scene: Scene, words: Sequence[str], y: float) -> None:
    text = [f"<b>{for_plot(shortened(word, 12))}</b>" for word in words]
    x = np.arange(len(words))
    scene.add(figures.words(theme.INK, 18, x=x, y=np.full(len(x), y), text=text))


def add_path_row(
    scene: Scene, name: str, path: Sequence[str], y: float, colour: str, marked: Sequence[bool]
) -> None:
    """A path as a line of tags. The `marked` ones are flagged as differing."""
    label_row(scene, name, y, colour, "left:0")
    tags = [for_plot(shortened(tag, 10)) for tag in path]
    text = [f"<b>{tag} ≠</b>" if flag else tag for tag, flag in zip(tags, marked, strict=False)]
    colours = [theme.HOT if flag else colour for flag in marked]
    scene.add(figures.words(colours, x=np.arange(len(path)), y=np.full(len(path), y), text=text))


def disputed(paths: Iterable[Sequence[str]]) -> list[bool]:
    return [len(set(tags)) > 1 for tags in zip(*paths, strict=False)]


def boxes(across: Array, down: Array, size: float, grow: float = 0) -> dict[str, Array]:
    """The outlines of cells, as one line of seven points for each."""
    # The first side is drawn again to close the corner, and a gap ends the line.
    corners = np.vstack([figures.CORNERS, figures.CORNERS[1], (np.nan, np.nan)])
    return {
        "x": (across[:, None] + corners[:, 0] * (CELL_WIDTH / 2 + grow / 150)).ravel(),
        "y": (down[:, None] + corners[:, 1] * (size / 2 + grow)).ravel(),
    }


def steps_into(t: Array, from_y: Array, to_y: Array) -> dict[str, Array]:
    """Lines from the cells of word t - 1 to those of word t, of three points each."""
    return {
        "x": figures.segments(t - 1 + CELL_WIDTH / 2, t - CELL_WIDTH / 2),
        "y": figures.segments(from_y, to_y),
    }
