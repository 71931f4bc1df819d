"""Mixes drawn from Dirichlet(α) as points in a triangle, for larger and smaller α."""

import numpy as np

from pages.topics.story_runs import StorySettings
from ui import figures, markup, theme
from ui.scene import Scene

SCALES = (0.1, 0.3, 1, 3, 10, 30, 100)
N_POINTS, N_BARS = 500, 14
CORNERS = np.array([(0, 0), (1, 0), (0.5, 0.75**0.5)])


def simplex_scene(settings: StorySettings) -> Scene:
    alpha = np.array(settings.alphas)
    k, corners = len(alpha), CORNERS[: len(alpha)]
    mixes = [settings.planted(scale, N_POINTS).doc_topic for scale in SCALES]
    layout = figures.figure(margin={"l": 4, "r": 8, "t": 24, "b": 40}, barmode="overlay")
    figures.place_axes(
        layout,
        1,
        figures.bare_axis((-0.1, 1.1), (0, 0.58)),
        figures.bare_axis((-0.08, 0.95), scaleanchor="x"),
    )
    x_axis = figures.axis("Share of each topic", (0, 1), (0.64, 1), tickformat=".0%")
    figures.place_axes(layout, 2, x_axis, figures.bare_axis((N_BARS - 0.4, -0.6)))
    layout["layout"]["annotations"] = [
        figures.caption(f"<b>{N_POINTS} documents</b>; ✚ is their expected mix", 0, 1),
        figures.caption(f"<b>The first {N_BARS}</b>", 0.64, 1),
    ]
    scene = Scene(
        layout,
        "Mixes of topics drawn from a Dirichlet distribution",
        step_ms=900,
        opening=SCALES.index(1),
    )
    scene.add(figures.line(theme.MUTED, 1.5, x=[*corners[:, 0], 0], y=[*corners[:, 1], 0]))
    for topic, (x, y) in enumerate(corners):
        scene.add(
            figures.words(
                theme.category(topic),
                16,
                x=[x],
                y=[y + (0.05 if y else -0.05)],
                text=[f"<b>Topic {topic + 1}</b>"],
            )
        )
    parts = [mix[mix[:, :3].sum(axis=1) > 0, :3] for mix in mixes]
    dots = figures.scatter("markers", marker={"color": theme.INK, "size": 6, "opacity": 0.35})
    scene.add_moving(dots, [part / part.sum(axis=1, keepdims=True) @ corners for part in parts])
    x, y = alpha[:3] / alpha[:3].sum() @ corners
    scene.add(figures.words(theme.HOT, 26, x=[x], y=[y], text=["✚"]))
    for topic in range(k):
        shares = [mix[:N_BARS, topic] for mix in mixes]
        starts = [mix[:N_BARS, :topic].sum(axis=1) for mix in mixes]
        bars = figures.bars(
            theme.category(topic), y=np.arange(N_BARS), width=0.8, orientation="h", **figures.on(2)
        )
        scene.add(
            bars | {"hoverinfo": "skip"},
            x=shares,
            base=starts,
        )
        scene.add(
            figures.words(theme.PAPER, 13, y=np.arange(N_BARS), **figures.on(2)),
            x=[start + share / 2 for start, share in zip(starts, shares, strict=True)],
            text=[[str(topic + 1) if share > 0.05 else "" for share in own] for own in shares],
        )
    for scale, mix in zip(SCALES, mixes, strict=True):
        rows = (
            [
                markup.coloured(f"Topic {t + 1}", theme.category(t)),
                f"{scale * alpha[t]:g}",
                markup.percent(alpha[t] / alpha.sum(), 0),
                markup.percent(mix[:, t].mean(), 0),
            ]
            for t in range(k)
        )
        scene.labels.append(f"α × {scale:g}")
        scene.panel.append(
            markup.title(f"α sums to {scale * alpha.sum():g}")
            + markup.table(
                rows,
                [
                    "",
                    "α",
                    markup.symbol("α / Σα", "The expected share of the topic."),
                    "mean drawn",
                ],
            )
            + markup.text(
                "α's <b>shape</b> sets the mean mix. Its <b>size</b> sets how close "
                "each document stays to that mean."
            )
            + markup.text(
                f"Here a document's largest topic takes <b>{mix.max(axis=1).mean():.0%}</b> of "
                "it, on average. Step through the sizes."
            )
            + markup.note(
                "The triangle shows how the first three topics divide their part of a document."
            )
            * (k > 3)
        )
    return scene
