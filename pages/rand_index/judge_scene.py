"""A block view of the pair matrix, the four counts, and how they moved during a run."""

from itertools import pairwise

import numpy as np

from engine.clustering import PairCounts
from engine.kernel import Array
from pages.rand_index import measures
from pages.rand_index.labellings import Labelling
from pages.rand_index.measures import KIND_COLOURS, KIND_MEANINGS
from ui import figures, markup, theme
from ui.escape import for_html
from ui.scene import Scene
from ui.spacing import shortened

BLOCKS, BLOCKS_IN_PLAY = 360, 120
LEFT, TABLE_SIZE = 0.56, 12


def judge_scene(labels: Labelling, show: str) -> Scene:
    steps, n = list(labels.steps.values()), labels.counts.n_items
    side = min(n, BLOCKS if len(steps) == 1 else BLOCKS_IN_PLAY)
    about = f"<b>All {labels.counts.n_pairs:,} pairs</b> of {n:,} items"
    about += f", drawn for {side} evenly spaced" * (side < n)
    figure = figures.figure(
        margin={"l": 26, "r": 8, "t": 24, "b": 38}, annotations=[figures.caption(about, 0, 1)]
    )
    square = {"showticklabels": False, "showgrid": False, "ticks": "", "constrain": "domain"}
    figures.place_axes(
        figure,
        1,
        figures.axis(
            "items, by cluster (framed) and then class", (-0.5, side - 0.5), (0, 0.46), **square
        ),
        figures.axis("the same items", (side - 0.5, -0.5), scaleanchor="x", **square),
    )
    scene = Scene(figure, "The pair matrix in blocks, and the four counts", step_ms=150)
    scene.labels = list(labels.steps)
    # TN is most of the square, so it is pale unless it is what is being looked at.
    lit = [kind == show or (show == "all" and kind != "tn") for kind in KIND_COLOURS]
    matrices = [counts.block_matrix(side).astype(np.uint8) for counts in steps]
    outlines = [_cluster_outlines(matrix) for matrix in matrices]
    for matrix in matrices:
        np.fill_diagonal(matrix, 4)  # an item makes no pair with itself
    pale = [theme.pale(colour) for colour in KIND_COLOURS.values()]
    colours = [*np.where(lit, list(KIND_COLOURS.values()), pale).tolist(), theme.PAPER]
    scale = figures.indexed_colours(colours)["colorscale"]
    heatmap = {"type": "heatmap", "colorscale": scale, "zmin": 0, "zmax": 4, "showscale": False}
    scene.add(heatmap | {"hoverinfo": "skip"}, z=[matrix.ravel() for matrix in matrices])
    scene.add_moving(figures.line(theme.INK, 2), outlines)
    _add_counts(scene, steps)
    if len(steps) > 1:
        _add_history(scene, steps)

    scene.below = [_contingency_table(labels.counts)]
    left_out = f"{labels.left_out:,} items are left out, as they have no class or no words."
    for counts in steps:
        details = measures.rand_formula(counts) + measures.other_measures(counts)
        if show in labels.confused and counts is steps[-1]:
            details = _confused_pairs(labels, show)
        scene.panel.append(
            measures.kind_table(measures.kind_buttons(counts, show))
            + details
            + markup.note("Click FP or FN to read texts that were confused.")
            * bool(labels.confused and show not in labels.confused)
            + markup.note(left_out) * bool(labels.left_out)
        )
    return scene


def _cluster_outlines(kinds: Array) -> Array:
    """A frame round each cluster's block, so that FP inside it and FN outside differ by more than hue."""
    apart = kinds.diagonal(1) >= 2
    edges = np.flatnonzero(np.r_[True, apart, True]) - 0.5
    frames = (figures.rectangle(span, span) for span in pairwise(edges))
    return np.vstack([part for frame in frames for part in (frame, (np.nan, np.nan))])


def _add_counts(scene: Scene, steps: list[PairCounts]) -> None:
    values = np.array([[getattr(counts, kind) for kind in KIND_COLOURS] for counts in steps], float)
    figures.place_axes(
        scene.figure,
        2,
        figures.axis("pairs", (0, max(values.max(), 1) * 1.02), (LEFT - 0.04, 1), nticks=5),
        figures.bare_axis((3.4, -0.75), (0.5 if len(steps) > 1 else 0.3, 1)),
    )
    kinds, rows = list(KIND_COLOURS), np.arange(4)
    colours = list(KIND_COLOURS.values())
    bars = figures.bars(colours, y=rows, orientation="h", width=0.42, **figures.on(2))
    scene.add(bars, x=list(values))
    names = figures.words(
        colours, x=np.zeros(4), y=rows - 0.45, textposition="middle right", **figures.on(2)
    )
    names |= {"customdata": kinds, "meta": {"sets": "show", "reach": 60}}

    text = [
        [f"<b>{kind.upper()} {getattr(counts, kind):,}</b> {KIND_MEANINGS[kind]}" for kind in kinds]
        for counts in steps
    ]
    scene.add(names, text=text)


def _add_history(scene: Scene, steps: list[PairCounts]) -> None:
    x = np.arange(len(steps))
    plain, adjusted = np.array([(c.rand_index, c.adjusted_rand_index) for c in steps]).T
    figures.place_axes(
        scene.figure,
        3,
        figures.axis("step", (0, x[-1]), (LEFT, 1)),
        figures.axis("index", (min(adjusted.min(), 0) - 0.05, 1.05), (0, 0.36), dtick=0.5),
    )
    scene.reveal(figures.line(theme.MUTED, 2.5, "dot", x=x, y=plain, **figures.on(3)), x + 1)
    scene.reveal(figures.line(theme.INK, 2.5, x=x, y=adjusted, **figures.on(3)), x + 1)
    scene.figure["layout"]["annotations"] += [
        figures.key("┅ RI", 0.92, 0.41, theme.MUTED),
        figures.key("━ ARI", 1, 0.41, theme.INK),
    ]


def _contingency_table(counts: PairCounts) -> str:
    """The finished clusters against the classes: the largest of each."""
    classes, clusters = (
        np.argsort(-sizes, kind="stable")[:TABLE_SIZE]
        for sizes in (counts.class_sizes, counts.cluster_sizes)
    )
    shown = np.isin(counts.cells[:, 0], classes) & np.isin(counts.cells[:, 1], clusters)
    cells = {(c, k): n for c, k, n in counts.cells[shown].tolist()}

    def name(label: object) -> str:
        return for_html(shortened(str(label), 14))

    rows = [
        [
            f"cluster {name(counts.cluster_names[k])}",
            *(f"{cells[c, k]:,}" if (c, k) in cells else "·" for c in classes),
            f"<b>{counts.cluster_sizes[k]:,}</b>",
        ]
        for k in clusters
    ]
    rows.append(
        ["all", *(f"<b>{counts.class_sizes[c]:,}</b>" for c in classes), f"{counts.n_items:,}"]
    )
    cut = f"Only the {TABLE_SIZE} largest classes and clusters are listed." * (not shown.all())
    return markup.table(
        rows, ["", *(name(counts.class_names[c]) for c in classes), "all"]
    ) + markup.note(cut)


def _confused_pairs(labels: Labelling, kind: str) -> str:
    pairs = [
        "".join(
            markup.text(f"<b>{for_html(name)}, cluster {cluster}:</b> {for_html(text)}")
            for name, cluster, text in pair
        )
        for pair in labels.confused[kind]
    ]
    heading = markup.coloured(f"Random pairs: {KIND_MEANINGS[kind]}", KIND_COLOURS[kind])
    listed = "".join(map(markup.entry, pairs))
    return markup.text(heading) + (listed or markup.text("There are none."))
