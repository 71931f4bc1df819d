"""A trained classifier at work, what retraining does to word vectors, and two tasks against one."""

from collections import Counter

import numpy as np
from scipy.special import expit, softmax

from engine.tagging import Evaluation, WindowClassifier
from engine.tagging.base import Sentences
from pages.classifier.runs import Outcome
from pages.classifier.train_runs import Retraining
from pages.tagging.sentences import tagged_sentence
from ui import figures, markup, spacing, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, percent, symbol
from ui.scene import Scene

N_TAGS, N_LABELS = 6, 22
SHAPES = {
    "square": "■",
    "diamond": "◆",
    "triangle-up": "▲",
    "triangle-down": "▼",
}  # of the commonest tags
MAP_AREA = (560.0, 400.0)


def tag_scene(
    outcome: Outcome, model: WindowClassifier | None, score: Evaluation | None, words: list[str]
) -> Scene:
    """The window slides over a sentence. Without a model yet, there is only the live loss."""
    history = outcome.history
    layout = figures.figure(350, margin={"l": 70, "r": 8, "t": 26, "b": 44})
    top = 1.1 * max(history.curve("validation")[min(1, len(history.measured) - 1) :].max(), 0.01)
    figures.place_axes(
        layout, 1, figures.axis("Epoch", (0, outcome.epochs), (0.62, 1)), figures.axis("", (0, top))
    )
    layout["layout"]["annotations"] = [
        figures.caption("<b>Loss</b>: validation, and training (dotted)", 0.62, 1)
    ]
    scene = Scene(layout, "The classifier's scores for one window", step_ms=1000)
    epochs = np.array(history.measured) / outcome.steps_per_epoch
    for name, dash in (("training", "dot"), ("validation", "solid")):
        scene.add(figures.line(theme.INK, 2.5, dash, x=epochs, y=history.curve(name)))
    if model is None or score is None:
        scene.panel = [
            markup.title("Training")
            + markup.text(
                f"So far {percent(history.curve('validation accuracy')[-1])} of the held-out words are right."
            )
        ]
        return scene

    scores = model.values(model.network_.scores[0], Sentences.of([words]))
    shown = {"softmax": softmax(scores, axis=1), "logistic": expit(scores)}.get(model.loss, scores)
    ranked = np.argsort(-scores, axis=1, kind="stable")[:, :N_TAGS]
    tags = np.array([*map(for_plot, model.tags_)], object)
    values = np.take_along_axis(shown, ranked, axis=1)
    y = np.arange(ranked.shape[1])
    margin = model.loss == "margin"
    limits = figures.padded([0, *values.ravel()], 0.1) if margin else (0, 1.15)
    x_axis = figures.axis(
        "Score" if margin else "Probability",
        limits,
        (0, 0.52),
        tickvals=None if margin else [0, 0.5, 1],
    )
    figures.place_axes(layout, 2, x_axis, figures.bare_axis((N_TAGS - 0.4, -0.6)))
    layout["layout"]["annotations"].append(
        figures.caption("<b>The centre word's likeliest tags</b>", 0, 1)
    )
    scene.add(figures.bars(theme.BLUE, y=y, orientation="h", **figures.on(2)), x=values)
    names = figures.words(
        theme.INK,
        16,
        x=np.full(len(y), limits[0]),
        y=y,
        textposition="middle left",
        **figures.on(2),
    )
    scene.add(names, text=[[f"{tag}\u00a0" for tag in row] for row in tags[ranked]])
    numbers = figures.words(theme.INK, 15, y=y, textposition="middle right", **figures.on(2))
    scene.add(
        numbers,
        x=np.maximum(values, 0),
        text=[[f"\u00a0{fixed(value)}" for value in row] for row in values],
    )

    predicted = [model.tags_[tag] for tag in ranked[:, 0]]
    summary = _summary(outcome, model, score)
    for t, word in enumerate(words):
        inside = range(t - model.window, t + model.window + 1)
        shown_tags = [tag if i <= t else "·" for i, tag in enumerate(predicted)]
        scene.tables.append(
            f'<div class="large">{tagged_sentence(words, {"": shown_tags}, [t], framed=inside)}</div>'
        )
        scene.labels.append(f"Window on “{word}”")
        unknown = markup.note(
            f"“{for_html(word)}” has no vector of its own, and shares that of all unknown words."
        )
        scene.panel.append(summary + unknown * (word.lower() not in model.inputs_.rows))
    scene.opening = int(np.sort(shown, axis=1)[:, -1].argmin())
    return scene


def _summary(outcome: Outcome, model: WindowClassifier, score: Evaluation) -> str:
    sizes = [
        node.value.shape for node in model.network_.graph.variables.values() if node.name == "W"
    ]
    x = symbol(
        "x",
        f"The vectors of the {2 * model.window + 1} words in the "
        f"frame{', and of the centre word’s spelling' * model.spelling}.",
    )
    layers = (
        f"{x}"
        if not model.hidden
        else f"{model.activation}({'…' * (len(model.hidden) > 1)}W{x} + b)"
    )
    rows = [
        ["All words", percent(score.accuracy)],
        ["Known words", percent(score.known_accuracy)],
        ["Unknown words", percent(score.unknown_accuracy)],
    ]
    rows += [["Span F1", percent(score.spans.f1)]] if score.spans else []
    return (
        markup.title("The network")
        + markup.formula(
            f"scores = U {layers} + c",
            f"<small>{' → '.join(str(n) for n in (sizes[0][0], *(s[1] for s in sizes)))} numbers</small>",
        )
        + markup.title("Right on held-out sentences")
        + markup.table(rows)
        + markup.note(
            f"{outcome.n_sentences:,} sentences trained {outcome.n_parameters:,} "
            f"parameters. {outcome.history.ending}"
        )
    )


def retraining_scene(found: Retraining) -> Scene:
    layout = figures.figure(margin={"l": 4, "r": 12, "t": 26, "b": 44})
    figures.place_axes(
        layout,
        1,
        figures.bare_axis((0, MAP_AREA[0]), (0, 0.6)),
        figures.bare_axis((0, MAP_AREA[1])),
    )
    sizes = list(found.costs)
    ticks = figures.log_ticks(sizes)
    unseen = {
        name: np.array([own[name].unseen for own in found.costs.values()])
        for name in ("frozen", "retrained")
    }
    y_axis = figures.axis(
        "", figures.padded(np.nan_to_num([*unseen.values()]).ravel(), 0.2), tickformat=".0%"
    )
    figures.place_axes(
        layout,
        2,
        figures.axis("Training sentences", figures.padded(np.log(sizes)), (0.68, 1), **ticks),
        y_axis,
    )
    usual = [tag for tag, _ in Counter(found.tags).most_common(len(SHAPES))]
    shapes = dict(zip(usual, SHAPES, strict=False))
    keys = [
        (f"{SHAPES[shapes[tag]]} {for_plot(tag)}", theme.category(i)) for i, tag in enumerate(usual)
    ]
    layout["layout"]["annotations"] = [
        figures.caption(f"Filled: seen in {found.size} training sentences. Hollow: unseen", 0, 1),
        figures.caption("<b>Right on unseen words</b>", 0.68, 1),
        *figures.legend(keys, 0.61, 1.06),
        *figures.legend([("━ frozen", theme.INK), ("┅ retrained", theme.HOT)], 1, 0.14),
    ]
    scene = Scene(
        layout, "Retraining moves the seen words and leaves the unseen ones", step_ms=1500
    )
    both = np.vstack([found.before, found.after])
    before, after = (
        spacing.to_area(points, MAP_AREA, 24, both) for points in (found.before, found.after)
    )
    trails = figures.links(before[found.seen], after[found.seen])
    scene.reveal(figures.line(theme.FAINT, 1, x=trails[:, 0], y=trails[:, 1]), [0, len(trails)])
    marker = {
        "color": [
            theme.category(usual.index(tag)) if tag in usual else theme.MUTED for tag in found.tags
        ],
        "symbol": [
            shapes.get(tag, "circle") + "-open" * (not seen)
            for tag, seen in zip(found.tags, found.seen, strict=True)
        ],
        "size": 8,
        "line": {"width": np.where(found.seen, 0, 1.6)},
    }
    hover = [
        f"{for_plot(word)}: {for_plot(tag)}"
        for word, tag in zip(found.words, found.tags, strict=True)
    ]
    scene.add_moving(figures.scatter("markers", marker=marker, hovertext=hover), [before, after])
    moves = np.linalg.norm(after - before, axis=1)
    order = np.argsort(-moves, kind="stable")[:100]
    boxes = np.array([(spacing.text_width(found.words[w], 14) + 4, 17) for w in order])
    labelled = order[spacing.first_that_fit(after[order], boxes, limit=N_LABELS)]
    names = figures.words(
        x=after[labelled, 0],
        y=after[labelled, 1] + 12,
        text=[for_plot(found.words[w]) for w in labelled],
    )
    scene.reveal(names, [0, len(labelled)])
    for name, colour, dash in (("frozen", theme.INK, "solid"), ("retrained", theme.HOT, "dash")):
        scene.add(
            figures.line(
                colour,
                3,
                dash,
                mode="lines+markers",
                x=np.log(sizes),
                y=unseen[name],
                **figures.on(2),
            )
        )

    rows = (
        [
            f"{size:,}",
            *(percent(getattr(own[name], side), 0) for side in ("seen", "unseen") for name in own),
        ]
        for size, own in found.costs.items()
    )
    loss = 100 * np.nanmean(
        unseen["frozen"] - unseen["retrained"] if np.isfinite(unseen["frozen"]).any() else [0]
    )
    scene.labels = ["As learned from raw text", "After retraining"]
    scene.panel = [
        markup.title("Only the seen words move")
        + markup.text(
            "A word gets a gradient only when it is in a training window. Its unseen neighbours stay behind."
        )
        + markup.tight(
            markup.table(
                rows, ["sentences", "seen, frozen", "retrained", "unseen, frozen", "retrained"]
            )
        )
        + markup.text(
            f"On unseen words, retraining {'costs' if loss > 0 else 'gains'} "
            f"<b>{abs(loss):.1f} points</b> on average here."
        )
        + markup.note(
            "These runs read no spelling or context. The map is the plane in which the words moved most."
        )
    ]
    return scene


def task_scene(scores: dict[str, dict[str, list[float]]]) -> Scene:
    layout = figures.figure(margin={"l": 56, "r": 12, "t": 30, "b": 40}, annotations=[])
    scene = Scene(layout, "Each task alone, and both on one hidden layer")
    rows = []
    verdicts = []
    for panel, (task, found) in enumerate(scores.items(), 1):
        values, left = np.nan_to_num([*found.values()]), 0.55 * (panel - 1)
        x_axis = figures.axis(
            "",
            (-0.5, 1.5),
            (left, left + 0.45),
            **figures.ticks(["Alone", "Together"]),
            tickfont={"size": 16},
        )
        figures.place_axes(
            layout,
            panel,
            x_axis,
            figures.axis("", (values.min() - 0.02, values.max() + 0.02), tickformat=".1%"),
        )
        layout["layout"]["annotations"].append(figures.caption(f"<b>{for_plot(task)}</b>", left, 1))
        for pair in values.T:
            scene.add(
                figures.line(
                    theme.FAINT,
                    1.5,
                    mode="lines+markers",
                    x=[0, 1],
                    y=pair,
                    marker={"color": theme.MUTED, "size": 9},
                    **figures.on(panel),
                )
            )
        scene.add(
            figures.line(
                theme.BLUE,
                4,
                mode="lines+markers",
                x=[0, 1],
                y=values.mean(axis=1),
                marker={"size": 15},
                **figures.on(panel),
            )
        )
        rows.append([for_html(task), *map(percent, values.mean(axis=1))])
        alone, together = values
        verdict = (
            "gains"
            if together.min() > alone.max()
            else "loses"
            if together.max() < alone.min()
            else "differs by no more than the seeds do"
        )
        verdicts.append(f"“{for_html(task.rpartition(':')[0])}” {verdict}")
    scene.panel = [
        markup.title("One hidden layer, two outputs")
        + markup.formula(
            "a = f(Wx + b)", "J = J<sub>1</sub>(U<sub>1</sub>a) + J<sub>2</sub>(U<sub>2</sub>a)"
        )
        + markup.table(rows, ["", "alone", "together"])
        + markup.text(f"Trained together, {' and '.join(verdicts)}.")
        + markup.note(
            "Grey lines are single seeds, and blue is their mean. Sharing tends to "
            "help the task with fewer examples."
        )
    ]
    return scene
