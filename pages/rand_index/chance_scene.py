"""Histograms of the Rand index and the adjusted one over random shuffles."""

import numpy as np

from engine.clustering import PairCounts
from engine.kernel import Array
from ui import figures, markup, theme
from ui.markup import fixed, fraction, symbol
from ui.scene import Scene

BIN = 0.0125
CHANCE, OBSERVED = theme.GREEN, theme.VIOLET


def chance_scene(counts: PairCounts, shuffles: Array) -> Scene:
    """`shuffles` has a row of RI and ARI for each shuffle."""
    shown = np.unique(np.geomspace(1, len(shuffles), 80).round().astype(int))
    figure = figures.figure(margin={"l": 56, "r": 16, "t": 28, "b": 40}, annotations=[])
    scene = Scene(figure, "The two indices over random shuffles", painted=True, step_ms=70)
    scene.labels = [f"{count} of {len(shuffles)} shuffles" for count in shown]
    observed = (counts.rand_index, counts.adjusted_rand_index)
    low = min(shuffles.min(), *observed, 0) - 0.05
    edges = (np.arange(np.floor(low / BIN), 1 / BIN + 2) - 0.5) * BIN
    for index, name in enumerate(("Rand index", "adjusted Rand index")):
        heights = [np.histogram(shuffles[:count, index], edges)[0] for count in shown]
        top, axes = 1.1 * heights[-1].max(), figures.on(index + 1)
        figures.place_axes(
            figure,
            index + 1,
            figures.axis(name, (low, 1.02), dtick=0.1),
            figures.axis("shuffles", (0, top), (0.6, 1) if index == 0 else (0, 0.4)),
        )
        scene.add(figures.bars(CHANCE, x=edges[1:] - BIN / 2, width=0.9 * BIN, **axes), y=heights)
        scene.add(figures.line(OBSERVED, 4, x=[observed[index]] * 2, y=[0, top], **axes))
        mean = shuffles[:, index].mean()
        for text, x, colour, leftmost in (
            (f"shuffled: {fixed(mean)}", mean, CHANCE, mean <= observed[index]),
            (
                f"these clusters: {fixed(observed[index])}",
                observed[index],
                OBSERVED,
                mean > observed[index],
            ),
        ):
            place = {
                "xref": axes["xaxis"],
                "yref": axes["yaxis"],
                "font": {"color": colour, "size": 16},
            }
            anchor = "right" if leftmost or x > 0.85 else "left"
            below = {"yanchor": "top", "xshift": -6} if x > 0.85 and not leftmost else {}
            anchor = "left" if x < low + 0.15 else anchor
            figure["layout"]["annotations"].append(
                figures.caption(f"<b>{text}</b>", x, top, xanchor=anchor, **place) | below
            )
    scene.panel = [_panel(counts, shuffles[:count]) for count in shown]
    return scene


def _panel(counts: PairCounts, shuffles: Array) -> str:
    means, expected = shuffles.mean(axis=0), counts.expected_rand_index
    rows = [
        [
            markup.coloured("These clusters", OBSERVED),
            fixed(counts.rand_index, 3),
            fixed(counts.adjusted_rand_index, 3),
        ],
        ["The latest shuffle", *(fixed(value, 3) for value in shuffles[-1])],
        [markup.coloured("Mean of shuffles", CHANCE), *(fixed(value, 3) for value in means)],
    ]
    ri = symbol("RI", "The Rand index of these clusters.", OBSERVED)
    chance = symbol(
        "E", "The Rand index that shuffling gives on average, by its closed form.", CHANCE
    )
    n_ri = markup.coloured(fixed(counts.rand_index, 3), OBSERVED)
    n_chance = markup.coloured(fixed(expected, 3), CHANCE)
    return (
        markup.table(rows, ["", "RI", "ARI"])
        + markup.formula(
            f"{symbol('ARI', 'The adjusted Rand index.')} = {fraction(f'{ri} − {chance}', f'1 − {chance}')}",
            f"= {fraction(f'{n_ri} − {n_chance}', f'1 − {n_chance}')} "
            f"≈ <b>{fixed(counts.adjusted_rand_index)}</b>",
        )
        + markup.note("Every shuffle is perfect here, and 0/0 is taken as 1.") * (expected == 1)
        + markup.text(
            f"<b>{(shuffles[:, 0] >= counts.rand_index).sum()}</b> of {len(shuffles)} shuffles "
            "score at least as well as these clusters."
        )
    )
