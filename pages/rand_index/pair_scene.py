"""Items in their clusters, the matrix of all pairs, and the sums that count them."""

import numpy as np

from engine.clustering import PairCounts, pair_counts
from engine.clustering.pairs import pair_kinds, pairs_within
from engine.kernel import Array
from pages.rand_index import measures
from pages.rand_index.measures import KIND_COLOURS, KIND_MEANINGS
from pages.rand_index.runs import CLASSES, KINDS, PairSettings
from ui import figures, markup, theme
from ui.markup import fixed
from ui.scene import Scene

CLASS_SYMBOLS = ["circle", "square", "diamond", "hexagon", "star-square"]
RADIUS = 96  # of a cluster; one unit is about a pixel on a projector
AREA = (500, 420)


class Lights:
    """The sets of pairs that can be lit. The first is shown unless a term is pointed at."""

    def __init__(self, first: Array) -> None:
        self.masks = [first]

    def term(self, html: object, mask: Array) -> str:
        self.masks.append(mask)
        return markup.lighting(str(html), len(self.masks) - 1)


def pair_scene(settings: PairSettings) -> Scene:
    classes = np.array(list(settings.classes))
    clusters = np.array(list(settings.clusters))
    counts = pair_counts(classes, clusters)
    order = np.lexsort((classes, clusters))  # the matrix lists items by cluster, then by class
    rows, columns = np.tril_indices(len(order), -1)
    first, second = order[rows], order[columns]
    kinds = pair_kinds(classes, clusters)[first, second]
    everything = settings.show == "all"
    lights = Lights(kinds >= 0 if everything else kinds == list(KINDS).index(settings.show))
    panel = _panel(
        settings, counts, lights, kinds, classes[first], clusters[first], classes[second]
    )

    below = f'<div class="measures">{measures.other_measures(counts)}</div>'
    n = len(order)
    meaning = "every pair" if everything else KIND_MEANINGS[settings.show]
    figure = figures.figure(
        margin={"l": 0, "r": 0, "t": 24, "b": 4},
        xaxis=figures.bare_axis((0, AREA[0]), (0, 0.54), constrain="domain"),
        yaxis=figures.bare_axis((0, AREA[1]), scaleanchor="x", constrain="domain"),
        xaxis2=figures.bare_axis(
            (-1.7, 1.05 * n - 0.4), (0.56, 1), anchor="y2", constrain="domain"
        ),
        yaxis2=figures.bare_axis(
            (n + 0.6, -1.5), anchor="x2", scaleanchor="x2", constrain="domain"
        ),
        annotations=[
            figures.caption("<b>Clusters.</b> Drag an item, or click it and then a cluster.", 0, 1),
            figures.caption(f"<b>All {counts.n_pairs} pairs.</b> Lit: {meaning}", 0.56, 1),
        ],
    )
    scene = Scene(
        figure, "Items in clusters, and the matrix of their pairs", panel=[panel], below=[below]
    )
    positions = _add_clusters(scene, settings, order, clusters)
    for kind, colour in enumerate(KIND_COLOURS.values()):
        chosen = [mask & (kinds == kind) for mask in lights.masks]
        x, y = (
            [
                figures.segments(positions[first[m], axis], positions[second[m], axis])
                for m in chosen
            ]
            for axis in (0, 1)
        )
        scene.add(figures.line(colour, 2, opacity=0.75), x=x, y=y)
    _add_items(scene, settings, positions)

    size = min(345 / (n + 2), 40)
    squares = {"symbol": "square", "size": size, "color": kinds.astype(np.uint8)}
    scene.add(
        figures.scatter(
            "markers",
            x=columns,
            y=rows,
            marker=squares | figures.indexed_colours(list(KIND_COLOURS.values())),
            hovertext=[
                f"Items {b + 1} and {a + 1}: {list(KINDS.values())[kind]}"
                for a, b, kind in zip(first, second, kinds, strict=True)
            ],
            customdata=[list(KINDS)[kind] for kind in kinds],
            meta={"sets": "show", "reach": size * 0.7},
            **figures.on(2),
        ),
        marker_opacity=[np.where(mask, 1, 0.17) for mask in lights.masks],
    )
    steps, letters = np.arange(n), classes[order].tolist()
    for x_at, y_at in ((np.full(n, -1.1), steps), (steps, np.full(n, n))):
        scene.add(figures.words(theme.INK, 13, x=x_at, y=y_at, text=letters, **figures.on(2)))
    for cluster in np.unique(clusters):
        low, high = np.flatnonzero(clusters[order] == cluster)[[0, -1]] + [-0.5, 0.5]
        corner = {"x": [low, low, high, low], "y": [low, high, high, low]}
        scene.add(figures.line(theme.MUTED, 1.5, **corner, **figures.on(2)))
        middle = {"x": [(low + high) / 2 + 0.2], "y": [(low + high) / 2 - 0.2]}
        name = {"text": [f"cluster {cluster}"], "textposition": "top right"}
        scene.add(figures.words(theme.MUTED, **middle, **name, **figures.on(2)))
    return scene


def _add_clusters(scene: Scene, settings: PairSettings, order: Array, clusters: Array) -> Array:
    """Draw the clusters, and return where each item lies."""
    k = settings.n_clusters
    radius = RADIUS * {1: 1.9, 2: 1.2, 3: 1.04, 4: 0.92, 5: 0.78, 6: 0.72}[k]
    turns = np.pi / 2 + np.pi / k - 2 * np.pi * np.arange(k) / k
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    extent = np.ptp(ring, axis=0)
    shares = np.where(extent > 0.01, (ring - ring.min(axis=0)) / np.maximum(extent, 0.01), 0.5)
    centres = radius + 4 + shares * (np.array(AREA) - 2 * radius - 8)
    circle = np.linspace(0, 2 * np.pi, 60)
    positions = np.empty((len(order), 2))
    for number, (x, y) in enumerate(centres, start=1):
        outline = {"x": x + radius * np.cos(circle), "y": y + radius * np.sin(circle)}
        scene.add(figures.line(theme.FAINT, 1.5, fill="toself", fillcolor=theme.PANEL, **outline))
        members = order[clusters[order] == str(number)]
        angles = np.pi / 2 - 2 * np.pi * (np.arange(len(members)) + 0.5) / max(len(members), 1)
        positions[members] = (x, y) + (radius - 25) * np.column_stack(
            [np.cos(angles), np.sin(angles)]
        )
    numbers = [str(number) for number in range(1, k + 1)]
    scene.add(
        figures.words(
            theme.FAINT,
            40,
            x=centres[:, 0],
            y=centres[:, 1],
            text=numbers,
            customdata=numbers,
            meta={"sets": "to", "reach": radius},
        )
    )
    return positions


def _add_items(scene: Scene, settings: PairSettings, positions: Array) -> None:
    chosen = np.arange(len(positions)) == settings.item - 1
    marker = {
        "symbol": [CLASS_SYMBOLS[CLASSES.index(letter)] for letter in settings.classes],
        "size": 29 if len(positions) < 22 else 22,
        "color": [theme.INK if picked else theme.PAPER for picked in chosen],
        "line": {"color": theme.INK, "width": 1.5},
    }
    scene.add(
        figures.scatter(
            "markers+text",
            x=positions[:, 0],
            y=positions[:, 1],
            marker=marker,
            text=[f"<b>{letter}</b>" for letter in settings.classes],
            textfont={"size": 16, "color": [theme.PAPER if c else theme.INK for c in chosen]},
            hovertext=[f"Item {number}" for number in range(1, len(positions) + 1)],
            customdata=list(range(1, len(positions) + 1)),
            meta={"sets": "item", "reach": 19, "drags": True},
        )
    )


def _panel(
    settings: PairSettings,
    counts: PairCounts,
    lights: Lights,
    kinds: Array,
    first_class: Array,
    first_cluster: Array,
    second_class: Array,
) -> str:
    together, alike = kinds < 2, first_class == second_class
    letters = sorted(set(settings.classes))
    digits = sorted(set(settings.clusters))
    items = list(zip(settings.classes, settings.clusters, strict=True))
    # The size and the pairs of each cell, cluster and class.
    cells = {
        (c, k): (items.count((c, k)), (kinds == 0) & (first_class == c) & (first_cluster == k))
        for k in digits
        for c in letters
    }
    clusters = {k: (settings.clusters.count(k), together & (first_cluster == k)) for k in digits}
    classes = {c: (settings.classes.count(c), alike & (first_class == c)) for c in letters}
    table = [
        [
            f"cluster {k}",
            *(lights.term(*cells[c, k]) for c in letters),
            f"<b>{lights.term(*clusters[k])}</b>",
        ]
        for k in digits
    ]
    table.append(["all", *(f"<b>{lights.term(*classes[c])}</b>" for c in letters), str(len(items))])

    def summed(groups: list[tuple[int, Array]]) -> str:
        terms = [lights.term(markup.choose_two(size), mask) for size, mask in groups if size > 1]
        return (
            "+".join(terms or ["0"])
            + f" = <b>{pairs_within(np.array([size for size, _ in groups]))}</b>"
        )

    buttons = {
        kind: lights.term(button, kinds == index)
        for index, (kind, button) in enumerate(measures.kind_buttons(counts, settings.show).items())
    }
    tp, fp, fn = map(measures.kind_symbol, ("tp", "fp", "fn"))
    return (
        measures.rand_formula(counts)
        + measures.kind_table(buttons)
        + markup.table(table, ["", *letters, "all"])
        + markup.formula(
            f"<small>{tp} = {summed(list(cells.values()))}</small>",
            f"<small>{tp} + {fp} = {summed(list(clusters.values()))}</small>",
            f"<small>{tp} + {fn} = {summed(list(classes.values()))}</small>",
        )
        + markup.text(
            f"ARI <b>{fixed(counts.adjusted_rand_index)}</b> · F <b>{fixed(counts.f_measure)}</b> · "
            f"purity <b>{fixed(counts.purity)}</b> · NMI <b>{fixed(counts.nmi)}</b>"
        )
        + markup.note("Point at any count to light up its pairs. The other formulas are below.")
    )
