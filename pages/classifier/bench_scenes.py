"""Several runs laid over each other: their curves, their saturation and their learning rates."""

from collections.abc import Mapping

import numpy as np

from engine.kernel import Array
from pages.classifier.runs import SUM_EDGES, NetworkSettings, Outcome, activation_curve
from ui import figures, markup, theme
from ui.markup import fixed, percent
from ui.scene import Scene

Runs = Mapping[str, tuple[NetworkSettings, Outcome]]
_LOG = {**figures.LOG_SCALE, "dtick": 1}
HIGHEST_LOSS = 2.5  # times the median of the runs' best validation losses


def curve_scene(runs: Runs) -> Scene:
    outcomes = [outcome for _, outcome in runs.values()]
    losses = [outcome.history.curve("validation") for outcome in outcomes]
    top = max(
        HIGHEST_LOSS * np.median([own.min() for own in losses]),
        *(1.1 * own.min() for own in losses),
        0.01,
    )
    accuracies = [outcome.history.curve("validation accuracy") for outcome in outcomes]
    low = min(own[-1] for own in accuracies)
    high = max(own.max() for own in accuracies)
    span = (0, max(outcome.epochs for outcome in outcomes) * 1.03)
    layout = figures.two_panels(
        ("<b>Loss</b>: validation, and training (dotted)", "<b>Accuracy</b> on validation"),
        (figures.axis("Epoch", span), figures.axis("", (0, top))),
        (
            figures.axis("Epoch", span),
            figures.axis("", (max(low - 0.08, 0), high + 0.015), tickformat=".0%"),
        ),
    )
    scene = Scene(layout, "Training and validation curves")
    rows, badges = [], []
    for place, (name, (_, outcome)) in enumerate(runs.items()):
        history = outcome.history
        colour = theme.category(place)
        x = _epochs(outcome)
        scene.add(figures.line(colour, 1.8, "dot", x=x, y=history.curve("training")))
        # Runs often end at one place, so each number sits a little further back than the last.
        at = -1 if history.ending else max(len(x) - 1 - place * -(-len(x) // 14), 0)
        for panel, values, ceiling in ((1, losses[place], top), (2, accuracies[place], 1)):
            scene.add(figures.line(colour, 3, x=x, y=values, **figures.on(panel)))
            badges.append((place, x[at], min(values[at], ceiling), panel, history.diverged))
        if history.diverged:  # the loss of each step, since it may not have lasted an epoch
            steps = np.arange(len(history.losses)) / outcome.steps_per_epoch
            scene.add(figures.line(colour, 1.5, x=steps, y=np.fmin(history.losses, 10 * top)))
            rows.append(
                [
                    _name(place, name),
                    markup.number(float(np.fmin(history.losses[-1], np.inf)), 2),
                    "–",
                    "–",
                ]
            )
            continue
        kept = int(losses[place].argmin()) if runs[name][0].early and outcome.finished else -1
        rows.append(
            [
                _name(place, name),
                fixed(history.curve("training")[kept]),
                fixed(losses[place][kept]),
                percent(accuracies[place][kept]),
            ]
        )
    for badge in badges:  # over all the lines
        _add_number(scene, *badge)
    sizes = sorted({outcome.n_parameters for outcome in outcomes})
    scene.panel = [
        markup.title("Where each run ended")
        + _table(rows, ["", "training", "validation", "right"])
        + markup.text(
            "A validation loss that rises while the training loss falls is <b>overfitting</b>."
        )
        + _endings(runs)
        + markup.note(
            f"{outcomes[-1].n_sentences:,} sentences train "
            f"{' to '.join(f'{n:,}' for n in dict.fromkeys([sizes[0], sizes[-1]]))} "
            "parameters. The losses leave out penalties and dropout."
        )
    ]
    return scene


def saturation_scene(runs: Runs) -> Scene:
    tallest = max(
        [0.01, *(outcome.sums.max() for _, outcome in runs.values() if outcome.sums is not None)]
    )
    limits = SUM_EDGES[[0, -1]] * 1.03
    layout = figures.two_panels(
        ("<b>Where the first layer's sums lie</b>", "<b>f(z)</b>, and its slope (dotted)"),
        (
            figures.axis("z; the end bins hold all beyond", limits),
            figures.axis("", (0, 1.08 * tallest), tickformat=".0%"),
        ),
        (figures.axis("z", limits), figures.axis("", (-1.1, 1.6))),
    )
    scene = Scene(layout, "Each activation, and how much of a layer is saturated")
    rows = []
    z = np.linspace(-8, 8, 321)
    drawn, middles = set(), (SUM_EDGES[1:] + SUM_EDGES[:-1]) / 2
    shared = len({settings.activation for settings, _ in runs.values()}) == 1
    for place, (name, (settings, outcome)) in enumerate(runs.items()):
        colour = theme.category(place)
        rows.append([_name(place, name), percent(outcome.flat, 0)])
        if outcome.sums is not None:
            bars = figures.line(
                colour, 2.5, x=middles, y=outcome.sums, fill="tozeroy", fillcolor=theme.pale(colour)
            )
            scene.add(bars | {"line": bars["line"] | {"shape": "hvh"}})
            _add_number(scene, place, middles[outcome.sums.argmax()], outcome.sums.max(), 1)
        if settings.activation not in drawn:
            drawn.add(settings.activation)
            for values, dash in zip(
                activation_curve(settings.activation, z), ("solid", "dot"), strict=True
            ):
                scene.add(
                    figures.line(
                        theme.INK if shared else colour, 3, dash, x=z, y=values, **figures.on(2)
                    )
                )
    flat = markup.symbol(
        "flat", "The share of sums at which the slope is under a tenth of its largest."
    )
    scene.panel = [
        markup.title("Saturation, after training")
        + _table(rows, ["", flat])
        + markup.text(
            "A gradient is multiplied by the slope. Where that is near 0, the "
            "unit is <b>saturated</b> and hardly "
            "learns. ReLU is flat for all negative sums, and never for positive ones."
        )
        + markup.formula(
            "σ′ = σ(1 − σ) ≤ ¼", "tanh′ = 1 − tanh²", "ReLU′ = 1 if z > 0, else 0", small=True
        )
        + _endings(runs)
    ]
    return scene


def rate_scene(runs: Runs) -> Scene:
    outcomes = [outcome for _, outcome in runs.values()]
    rates = [outcome.history.curve("rate") for outcome in outcomes]
    by_word = {
        place: o.rates for place, o in enumerate(outcomes) if o.rates is not None and len(o.rates)
    }
    words = np.log10(np.vstack([*by_word.values()] or [np.array([(1, 0.1), (1000, 10)])]))
    fixed_rates = np.log10([rate for own in rates for rate in own if np.isfinite(rate)] or [1])
    layout = figures.two_panels(
        ("<b>AdaGrad's own rate for each word</b>", "<b>The rate that was set</b>"),
        (
            figures.axis("The word's count", figures.padded(words[:, 0]), **_LOG),
            figures.axis("", figures.padded(words[:, 1]), **_LOG),
        ),
        (
            figures.axis("Epoch", (0, 1.03 * max(o.epochs for o in outcomes))),
            figures.axis("", (fixed_rates.min() - 0.3, fixed_rates.max() + 0.3), **_LOG),
        ),
    )
    scene, rows = Scene(layout, "Learning rates by word and by epoch"), []
    for place, name in enumerate(runs):
        colour, found = theme.category(place), ["–", "–"]
        scene.add(
            figures.line(colour, 3, x=_epochs(outcomes[place]), y=rates[place], **figures.on(2))
        )
        if np.isfinite(rates[place][-1]):
            _add_number(scene, place, _epochs(outcomes[place])[-1], rates[place][-1], 2)
        if place in by_word:
            counts, own = by_word[place].T
            distinct = np.unique(counts)
            medians = np.array([np.median(own[counts == count]) for count in distinct])
            scene.add(
                figures.scatter(
                    "markers", x=distinct, y=medians, marker={"color": colour, "size": 8}
                )
            )
            _add_number(scene, place, distinct[-1], medians[-1], 1)
            found = [markup.number(medians[0], 2), markup.number(medians[-1], 2)]
        rows.append([_name(place, name), *found])
    total = markup.symbol("Σ g²", "The squares of all the gradients that this parameter has had.")
    scene.panel = [
        markup.title("Rare words take large steps")
        + markup.formula(f"rate = {markup.fraction('η', f'√{total}')}")
        + _table(rows, ["", "rarest", "commonest"])
        + markup.text(
            "A common word has had many gradients, so its rate has shrunk. A "
            "rare one must make the most of few."
        )
        + markup.note(
            "A dot is the median over the words with that count. Only AdaGrad runs "
            "have dots, and SciPy's have no rate."
        )
    ]
    return scene


def _epochs(outcome: Outcome) -> Array:
    return np.array(outcome.history.measured) / outcome.steps_per_epoch


def _add_number(
    scene: Scene, place: int, x: float, y: float, panel: int, diverged: bool = False
) -> None:
    marker = {"color": theme.category(place), "size": 17}
    text = [f"<b>{'✕' if diverged else place + 1}</b>"]
    scene.add(
        figures.words(
            theme.PAPER,
            12,
            mode="markers+text",
            x=[x],
            y=[y],
            text=text,
            marker=marker,
            **figures.on(panel),
        )
    )


def _name(place: int, name: str) -> str:
    return markup.coloured(f"{place + 1}. {name}", theme.category(place))


def _table(rows: list[list[str]], head: list[str]) -> str:
    return markup.tight(markup.table(rows, head))


def _endings(runs: Runs) -> str:
    searching = any(settings.optimiser in ("l-bfgs", "cg") for settings, _ in runs.values())
    ignored = markup.note("SciPy's methods take no learning rate, halving or dropout.")
    return ignored * searching + "".join(
        markup.note(f"{_name(place, name)}: {outcome.history.ending}")
        for place, (name, (_, outcome)) in enumerate(runs.items())
        if outcome.history.ending
    )
