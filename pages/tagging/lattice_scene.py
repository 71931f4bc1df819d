"""The lattice fills cell by cell or column by column; Viterbi then traces its best path back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.kernel import Array
from engine.tagging.base import Tagger
from pages.tagging import grid
from pages.tagging.cell_panel import cell_panel, trace_back_panel
from pages.tagging.model_cards import model_cards
from pages.tagging.reading import Reading
from pages.tagging.runs import MODELS, QUANTITIES, LatticeSettings
from ui import figures, theme
from ui.scene import Scene

LEAST_SHARE = 0.15  # of a sum, for a line to be drawn


class Step(NamedTuple):
    filled: int  # cells
    traced: int  # words of the best path
    t: int
    tag: int | None  # None leaves the choice of a cell in this column to the picture


def lattice_scene(
    models: Mapping[str, Tagger],
    words: Sequence[str],
    settings: LatticeSettings,
    wanted: str = "all",
    height: int = figures.HEIGHT,
) -> Scene:
    readings = {name: Reading(name, model, words, settings) for name, model in models.items()}
    shown = [each for name, each in readings.items() if wanted in (name, "all")]
    stacked, lattice = len(shown) > 1, shown[0].lattice
    rows = grid.likeliest_tags([each.lattice for each in shown], settings.rows // (1 + stacked))
    folded, header = len(lattice.tags) - len(rows), 41 + 21 * len(models)
    band_rows = len(rows) + bool(folded) * 0.7 + stacked * 0.15
    height = max(height, int(header + 19 * band_rows * len(shown)))
    row_height = (height - header - 4) / (band_rows * len(shown))

    description = f"A lattice of {QUANTITIES[settings.quantity]}"
    scene = grid.grid_scene(words, height, description, 96 if settings.logs else 112)
    grid.add_words(scene, words, header - 18)
    differing = grid.disputed(each.lattice.best_path for each in readings.values())
    for row, (name, each) in enumerate(readings.items()):
        path, label = each.lattice.best_path, f"<b>{name}</b> path"
        grid.add_path_row(scene, label, path, 12 + 21 * row, MODELS[name], differing)

    steps = _steps(len(words), rows, settings)
    focus = [_focus(number, steps, shown, rows, settings) for number in range(len(steps))]
    for band, reading in enumerate(shown):
        top = header + band * band_rows * row_height
        y = np.full(len(lattice.tags), top + (len(rows) + 0.3) * row_height)
        y[rows] = top + (np.arange(len(rows)) + 0.5) * row_height
        grid.label_tags(scene, lattice.tags, rows, y)
        if folded:
            grid.label_row(scene, f"{folded} more", y.max(), theme.MUTED)
            dots = {"x": np.arange(len(words)), "y": [y.max()] * len(words)}
            scene.add(figures.scatter("markers", marker={"color": theme.FAINT, "size": 7}, **dots))
        if stacked:
            style, colour = "left:-0.5em;width:3em;rotate:-90deg", MODELS[reading.name]
            grid.label_row(scene, f"<b>{reading.name}</b>", y[rows].mean(), colour, style)
        cells = [(t, tag) if owner is reading else () for owner, t, tag in focus]
        _add_lattice(scene, reading, rows, y, min(row_height * 0.84, 48), steps, cells)

    cards = {t: model_cards(list(readings.values()), t) for t in {t for _, t, _ in focus}}
    for number, (step, (reading, t, tag)) in enumerate(zip(steps, focus, strict=True)):
        tracing = 0 < step.traced < len(words) and (t, tag) == (step.t, reading.lattice.path[t])
        tracing = tracing and not (settings.cell and number == settings.at)
        scene.panel.append((trace_back_panel if tracing else cell_panel)(reading, t, tag))
        scene.below.append(cards[t])
        scene.in_sight.append((t + 0.5) / len(words))
        cell = "" if step.tag is None else f" as {lattice.tags[step.tag]}"
        scene.labels.append(f"{'Trace back' if step.traced else 'Fill'}: {words[step.t]}{cell}")
    scene.labels[-1] = "The best path" if settings.quantity == "viterbi" else "Every cell is filled"
    return scene


def _columns(length: int, quantity: str) -> Array:
    """The words in the order in which their columns fill."""
    return np.arange(length)[:: -1 if quantity == "backward" else 1]


def _steps(length: int, rows: list[int], settings: LatticeSettings) -> list[Step]:
    columns = _columns(length, settings.quantity).tolist()
    if settings.by == "cell":
        cells = [(t, tag) for t in columns for tag in rows]
        steps = [Step(done, 0, t, tag) for done, (t, tag) in enumerate(cells, 1)]
    else:
        steps = [Step(done * len(rows), 0, t, None) for done, t in enumerate(columns, 1)]
    if settings.quantity == "viterbi":
        steps += [Step(steps[-1].filled, n, length - n, None) for n in range(1, length + 1)]
    return steps


def _focus(
    number: int, steps: list[Step], shown: list[Reading], rows: list[int], settings: LatticeSettings
) -> tuple[Reading, int, int]:
    """The cell that the panel explains at a step."""
    step, (name, *place) = steps[number], settings.cell.split(".")
    reading = next((each for each in shown if each.name == name), shown[0])
    lattice = reading.lattice
    if reading.name == name and int(place[0]) < len(lattice.words) and int(place[1]) in rows:
        t, tag = map(int, place)
        if number == settings.at or (t, None, 0) == (step.t, step.tag, step.traced):
            return reading, t, tag
    if step.tag is not None:
        return reading, step.t, step.tag
    t = step.t
    if (
        number == len(steps) - 1 > 0
        and settings.quantity in ("viterbi", "marginals")
        and len(lattice.words) > 1
    ):
        t = 1 + int(lattice.marginals[1:].max(axis=1).argmin())  # the most doubtful word
    return (
        reading,
        t,
        int(lattice.path[t]) if step.traced else rows[reading.table[t, rows].argmax()],
    )


def _add_lattice(
    scene: Scene,
    reading: Reading,
    rows: list[int],
    y: Array,
    size: float,
    steps: list[Step],
    focus: Sequence[tuple[int, ...]],
) -> None:
    lattice, length = reading.lattice, len(reading.lattice.words)
    t = _columns(length, reading.quantity).repeat(len(rows))
    tag = np.tile(rows, length)
    filled, traced = np.array([step[:2] for step in steps]).T
    _add_links(scene, reading, t, tag, y, filled)
    path_t, path_y = np.arange(length)[::-1], y[lattice.path][::-1]
    links = grid.steps_into(path_t[:-1], path_y[1:], path_y[:-1])
    scene.reveal(figures.line(theme.BLUE, 5, **links), 3 * np.maximum(traced - 1, 0))

    scores = reading.table[t, tag]
    behind = reading.table.max(axis=1)[t] - scores
    opacity = 0.55 * np.exp(-behind / (1 if reading.quantity == "marginals" else 3))
    scene.reveal(figures.tiles(theme.AMBER, opacity, t, y[tag], (grid.CELL_WIDTH, size)), filled)
    scene.add(figures.line(theme.FAINT, 1, **grid.boxes(t, y[tag], size)))
    scene.reveal(figures.line(theme.BLUE, 3.5, **grid.boxes(path_t, path_y, size)), 7 * traced)
    roomy = length <= 4 and size > 40
    numbers = figures.words(
        theme.INK,
        20 if roomy else 15 if size > 30 else 13,
        x=t,
        y=y[tag],
        text=[reading.written(score, brief=not roomy) for score in scores],
        customdata=[f"{reading.name}.{i}.{j}" for i, j in zip(t, tag, strict=True)],
        meta={"sets": "cell", "reach": 90 if roomy else 45},
    )
    scene.reveal(numbers, filled)
    rings = [grid.boxes(np.array(cell[:1], float), y[list(cell[1:])], size, 4) for cell in focus]
    scene.add(figures.line(theme.INK, 2), x=[r["x"] for r in rings], y=[r["y"] for r in rings])


def _add_links(
    scene: Scene, reading: Reading, t: Array, tag: Array, y: Array, filled: Array
) -> None:
    """Viterbi's back-pointers, or the terms that make up much of each sum."""
    found = [np.empty((0, 3))]
    for word, own in zip(t.tolist(), tag.tolist(), strict=True):
        others = reading.sources(word, own, LEAST_SHARE)
        ends = [np.full(len(others), y[own]), y[others]]
        ahead = reading.quantity == "backward"
        found.append(
            np.column_stack([np.full(len(others), word + ahead), *ends[:: 1 if ahead else -1]])
        )
    counts = np.cumsum([len(each) for each in found])
    lines = figures.line(theme.MUTED, 1.2, opacity=0.6, **grid.steps_into(*np.vstack(found).T))
    scene.reveal(lines, 3 * counts[filled])
