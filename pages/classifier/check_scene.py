"""The error of each parameter's gradient, and one parameter's error against ε."""

import numpy as np

from engine.kernel import Array
from engine.neural import check_gradients
from engine.neural.checking import Checked
from engine.neural.scorer import WindowScorer
from pages.classifier.hand_runs import CheckSettings
from ui import figures, markup, theme
from ui.escape import for_html
from ui.markup import number, symbol
from ui.scene import Scene

WRONG_FROM = 1e-4
LOWEST = -13  # as a power of ten; smaller errors are drawn there
POWERS = np.arange(-12, 0.1, 0.5)


def check_scene(settings: CheckSettings) -> Scene:
    scorer = settings.buggy()
    checks = check_gradients(scorer.session, scorer.J, scorer.feed, 10.0**settings.power)
    errors = np.array([check.error for check in checks])
    wrong = errors > WRONG_FROM
    # J is a straight line in U, so there a large ε does no harm, and the curve would hide that it can.
    curved = np.array([check.variable is not scorer.U for check in checks])
    telling = np.abs([check.numerical for check in checks]) * (wrong if wrong.any() else curved)
    at = settings.parameter if 0 <= settings.parameter < len(checks) else int(telling.argmax())
    parameter = [(checks[at].variable, checks[at].place)]
    curve = [
        check_gradients(scorer.session, scorer.J, scorer.feed, 10**p, parameter)[0].error
        for p in POWERS
    ]

    groups = {
        name: np.flatnonzero([check.variable.name == name for check in checks])
        for name in dict.fromkeys(check.variable.name for check in checks)
    }
    x = np.concatenate(
        [
            g + 0.08 + 0.84 * (np.arange(len(own)) + 0.5) / len(own)
            for g, own in enumerate(groups.values())
        ]
    )
    layout = figures.figure(margin={"l": 62, "r": 8, "t": 26, "b": 44})
    ticks = figures.ticks(list(groups), np.arange(len(groups)) + 0.5)
    ticks |= {"showgrid": False, "tickfont": {"size": 16}}
    y_axis = figures.axis("Relative error", (LOWEST - 0.5, 0.7), **_powers(range(-12, 1, 2)))
    figures.place_axes(layout, 1, figures.axis("", (0, len(groups)), (0, 0.6), **ticks), y_axis)
    figures.place_axes(
        layout,
        2,
        figures.axis("ε", (-12.5, 0.5), (0.65, 1), **_powers(range(-12, 1, 4))),
        y_axis | {"showticklabels": False, "title": {}},
    )
    layout["layout"]["annotations"] = [
        figures.caption(
            f"<b>Each of the {len(checks)} parameters</b>; above the line is wrong", 0, 1
        ),
        figures.caption("<b>The chosen one</b>, for each ε", 0.65, 1),
    ]
    scene = Scene(layout, "The error of backpropagation against finite differences")
    y = _height(errors)
    scene.add(
        figures.line(theme.HOT, 1.5, "dash", x=[0, len(groups)], y=[np.log10(WRONG_FROM)] * 2)
    )
    marker = {
        "color": [theme.HOT if bad else theme.BLUE for bad in wrong],
        "symbol": ["x" if bad else "circle" for bad in wrong],
        "size": 8,
    }
    scene.add(
        figures.scatter(
            "markers",
            x=x,
            y=y,
            marker=marker,
            customdata=list(range(len(x))),
            meta={"sets": "parameter", "reach": 20},
        )
    )
    ring = {"symbol": "circle-open", "size": 18, "color": theme.INK, "line": {"width": 2.5}}
    scene.add(figures.scatter("markers", x=[x[at]], y=[y[at]], marker=ring))
    scene.add(
        figures.line(
            theme.HOT if wrong[at] else theme.BLUE,
            3,
            x=POWERS,
            y=_height(np.array(curve)),
            **figures.on(2),
        )
    )
    scene.add(
        figures.scatter("markers", x=[settings.power], y=[y[at]], marker=ring, **figures.on(2))
    )

    rows = (
        [
            name,
            markup.coloured(f"{wrong[own].sum()} of {len(own)} wrong", theme.HOT)
            if wrong[own].any()
            else f"all {len(own)} right",
        ]
        for name, own in groups.items()
    )
    bug = settings.planted
    answer = markup.text(f"{bug.title}. {bug.clue}") if bug else ""
    if bug and not wrong.any():
        answer = markup.text(
            f"{bug.title}. It is planted, but does not show: this model does not use "
            "that rule, or its gradient is 0 here."
        )
    hidden = markup.text(
        "Simplify the model until the errors go: change the activation, drop the bias, or retype a window."
    )
    scene.panel = [
        _arithmetic(scorer, checks[at])
        + markup.tight(markup.table(rows))
        + (hidden + markup.folded("The answer", answer) if settings.bug == "hidden" else answer)
        + markup.note("Click any point.")
    ]
    return scene


def _powers(powers: range) -> dict[str, object]:
    names = [f"10<sup>{power}</sup>".replace("-", "−") for power in powers]
    return figures.ticks(names, np.array(powers))


def _height(errors: Array) -> Array:
    return np.log10(np.maximum(errors, 10.0**LOWEST))


def _arithmetic(scorer: WindowScorer, check: Checked) -> str:
    place = [str(index + 1) for index in check.place]
    if check.variable is scorer.vectors:
        place[0] = f"“{for_html(scorer.vocabulary[check.place[0]])}”"
    theta = symbol("θ", "This one parameter. All the others stay as they are.")
    epsilon = symbol("ε", "A small nudge.")
    error = symbol(
        "Relative error", "The difference, over the larger of the two or 1e−6 if that is larger."
    )
    return markup.title(f"{check.variable.name}[{', '.join(place)}]") + markup.formula(
        markup.fraction(f"J({theta} + {epsilon}) − J({theta} − {epsilon})", f"2{epsilon}"),
        f"= {markup.fraction(f'{check.above:.8f} − {check.below:.8f}', number(2 * check.epsilon))} "
        f"= <b>{number(check.numerical, 6)}</b>",
        f"Backpropagation says <b>{number(check.backpropagated, 6)}</b>",
        f"{error}: "
        f"{markup.coloured(number(check.error, 2), theme.HOT if check.error > WRONG_FROM else theme.BLUE)}",
        small=True,
    )
