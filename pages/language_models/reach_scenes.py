"""Gradients against distance, clipping, the memory task, and reading both ways."""

import numpy as np
from scipy.special import expit

from engine.kernel import Array
from engine.language.experiments import N_SYMBOLS
from engine.neural import History
from engine.tagging import Evaluation
from pages.language_models.reach_runs import CLIPPED_STEPS, RECALL_STEPS, ReachSettings, Settled
from pages.language_models.runs import CELL_COLOURS, CELLS
from pages.tagging.sentences import tagged_sentence
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, number, percent
from ui.scene import Figure, Scene

_DASHES = dict(zip(CELLS, ("dot", "dash", "dashdot", "solid"), strict=True))
N_TAGS = 3


def _name(cell: str) -> str:
    return markup.coloured(CELLS[cell], CELL_COLOURS[cell])


def _with_cells(
    x: dict[str, object], y: dict[str, object], legend_at: tuple[float, float]
) -> Figure:
    entries = [
        (f"{figures.DASH_SIGNS[_DASHES[cell]]} {name}", CELL_COLOURS[cell])
        for cell, name in CELLS.items()
    ]
    key = figures.legend(entries, *legend_at)
    return figures.figure(
        margin={"l": 64, "r": 12, "t": 8, "b": 44}, xaxis=x, yaxis=y, annotations=key
    )


def gradient_scene(norms: dict[str, Array], settings: ReachSettings) -> Scene:
    layout = _with_cells(
        figures.axis("Steps back from the loss", (0, settings.gap)),
        figures.axis(
            "Length of the gradient at that input, against the last one's",
            (-10, 6),
            **figures.LOG_SCALE,
            dtick=2,
        ),
        (0.12, 0.99),
    )
    scene = Scene(layout, "The gradient against distance back in time")
    rows = []
    for cell, own in norms.items():
        ratios = own / (own[0] or 1)
        scene.add(
            figures.line(
                CELL_COLOURS[cell],
                3.5,
                _DASHES[cell],
                x=np.arange(len(own)),
                y=np.clip(ratios, 1e-30, 1e30),
            )
        )
        verdict = "vanishes" if ratios[-1] < 1e-3 else "explodes" if ratios[-1] > 1e3 else "arrives"
        rows.append([_name(cell), number(ratios[-1], 2), verdict])
    factor = markup.symbol("∂h/∂h′", "How a state changes with the one before it.")
    scene.panel = [
        markup.title(f"After {settings.gap} steps back")
        + markup.table(rows)
        + markup.text(
            f"Each step back multiplies the gradient by {factor}. In a plain RNN that is W "
            "times the activation's slope, so at best:"
        )
        + markup.formula(
            f"{settings.scale:g}<sup>{settings.gap}</sup> = {number(settings.scale**settings.gap, 2)}"
        )
        + markup.text(
            "A gate opens a second path, on which the factor is just the gate. It starts near:"
        )
        + markup.formula(
            f"σ({settings.keep:g})<sup>{settings.gap}</sup> = "
            f"{number(expit(settings.keep) ** settings.gap, 2)}"
        )
        + markup.note("These are real gradients of untrained networks on the memory task.")
    ]
    return scene


def memory_scene(histories: dict[str, History], gap: int) -> Scene:
    layout = _with_cells(
        figures.axis("Training step", (0, RECALL_STEPS)),
        figures.axis("Right, on new sequences", (0, 1.04), tickformat=".0%"),
        (0.99, 0.7),
    )
    scene = Scene(layout, "Which cells learn to remember the first symbol")
    rows = []
    scene.add(figures.line(theme.FAINT, 2, x=[0, RECALL_STEPS], y=[1 / N_SYMBOLS] * 2))
    scene.add(
        figures.words(
            theme.MUTED, x=[0.8 * RECALL_STEPS], y=[1 / N_SYMBOLS - 0.09], text=["guessing"]
        )
    )
    for cell, history in histories.items():
        accuracy = history.curve("accuracy")
        scene.add(
            figures.line(CELL_COLOURS[cell], 3.5, _DASHES[cell], x=history.measured, y=accuracy)
        )
        good = np.array(history.measured)[accuracy > 0.95]
        learned = (
            f"at step {good[0]}{', then lost' * bool(accuracy[-1] <= 0.95)}" if len(good) else "no"
        )
        rows.append(
            [_name(cell), percent(accuracy[-1], 0), "diverged" if history.diverged else learned]
        )
    scene.panel = [
        markup.title("Remember the first symbol")
        + markup.text(
            f"It sees one of {N_SYMBOLS} symbols, then {gap} others that do not "
            "matter, and must name the first."
        )
        + markup.table(rows, ["", "right", "learned"])
        + markup.text(
            "The error arises at the end, and has to reach the start. A cell whose gradient "
            "vanishes never finds out what to keep."
        )
    ]
    return scene


def clipping_scene(histories: dict[str, History], clip: float) -> Scene:
    span, first = (1, CLIPPED_STEPS), histories["Clipped"].losses[0]
    step_axis = figures.axis(
        "Step, on a log scale", np.log10(span), type="log", tickvals=[1, 3, 10, 30, 100]
    )
    layout = figures.two_panels(
        ("<b>Loss</b>", "<b>Length of the gradient</b>, before clipping"),
        (
            step_axis,
            figures.axis("", (-0.6, np.log10(first) + 1.5), **figures.LOG_SCALE, dtick=1),
        ),
        (step_axis, figures.axis("", (-1.5, 4), **figures.LOG_SCALE, dtick=1)),
    )
    scene = Scene(layout, "The same run with and without gradient clipping")
    verdicts = []
    scene.add(figures.line(theme.INK, 1.5, "dash", x=span, y=[clip] * 2, **figures.on(2)))
    colours = dict(zip(histories, (theme.HOT, theme.BLUE), strict=True))
    layout["layout"]["annotations"] += figures.legend(
        [*colours.items(), ("┅ the threshold", theme.INK)], 1, 1
    )
    for name, history in reversed(histories.items()):  # the shorter one goes on top
        for panel, values in enumerate((history.losses, history.norms), 1):
            y = np.minimum(np.nan_to_num(values, nan=np.inf), 1e12)
            scene.add(
                figures.line(
                    colours[name], 2.5, x=np.arange(1, len(y) + 1), y=y, **figures.on(panel)
                )
            )
        ending = (
            history.ending
            or f"Its loss ends at {fixed(float(np.mean(history.losses[-10:])))}, from {fixed(first)}."
        )
        verdicts.append(markup.text(f"{markup.coloured(name, colours[name])}: {ending}"))
    g = markup.symbol("g", "The gradient of all the weights together.")
    scene.panel = [
        markup.title("Keep the direction, limit the length")
        + markup.formula(f"if ‖{g}‖ > {clip:g}: {g} ← {markup.fraction(f'{clip:g}', '‖g‖')} {g}")
        + "".join(verdicts)
        + markup.note(
            "An IRNN learns to spell number words by SGD, twice from the same weights and batches."
        )
    ]
    return scene


def both_ways_scene(case: Settled, scores: dict[str, Evaluation]) -> Scene:
    tags = np.argsort(-np.vstack([*case.chances.values()]).max(axis=0), kind="stable")[:N_TAGS]
    truth, t = case.tags[case.position], case.position
    names = [case.names[tag] for tag in tags]
    ticks = figures.ticks([for_plot(name) + " ✓" * (name == truth) for name in names])
    colours = [theme.BLUE if name == truth else theme.FAINT for name in names]
    axes = (
        figures.axis("", (-0.6, len(tags) - 0.4), **ticks, tickfont={"size": 17}),
        figures.axis("", (0, 1.12), tickformat=".0%"),
    )
    layout = figures.two_panels(
        ("<b>One-way</b>: reads from the left", "<b>Two-way</b>: reads from both ends"), axes, axes
    )
    layout["layout"]["height"] = 340
    scene = Scene(layout, "Two taggers' beliefs about one word as later words arrive", step_ms=1100)
    x = np.arange(len(tags))
    for panel, chances in enumerate(case.chances.values(), 1):
        bars = figures.bars(colours, x=x, width=0.6, hoverinfo="skip", **figures.on(panel))
        scene.add(bars, y=chances[:, tags])
        scene.add(
            figures.words(theme.INK, 17, x=x, **figures.on(panel)),
            y=chances[:, tags] + 0.05,
            text=[[percent(p, 0) for p in row] for row in chances[:, tags]],
        )
    for end in range(t + 1, len(case.words) + 1):
        shown = [*case.words[:end], *"·" * (len(case.words) - end)]
        sentence = tagged_sentence(
            shown, {"": [truth * (i == t) for i in range(len(shown))]}, [t], framed=[t]
        )
        scene.tables.append(f'<div class="large">{sentence}</div>')
        scene.labels.append(f"Up to “{case.words[end - 1]}”")
    rows = (
        [name, percent(score.accuracy), percent(score.unknown_accuracy)]
        for name, score in scores.items()
    )
    scene.panel = [
        markup.title(f"What is “{for_html(case.words[t])}”?")
        + markup.text(
            "Step back to take the later words away. The one-way tagger's answer cannot "
            "change: it was given before they came."
        )
        + markup.table(rows, ["held out", "all words", "unknown"])
        + markup.note(
            "Both are LSTMs. The sentences on offer are those where the later words help most."
        )
    ]
    return scene
