"""The spread of final cost against time, for each method."""

import numpy as np

from engine.kernel import Array
from pages.annealing.runs import N_SEEDS, Trials
from ui import figures, markup, theme
from ui.markup import number
from ui.scene import Scene

TOLERANCE = 0.01
# The colour says which move it is, and a cross that it has no heat. Rings do not anneal at all.
STYLES = {
    "k-means": (theme.MUTED, "circle-open", "○"),
    "k-means++": (theme.AMBER, "circle-open", "○"),
    "exchange": (theme.BLUE, "circle", "●"),
    "exchange at T = 0": (theme.BLUE, "x", "✕"),
    "swap": (theme.GREEN, "circle", "●"),
    "swap at T = 0": (theme.GREEN, "x", "✕"),
}


def luck_scene(trials: Trials) -> Scene:
    everything = np.concatenate(list(trials.results.values()))
    best, done = everything[:, 1].min(), len(everything) // len(STYLES)
    costs = figures.padded(everything[:, 1], 0.08)
    figure = figures.figure(margin={"l": 64, "r": 8, "t": 26, "b": 42}, annotations=[])
    times = figures.padded(np.log10(1000 * everything[:, 0]), 0.08)
    figures.place_axes(
        figure,
        1,
        figures.axis("time of one run (ms)", times, (0, 0.52), type="log", dtick=1),
        figures.axis("final cost", costs),
    )
    figures.place_axes(
        figure,
        2,
        figures.bare_axis((-0.5, len(STYLES) - 0.5), (0.54, 1)),
        figures.axis("", costs, showticklabels=False),
    )
    figure["layout"]["annotations"] += [
        figures.caption("<b>Cost against time</b>", 0, 1),
        figures.caption("<b>The same runs, by method</b>", 0.54, 1),
    ]
    scene = Scene(figure, "Final cost against time for six methods", painted=True, step_ms=100)
    scene.labels = [f"{count} of {N_SEEDS} seeds" for count in range(1, done + 1)]
    for column, (name, (colour, shape, _)) in enumerate(STYLES.items()):
        seconds, cost = trials.results[name].T
        marker = {"color": colour, "size": 7 if shape == "x" else 10, "symbol": shape}
        spread = column + np.linspace(-0.33, 0.33, N_SEEDS)[:done]
        for panel, x in enumerate((1000 * seconds, spread), start=1):
            dots = figures.scatter(
                "markers", x=x, y=cost, marker=marker, opacity=0.65, **figures.on(panel)
            )
            scene.reveal(dots, range(1, done + 1))
        label = name.replace(" at", "<br>at")
        place = {
            "xref": "x2",
            "xanchor": "center",
            "yanchor": "top",
            "font": {"color": colour, "size": 13},
        }
        figure["layout"]["annotations"].append(figures.caption(label, column, 0, **place))
    scene.panel = [
        _panel({n: r[:count] for n, r in trials.results.items()}, best)
        for count in range(1, done + 1)
    ]
    return scene


def _panel(results: dict[str, Array], best: float) -> str:
    solved = {
        name: int((rows[:, 1] <= best * (1 + TOLERANCE)).sum()) for name, rows in results.items()
    }
    count = len(results["swap"])
    rows = [
        [
            markup.coloured(f"{glyph} {name}", colour),
            f"{solved[name]}/{count}",
            number(1000 * float(np.median(results[name][:, 0])), 2),
        ]
        for name, (colour, _, glyph) in STYLES.items()
    ]
    success = markup.symbol(
        "solved", f"Within {TOLERANCE:.0%} of the lowest cost that any run found."
    )
    return (
        markup.title(f"The lowest cost found is {number(best, 4)}")
        + markup.table(rows, ["method", success, "ms"])
        + markup.title("What the temperature adds")
        + markup.formula(
            *(
                f"{markup.coloured(moves, STYLES[moves][0])}: {solved[moves]} − {solved[cold]} = "
                f"<b>{markup.fixed(solved[moves] - solved[cold], 0)}</b> runs"
                for moves, cold in (("exchange", "exchange at T = 0"), ("swap", "swap at T = 0"))
            )
        )
        + markup.note("Times are medians on this computer, and vary with what else it is doing.")
    )
