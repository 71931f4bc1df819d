"""The paths of optimisers over the contours of a loss."""

import numpy as np

from pages.classifier.surface_runs import BIASES, N_STEPS, SLOPES, Surface
from ui import figures, markup, theme
from ui.escape import for_html
from ui.markup import fixed, symbol
from ui.scene import Scene

_MARKS = {"circle": "●", "square": "■", "diamond": "◆"}
_LESSONS = {
    "rules": "Plain descent crawls along the valley. Momentum gathers speed there, and AdaGrad "
    "gives the flat direction a larger rate.",
    "batches": "A small batch gives a noisy guess at the gradient, at a fraction of the "
    "cost. At a fixed rate it never settles.",
    "searches": "These two use earlier gradients to learn the valley's shape, and search along "
    "each line. Every step needs all the words.",
}


def surface_scene(surface: Surface, family: str) -> Scene:
    layout = figures.figure(
        margin={"l": 46, "r": 8, "t": 8, "b": 44},
        xaxis=figures.axis("w: the weight of the word's length", SLOPES[[0, -1]], showgrid=False),
        yaxis=figures.axis("b: the bias", BIASES[[0, -1]], showgrid=False),
    )
    scene = Scene(layout, "Optimisers descend a loss surface", step_ms=200)
    least = surface.losses.min()
    heights = np.log(surface.losses - least + 0.01).round(2)
    contours = {
        "type": "contour",
        "x": SLOPES,
        "y": BIASES,
        "z": heights,
        "ncontours": 16,
        "showscale": False,
        "hoverinfo": "skip",
    }
    scene.add(
        contours | {"contours": {"coloring": "none"}, "line": {"color": theme.FAINT, "width": 1.3}}
    )
    row, column = np.unravel_index(surface.losses.argmin(), surface.losses.shape)
    scene.add(figures.words(theme.INK, 22, x=[SLOPES[column]], y=[BIASES[row]], text=["✚"]))
    x, y = (each.ravel() for each in np.meshgrid(SLOPES[1::3], BIASES[1::2]))
    starts = [f"{w:.2f},{b:.2f}" for w, b in zip(x, y, strict=True)]
    scene.add(figures.words(x=x, y=y, customdata=starts, meta={"sets": "start", "reach": 40}))

    steps = np.arange(N_STEPS + 1)
    styles = list(zip(surface.paths, (theme.BLUE, theme.AMBER, theme.GREEN), _MARKS, strict=True))
    for name, colour, mark in styles:
        points = surface.paths[name].points
        line = figures.line(
            colour,
            2,
            mode="lines+markers",
            x=points[:, 0],
            y=points[:, 1],
            marker={"symbol": mark, "size": 7},
        )
        scene.reveal(line, np.minimum(steps + 1, len(points)))
    rule = markup.formula(
        f"P({for_html(surface.tag)}) = σ({symbol('w', 'Across the picture.')} × length "
        f"+ {symbol('b', 'Up the picture.')})"
    )
    for step in steps.tolist():
        rows = []
        for name, colour, mark in styles:
            path = surface.paths[name]
            at = min(step, len(path.losses) - 1)
            rows.append(
                [
                    markup.coloured(f"{_MARKS[mark]} {name}", colour),
                    *map(fixed, path.points[at]),
                    fixed(path.losses[at], 3),
                ]
            )
        endings = (
            f"{name}: {path.ending}"
            for name, path in surface.paths.items()
            if path.ending and step >= len(path.losses) - 1
        )
        scene.labels.append(f"Step {step} of {N_STEPS}")
        scene.panel.append(
            markup.title("Is a long word likelier to have this tag?")
            + rule
            + markup.tight(markup.table(rows, ["", "w", "b", "loss"]))
            + markup.text(_LESSONS[family])
            + markup.note(
                f"✚ is near the lowest point, at {fixed(least, 3)}. Click anywhere to start there. "
                + " ".join(endings)
            )
        )
    return scene
