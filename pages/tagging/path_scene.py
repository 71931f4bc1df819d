"""Three paths through one lattice, and how far each is from the best after every word."""

from typing import NamedTuple

import numpy as np

from engine.kernel import Array
from engine.tagging import Lattice
from pages.tagging import grid
from pages.tagging.runs import written_path
from ui import figures, markup, theme
from ui.escape import for_html
from ui.markup import fixed
from ui.scene import Scene

HEADER, CHART = 100, 120  # pixels above and under the cells
N_BEST = 5


class Path(NamedTuple):
    name: str
    colour: str
    dash: str
    tags: list[str]
    scores: Array  # of each step


def rival_of(lattice: Lattice) -> list[str]:
    """The best path that is neither Viterbi's nor the greedy one."""
    others = lattice.best_paths(3)
    return next((path for path in others[1:] if path != lattice.greedy_path), others[-1])


def path_scene(model: str, lattice: Lattice, chosen: list[str], n_rows: int) -> Scene:
    paths = [
        Path(name, colour, dash, tags, lattice.path_scores(tags))
        for name, colour, dash, tags in (
            ("Viterbi", theme.BLUE, "solid", lattice.best_path),
            ("Greedy", theme.INK, "dot", lattice.greedy_path),
            ("Yours", theme.HOT, "dash", chosen),
        )
    ]
    length = len(lattice.words)
    used = {lattice.tags.index(t) for path in paths for t in path.tags}
    rows = grid.likeliest_tags([lattice], n_rows, used)
    height = max(figures.HEIGHT, HEADER + CHART + 24 * len(rows))
    row_height = (height - HEADER - CHART) / len(rows)
    y = np.zeros(len(lattice.tags))
    y[rows] = HEADER + (np.arange(len(rows)) + 0.5) * row_height

    scene = grid.grid_scene(lattice.words, height, "Three paths through the lattice")
    grid.add_words(scene, lattice.words, HEADER - 16)
    grid.label_tags(scene, lattice.tags, rows, y)
    for row, path in enumerate(paths):
        differing = grid.disputed([path.tags, lattice.best_path])
        grid.add_path_row(
            scene, f"<b>{path.name}</b>", path.tags, 12 + 21 * row, path.colour, differing
        )
    _add_cells(scene, lattice, paths, rows, y, min(0.74 * row_height, 36))
    _add_gaps(scene, paths, height - CHART + 24, height - 20)

    listed = _best_paths(lattice, chosen)
    for t, word in enumerate(lattice.words):
        scene.panel.append(_panel(model, lattice, paths, t) + listed)
        scene.labels.append(f"After “{word}”")
        scene.in_sight.append((t + 0.5) / length)
    return scene


def _add_cells(
    scene: Scene, lattice: Lattice, paths: list[Path], rows: list[int], y: Array, size: float
) -> None:
    length, chosen = len(lattice.words), paths[-1].tags
    t, tag = np.arange(length).repeat(len(rows)), np.tile(rows, length)
    scene.add(figures.line(theme.FAINT, 1, **grid.boxes(t, y[tag], size)))
    for path, shift in zip(paths, (0, -3, 3), strict=True):
        own = y[[*map(lattice.tags.index, path.tags)]]
        # The other two are drawn only where they leave the best path.
        apart = np.array(grid.disputed([path.tags, paths[0].tags])) | (path is paths[0])
        at, into = np.flatnonzero(apart), 1 + np.flatnonzero(apart[1:] | apart[:-1])
        links = grid.steps_into(into, own[into - 1] + shift, own[into] + shift)
        outline = grid.boxes(at, own[at], size, max(shift, 0))
        for points, places, each in ((links, into, 3), (outline, at, 7)):
            counts = each * np.searchsorted(places, np.arange(length), side="right")
            scene.reveal(
                figures.line(path.colour, 2.5 if shift else 3.5, path.dash, **points), counts
            )
    cells = list(zip(t.tolist(), tag.tolist(), strict=True))
    taken = {(i, lattice.tags.index(name)) for path in paths for i, name in enumerate(path.tags)}
    marks = figures.words(
        [theme.INK if cell in taken else theme.MUTED for cell in cells],
        13,
        x=t,
        y=y[tag],
        text=[fixed(lattice.emissions[cell], 1) for cell in cells],
        customdata=[
            written_path([*chosen[:i], lattice.tags[j], *chosen[i + 1 :]]) for i, j in cells
        ],
        meta={"sets": "path", "reach": 45},
    )

    scene.add(marks)


def _add_gaps(scene: Scene, paths: list[Path], top: float, bottom: float) -> None:
    gaps = np.array([(path.scores - paths[0].scores).cumsum() for path in paths])
    x, counts = np.arange(gaps.shape[1]), np.arange(1, gaps.shape[1] + 1)
    y = top + (bottom - top) * (gaps.max() - gaps) / (np.ptp(gaps) or 1)
    grid.label_row(
        scene, "Lead over<br>Viterbi<br>so far", (top + bottom) / 2, theme.MUTED, "left:0"
    )
    for path, own, heights, side in zip(paths, gaps, y, ("", "top", "bottom"), strict=True):
        trace = figures.line(path.colour, 2.5, path.dash, x=x, y=heights, cliponaxis=False)
        if side:
            changed = np.abs(np.diff(own, prepend=0)) > 0.05
            changed &= (side == "top") | (np.abs(own - gaps[1]) > 1e-9)
            text = [
                f"{'+' * (g > 0)}{fixed(g)}" * c
                for g, c in zip(own.tolist(), changed.tolist(), strict=True)
            ]
            font = {"color": path.colour, "size": 14}
            trace |= {"mode": "lines+markers+text", "text": text, "textfont": font}
            trace["textposition"] = f"{side} center"
        scene.reveal(trace, counts)


def _panel(model: str, lattice: Lattice, paths: list[Path], t: int) -> str:
    rows = [
        [
            markup.coloured(p.name, p.colour),
            for_html(p.tags[t]),
            fixed(p.scores[t]),
            fixed(p.scores[: t + 1].sum()),
        ]
        for p in paths
    ]
    step = markup.symbol(
        "step", "The move from the path's previous tag, plus the cell's word score."
    )
    return (
        markup.title(f"{model}: at “{for_html(lattice.words[t])}”")
        + markup.table(rows, ["", "tag", step, "so far"])
        + "".join(_verdict(lattice, path, paths[0]) for path in paths[:0:-1])
    )


def _verdict(lattice: Lattice, path: Path, best: Path) -> str:
    name = "Your path" if path.name == "Yours" else path.name
    losses = best.scores - path.scores
    if path.tags == best.tags:
        return markup.text(f"{name} is the best path.")
    if losses.sum() < 1e-9:
        return markup.text(f"{name} ties with the best path.")
    t = int(losses.argmax())
    step = " → ".join(map(for_html, ["start", *path.tags][t : t + 2]))
    ratio = markup.exponential(losses.sum(), 2)
    return markup.text(
        f"{name} loses most at <b>“{for_html(lattice.words[t])}”</b>, on {step}. Viterbi's path is "
        f"{markup.coloured(f'{ratio}×', path.colour)} as likely."
    )


def _best_paths(lattice: Lattice, chosen: list[str]) -> str:
    rows, best = [], lattice.best_path
    for path in lattice.best_paths(N_BEST):
        changes = [
            f"{for_html(word)}/{for_html(tag)}"
            for word, tag, usual in zip(lattice.words, path, best, strict=True)
            if tag != usual
        ]
        share = np.exp(lattice.path_scores(path).sum() - lattice.log_z)
        button = markup.choice(
            " ".join(changes) or "Viterbi's", path == chosen, path=written_path(path)
        )
        rows.append([button, markup.percent(share)])
    table = markup.table(rows, ["The best paths, by what they change", "P"])
    return markup.tight(table) + markup.note("A cell shows its word's score, as a log.")
