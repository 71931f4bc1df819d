"""Three measures against the number of topics, and each topic against its partners under other seeds."""

import numpy as np

from pages.topics.count_runs import Rerun, Sweep
from pages.topics.reading import TopicReading
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import number, symbol
from ui.scene import Scene
from ui.spacing import shortened

RECURS_FROM = 0.6
MEASURES = {
    "coherence": (
        "higher",
        "Mean NPMI of each topic's ten top words in windows of ten: do they occur together?",
    ),
    "diversity": ("higher", "The share of all topics' ten top words that are different words."),
    "perplexity": (
        "lower",
        "How surprised the model is by the second half of a held-out document, given the first.",
    ),
}


def sweep_scene(sweep: Sweep, current: int) -> Scene:
    layout = figures.figure(margin={"l": 44, "r": 8, "t": 30, "b": 44}, annotations=[])
    scene = Scene(layout, "Coherence, diversity and perplexity for each number of topics")
    trials = np.array(sweep.trials)
    tried = np.unique(trials[:, 0]).astype(int)
    means = np.array([trials[trials[:, 0] == k, 1:].mean(axis=0) for k in tried])
    best = {}
    for panel, (name, (better, _)) in enumerate(MEASURES.items(), 1):
        values, mean, left = trials[:, panel], means[:, panel - 1], 0.355 * (panel - 1)
        ticks = figures.log_ticks(sweep.sizes)
        x_axis = figures.axis(
            "Number of topics",
            figures.padded(np.log(sweep.sizes), 0.1),
            (left, left + 0.29),
            **ticks,
        )
        figures.place_axes(
            layout, panel, x_axis, figures.axis("", figures.padded(np.nan_to_num(values), 0.1))
        )
        layout["layout"]["annotations"].append(
            figures.caption(f"<b>{name.capitalize()}</b>: {better} is better", left, 1.01)
        )
        dots = {"color": theme.MUTED, "size": 7}
        scene.add(
            figures.scatter(
                "markers", x=np.log(trials[:, 0]), y=values, marker=dots, **figures.on(panel)
            )
        )
        marks = {
            "customdata": tried.tolist(),
            "meta": {"sets": "k", "reach": 25},
            **figures.on(panel),
        }
        scene.add(figures.line(theme.INK, 3, x=np.log(tried), y=mean, **marks))
        if np.isfinite(mean).all():
            at = int((mean if better == "higher" else -mean).argmax())
            best[name] = tried[at]
            ring = {"color": theme.HOT, "size": 18, "symbol": "circle-open", "line": {"width": 3}}
            scene.add(
                figures.scatter(
                    "markers", x=[np.log(tried[at])], y=[mean[at]], marker=ring, **figures.on(panel)
                )
            )
    rows = (
        [
            markup.choice(str(k), k == current, k=k),
            *(number(v) if np.isfinite(v) else "–" for v in row),
        ]
        for k, row in zip(tried.tolist(), means, strict=True)
    )
    verdict = ", ".join(f"{name} <b>{k}</b>" for name, k in best.items())
    scene.panel = [
        markup.title("Means over the seeds")
        + markup.table(
            rows, ["K", *(symbol(name, meaning) for name, (_, meaning) in MEASURES.items())]
        )
        + markup.text(
            f"Best by {verdict}. "
            + "They disagree, as they often do, so read the topics too."
            * (len({*best.values()}) > 1)
        )
        + markup.note(
            f"Each dot is a model of {sweep.n_training:,} of the {sweep.n_documents:,} "
            f"documents; {sweep.n_test:,} "
            "more were held out. Click a K to use it in the other views."
        )
    ]
    return scene


def seed_scene(reading: TopicReading, reruns: list[Rerun]) -> Scene:
    shared = np.array([rerun.overlaps for rerun in reruns]).T
    order = np.argsort(-shared.mean(axis=1), kind="stable")
    recurring = (shared >= RECURS_FROM).sum(axis=1)
    y = np.arange(len(order))
    names = [for_plot(shortened(reading.title(topic), 32)) for topic in order]
    layout = figures.figure(
        max(figures.HEIGHT, 18 * len(order) + 70),
        margin={"l": 250, "r": 8, "t": 24, "b": 44},
        xaxis=figures.axis(
            "Overlap with its partner under another seed",
            (0, 1.13),
            tickformat=".0%",
            tickvals=[0, 0.2, 0.4, 0.6, 0.8, 1],
        ),
        yaxis=figures.axis("", (len(y) - 0.4, -0.6), **figures.ticks(names), tickfont={"size": 14}),
        annotations=[figures.caption("recurs →", RECURS_FROM / 1.13, 1, theme.MUTED)],
    )
    scene = Scene(layout, "How well each topic comes back under other seeds")
    scene.add(figures.line(theme.MUTED, 1.5, "dash", x=[RECURS_FROM] * 2, y=[-0.6, len(y)]))
    topics, values = order.repeat(len(reruns)), shared[order].ravel()
    marker = {
        "color": [reading.colours[topic] for topic in topics],
        "symbol": ["circle" if value >= RECURS_FROM else "circle-open" for value in values],
        "size": [17 if topic == reading.chosen else 12 for topic in topics],
        "line": {"width": [0 if value >= RECURS_FROM else 2.5 for value in values]},
    }
    marks = {"customdata": (topics + 1).tolist(), "meta": {"sets": "topic", "reach": 30}}
    scene.add(figures.scatter("markers", x=values, y=y.repeat(len(reruns)), marker=marker, **marks))
    scene.add(
        figures.words(
            x=np.full(len(y), 1.07), y=y, text=[f"{recurring[t]} of {len(reruns)}" for t in order]
        )
    )

    chosen = reading.chosen
    own = reading.model.top_words(8)[chosen]
    partners = "".join(
        markup.note(f"Seed {rerun.seed}: overlap {rerun.overlaps[chosen]:.0%}")
        + markup.text(
            ", ".join(
                f"<b>{for_html(w)}</b>" if w in own else for_html(w) for w in rerun.words[chosen]
            )
        )
        for rerun in reruns
    )
    overlap = symbol(
        "Overlap", "Σ min(p, q) over all words, for the two topics' distributions p and q."
    )
    scene.panel = [
        markup.title(f"{(recurring == len(reruns)).sum()} of {len(order)} topics recur every time")
        + markup.text(f"{reading.button(chosen)}<br>{for_html(', '.join(own))}")
        + partners
        + markup.note(
            f"{overlap} of {RECURS_FROM:.0%} counts as recurring: a rule of thumb. Click a dot for its words."
        )
    ]
    scene.below = [reading.legend]
    return scene
