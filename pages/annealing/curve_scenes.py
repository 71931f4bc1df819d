"""Balls on the curve: one beside greedy descent, and a crowd over the Boltzmann distribution."""

import numpy as np

from engine.clustering.landscape import WIDTH, boltzmann, height
from engine.kernel import Array
from pages.annealing.curve_runs import Rolling
from pages.annealing.verdict import verdict
from ui import figures, markup, theme
from ui.markup import fixed, number, symbol
from ui.scene import Scene

N_BINS = 50
BALLS, CURVE = theme.BLUE, theme.INK


def _add_landscape(
    scene: Scene, panel: int, across: tuple[float, float], up: tuple[float, float]
) -> None:
    x = np.linspace(0, WIDTH, 300)
    named = across[0] == 0
    figures.place_axes(
        scene.figure,
        panel,
        figures.axis("", (-0.15, WIDTH + 0.15), across, showticklabels=False, showgrid=False),
        figures.axis("cost" * named, (-0.1, 3), up, showticklabels=named, showgrid=False, dtick=1),
    )
    ground = {"fill": "toself", "fillcolor": theme.GRID, **figures.on(panel)}
    scene.add(
        figures.line(theme.GRID, 0, x=np.r_[0, x, WIDTH], y=np.r_[-1, height(x), -1], **ground)
    )
    scene.add(figures.line(theme.MUTED, 2, x=x, y=height(x), **figures.on(panel)))


def ball_scene(rolling: Rolling) -> Scene:
    assert rolling.greedy
    heat, n = rolling.temperatures, len(rolling.temperatures)
    figure = figures.figure(margin={"l": 48, "r": 8, "t": 26, "b": 38}, annotations=[])
    scene = Scene(figure, "A greedy ball and an annealed one on a curve", painted=True, step_ms=110)
    scene.labels = ["The start", *(f"Move {i + 1} · T = {number(t)}" for i, t in enumerate(heat))]
    steps = np.arange(n + 1)
    figures.place_axes(
        figure,
        3,
        figures.axis("", (0, n), showticklabels=False),
        figures.axis("cost", (-0.1, 3), (0.15, 0.33), dtick=2),
    )
    figures.place_axes(
        figure,
        4,
        figures.axis("move", (0, n)),
        figures.axis("T", (0, 1.1 * heat.max() or 1), (0, 0.12), nticks=3),
    )
    scene.reveal(figures.line(theme.HOT, 2.5, x=steps[1:], y=heat, **figures.on(4)), steps)

    contenders = [
        ("Greedy descent", rolling.greedy, theme.MUTED),
        ("Annealing", rolling.annealed, BALLS),
    ]
    for panel, (name, walk, colour) in enumerate(contenders, start=1):
        left = 0.51 * (panel - 1)
        axes = figures.on(panel)
        x = walk.positions[:, 0]
        _add_landscape(scene, panel, (left, left + 0.49), (0.37, 1))
        figure["layout"]["annotations"].append(figures.heading(name, left + 0.245, colour))
        trail = {"color": colour, "size": 6}
        scene.reveal(
            figures.scatter("markers", x=x, y=height(x), marker=trail, opacity=0.3, **axes), steps
        )
        moves = [np.empty(0), *np.column_stack([x[:-1], walk.proposals])]
        climbed = np.r_[False, (walk.deltas > 0) & (walk.draws < walk.probabilities)]
        for uphill, style in ((False, (colour, 2, "dot")), (True, (theme.HOT, 4))):
            shown = [
                move if up == uphill else move[:0] for move, up in zip(moves, climbed, strict=True)
            ]
            scene.add(
                figures.line(*style, **axes), x=shown, y=[height(move) + 0.1 for move in shown]
            )
        offered = {"color": colour, "size": 18, "symbol": "circle-open"}
        for places, marker in (
            ([move[1:] for move in moves], offered),
            (list(x[:, None]), {"color": colour, "size": 20}),
        ):
            scene.add(
                figures.scatter("markers", marker=marker, **axes),
                x=places,
                y=[height(p) + 0.1 for p in places],
            )
        scene.reveal(figures.line(colour, 2, x=steps, y=height(x), **figures.on(3)), steps + 1)

    walk = rolling.annealed
    costs = [height(each.positions[:, 0]) for _, each, _ in contenders]
    for step in steps:
        rows = [
            [name, markup.coloured(fixed(cost[step]), colour)]
            for (name, _, colour), cost in zip(contenders, costs, strict=True)
        ]
        html, last = markup.table(rows, ["", "cost"]), step - 1
        if step:
            html += markup.title("The move offered to annealing")
            html += verdict(
                walk.deltas[last], heat[last], walk.probabilities[last], walk.draws[last]
            )
        scene.panel.append(
            html
            + markup.note(
                "The ring is the move on offer. Pale dots are where a ball has been. ← and → step."
            )
        )
    return scene


def crowd_scene(rolling: Rolling) -> Scene:
    heat, positions = rolling.temperatures, rolling.annealed.positions[1:]
    n_steps, n_balls = positions.shape
    shares = np.array([np.histogram(row, N_BINS, (0, WIDTH))[0] for row in positions]) / n_balls
    ideal = np.array([boltzmann(temperature, N_BINS) for temperature in heat])
    gaps = np.abs(shares - ideal).sum(axis=1) / 2
    steps = np.arange(1, n_steps + 1)

    figure = figures.figure(margin={"l": 56, "r": 8, "t": 8, "b": 38}, annotations=[])
    scene = Scene(figure, "Balls on a curve, and their histogram", painted=True, step_ms=90)
    scene.labels = [f"Step {step} · T = {number(t)}" for step, t in zip(steps, heat, strict=True)]
    _add_landscape(scene, 1, (0, 0.68), (0.56, 1))
    # A random height above the curve keeps the balls from hiding each other.
    lift = np.random.default_rng(0).uniform(0.05, 0.5, n_balls)
    dots = figures.scatter("markers", marker={"color": BALLS, "size": 5}, opacity=0.45)
    scene.add(dots, x=list(positions), y=[height(row) + lift for row in positions])

    # Shares grow twentyfold as the balls gather, so the axis is that of their square root.
    ticks = np.array([0, 0.02, 0.1, 0.25, 0.5, 1])
    scale = figures.ticks([f"{tick:.0%}" for tick in ticks], np.sqrt(ticks))
    top = 1.05 * np.sqrt(max(shares.max(), ideal.max()))
    figures.place_axes(
        figure,
        2,
        figures.axis("position", (-0.15, WIDTH + 0.15), (0, 0.68), showgrid=False),
        figures.axis("share of the balls", (0, top), (0, 0.54), **scale),
    )
    middles = (np.arange(N_BINS) + 0.5) * WIDTH / N_BINS
    bars = figures.bars(BALLS, x=middles, width=0.9 * WIDTH / N_BINS, opacity=0.7, **figures.on(2))
    scene.add(bars, y=list(np.sqrt(shares)))
    scene.add(figures.line(CURVE, 2.5, x=middles, **figures.on(2)), y=list(np.sqrt(ideal)))

    span, side = (0, n_steps), (0.77, 1)
    figures.place_axes(
        figure,
        3,
        figures.axis("step", span, side),
        figures.axis("gap", (0, max(0.6, 1.05 * gaps.max())), (0, 0.54), tickformat=".0%"),
    )
    figures.place_axes(
        figure,
        4,
        figures.axis("", span, side, showticklabels=False),
        figures.axis("T", (0, 1.05 * heat.max() or 1), (0.6, 1)),
    )
    scene.reveal(figures.line(theme.PINK, 2.5, x=steps, y=gaps, **figures.on(3)), steps)
    scene.reveal(figures.line(theme.HOT, 2.5, x=steps, y=heat, **figures.on(4)), steps)
    figure["layout"]["annotations"].append(
        figures.caption("━ Boltzmann", 0.01, 0.54, CURVE, yanchor="top")
    )
    scene.panel = [_crowd_panel(*step) for step in zip(heat, positions, gaps, strict=True)]
    return scene


def _crowd_panel(temperature: float, positions: Array, gap: float) -> str:
    found = np.histogram(positions, 4, (0, WIDTH))[0] / len(positions)
    rows = [
        [f"valley {valley}", markup.coloured(f"{share:.0%}", BALLS), f"<b>{expected:.0%}</b>"]
        for valley, (share, expected) in enumerate(
            zip(found, boltzmann(temperature, 4), strict=True), 1
        )
    ]
    p = symbol("p(x)", "The Boltzmann distribution: the share of balls at x, given unlimited time.")
    t = symbol("T", "The temperature.", theme.HOT)
    heat = markup.coloured(number(temperature), theme.HOT)
    meaning = "Half the summed differences between the bars and the curve: the share of balls out of place."
    return (
        markup.formula(f"{p} ∝ exp(−cost(x) / {t})", f"{t} = {heat}")
        + markup.table(rows, ["", "balls", "Boltzmann"])
        + markup.formula(
            f"{symbol('gap', meaning, theme.PINK)} = {markup.coloured(f'{gap:.0%}', theme.PINK)}"
        )
        + markup.note("The histogram has a square-root scale, so that small shares stay visible.")
    )
