"""The pictures of a trial: scores and losses, learning curves, weights, and tagged text."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from engine.tagging import HMM, Evaluation
from engine.tagging.loglinear import LogLinearTagger
from pages.tagging import grid
from pages.tagging.judge_runs import TaggedTexts, Trial
from pages.tagging.runs import MODELS
from pages.tagging.sentences import tagged_sentence
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import percent
from ui.scene import Scene
from ui.spacing import shortened

SENTENCES_A_PAGE = 8
N_WEIGHTS = 9
_COLOURS = MODELS | {"BiRNN": theme.MUTED}
_DASHES = {"HMM": "dot", "MEMM": "dash", "CRF": "solid"}


def _legend(names: Iterable[str], x: float, y: float) -> list[dict[str, Any]]:
    entries = [(f"{figures.DASH_SIGNS[_DASHES[name]]} {name}", MODELS[name]) for name in names]
    return figures.legend(entries, x, y)


def _measures(score: Evaluation) -> dict[str, float]:
    found = {
        "All words": score.accuracy,
        "Known words": score.known_accuracy,
        "Unknown words": score.unknown_accuracy,
    }
    return found | ({"Span F1": score.spans.f1} if score.spans else {})


def accuracy_scene(
    trial: Trial, epochs: int, page: int, recurrent: Evaluation | None = None
) -> Scene:
    scores = trial.scores | ({"BiRNN": recurrent} if recurrent else {})
    measures = {name: _measures(score) for name, score in scores.items()}
    kinds = list(measures["HMM"])
    layout = figures.figure(margin={"l": 50, "r": 12, "t": 30, "b": 44}, barmode="overlay")
    ticks = figures.ticks(kinds) | {"showgrid": False}
    x = figures.axis("", (-0.5, len(kinds) - 0.5), (0, 0.64), **ticks, tickfont={"size": 15})
    figures.place_axes(
        layout, 1, x, figures.axis("Right on held-out sentences", (0, 1.06), tickformat=".0%")
    )
    highest = max([0.1, *(max(losses) for losses in trial.losses.values())])
    x = figures.axis("Pass over the text", (0.7, epochs + 0.3), (0.73, 1), dtick=-(-epochs // 5))
    figures.place_axes(layout, 2, x, figures.axis("Training loss a word", (0, 1.08 * highest)))
    layout["layout"]["annotations"] = _legend(trial.losses, 1, 1)
    scene = Scene(layout, "Each tagger's accuracy, and its loss in training")
    width = 0.88 / len(_COLOURS)
    for place, (name, colour) in enumerate(_COLOURS.items()):
        if name in measures:
            x_at = np.arange(len(kinds)) + (place + 0.5) * width - 0.44
            values = np.nan_to_num([measures[name].get(kind, np.nan) for kind in kinds])
            scene.add(figures.bars(colour, x=x_at, y=values, width=0.92 * width, hoverinfo="skip"))
            text = [percent(measures[name].get(kind, np.nan)).removesuffix("%") for kind in kinds]
            scene.add(figures.words(colour, 15, x=x_at, y=values + 0.03, text=text))
            scene.add(
                figures.words(
                    theme.PAPER, 10, x=x_at, y=[0.03] * len(kinds), text=[name] * len(kinds)
                )
            )
        if losses := trial.losses.get(name):
            curve = {"x": np.arange(1, len(losses) + 1), "y": np.array(losses), **figures.on(2)}
            scene.add(figures.line(colour, 3, _DASHES[name], mode="lines+markers", **curve))

    scene.panel = [_score_panel(trial, scores, measures)]
    scene.below = [_disagreements(trial, page)]
    return scene


def _score_panel(
    trial: Trial, scores: dict[str, Evaluation], measures: dict[str, dict[str, float]]
) -> str:
    first = trial.scores["HMM"]
    rows = [
        [
            kind.removesuffix(" words"),
            *(percent(own.get(kind, np.nan)) for own in measures.values()),
        ]
        for kind in measures["HMM"]
    ]
    if first.spans:
        for kind in ("precision", "recall"):
            shares = (getattr(score.spans, kind, np.nan) for score in scores.values())
            rows.append([f"Span {kind}", *map(percent, shares)])
    errors = np.add.reduceat(first.gold != first.predicted, first.offsets[:-1], dtype=int)
    lengths = np.diff(first.offsets)
    # Errors come in sentences, so the sentence is the unit that was sampled.
    margin = 1.96 * np.linalg.norm(errors - lengths * (1 - first.accuracy)) / lengths.sum()
    return "".join(
        [
            markup.title("On sentences never trained on"),
            markup.table(rows, ["", *(markup.coloured(name, _COLOURS[name]) for name in measures)]),
            markup.text(
                f"{trial.n_training:,} sentences trained, and {len(trial.sentences):,} were held out. "
                f"Of their {len(first.gold):,} words, {(~first.known).sum():,} are "
                + markup.symbol("unknown", "Not in the training sentences, in this spelling.")
                + "."
            ),
            markup.text(
                "The HMM guesses those from their ending and case. The MEMM and the CRF have features, "
                "which you can switch off under More. The BiRNN is the language model lab's two-way LSTM."
            ),
            markup.text("A span with one wrong tag is wholly wrong, so judge by span F1.")
            * bool(first.spans),
            markup.note(
                f"Other test sentences would move the HMM's accuracy by up to ±{100 * margin:.1f} "
                "points (95%). Below are the sentences where the models disagree."
            ),
        ]
    )


def _disagreements(trial: Trial, page: int) -> str:
    differing = {
        s: [t for t, differs in enumerate(grid.disputed(paths)) if differs]
        for s, paths in enumerate(zip(*trial.predicted.values(), strict=True))
        if any(path != paths[0] for path in paths)
    }
    shown, pager = markup.paged(list(differing), page, SENTENCES_A_PAGE)
    sentences = (
        tagged_sentence(
            trial.sentences[s],
            {"true": trial.tags[s]} | {name: paths[s] for name, paths in trial.predicted.items()},
            differing[s],
            reach=40,
        )
        for s in shown
    )
    heading = f"The models disagree on {len(differing):,} of {len(trial.sentences):,} sentences"
    return markup.title(heading) + pager + "".join(sentences)


def size_scene(trial: Trial, curves: dict[int, dict[str, float]]) -> Scene:
    sizes = sorted(curves)
    measure = "Span F1" if trial.scores["HMM"].spans else "Accuracy"
    values = {name: np.nan_to_num([curves[size][name] for size in sizes]) for name in trial.scores}
    ticks = figures.log_ticks(sizes)
    limits = figures.padded([np.log(max(trial.n_training / 64, 1)), *np.log(sizes)])
    layout = figures.figure(
        margin={"l": 60, "r": 12, "t": 12, "b": 44},
        xaxis=figures.axis("Training sentences, on a log scale", limits, **ticks),
        yaxis=figures.axis(
            f"{measure} on held-out sentences",
            figures.padded(np.array([*values.values()])),
            tickformat=".0%",
        ),
        annotations=_legend(values, 0.98, 0.2),
    )
    scene = Scene(layout, "Accuracy against the number of training sentences")
    for name, own in values.items():
        curve = {"x": np.log(sizes), "y": own, "mode": "lines+markers", "marker": {"size": 9}}
        scene.add(figures.line(MODELS[name], 3, _DASHES[name], **curve))
    rows = [[f"{size:,}", *map(percent, curves[size].values())] for size in sizes]
    scene.panel = [
        markup.title(f"{measure} by training size")
        + markup.table(
            rows, ["sentences", *(markup.coloured(name, MODELS[name]) for name in values)]
        )
        + markup.text(
            "Every point is a model trained afresh and tested on the same sentences. A curve that "
            "still climbs at its right end would gain from more tagged text."
        )
    ]
    return scene


def weight_scene(trial: Trial, name: str, tag: str) -> Scene:
    model = trial.models[name]
    if isinstance(model, LogLinearTagger):
        items = (
            model.strongest(tag, N_WEIGHTS) + model.strongest(tag, N_WEIGHTS, against=True)[::-1]
        )
        axis, moves = f"Weight for {for_plot(tag)}", model.transitions_
        about = "A word's score for a tag is the sum of the weights of the features that fire."
    else:
        assert isinstance(model, HMM)
        items = model.strongest(tag, 2 * N_WEIGHTS)
        axis = f"P(word | {for_plot(tag)})"
        moves = np.exp(model.transitions_)
        about = "An HMM has no weights, only counted probabilities."
    values, y = np.array([value for _, value in items]), np.arange(len(items))
    ticks = figures.ticks([for_plot(shortened(label, 34)) for label, _ in items])
    layout = figures.figure(
        margin={"l": 250, "r": 12, "t": 4, "b": 44},
        xaxis=figures.axis(axis, figures.padded([0, *values])),
        yaxis=figures.axis(
            "", (2 * N_WEIGHTS - 0.4, -0.6), **ticks, showgrid=False, tickfont={"size": 15}
        ),
    )
    scene = Scene(layout, "What speaks most for and against a tag")
    colours = [MODELS[name] if value > 0 else theme.FAINT for value in values]
    scene.add(figures.bars(colours, x=values, y=y, orientation="h"))
    after = moves[model.tags_.index(tag)]
    ranked = np.argsort(-after, kind="stable").tolist()
    rows = [
        [markup.choice(for_html(model.tags_[j]), tag=model.tags_[j]), markup.number(after[j], 2)]
        for j in (ranked if len(ranked) < 10 else ranked[:6] + ranked[-3:])
    ]
    scene.panel = [
        markup.title(f"{name}: what makes a word {for_html(tag)}?")
        + markup.text(about)
        + markup.title(f"Most and least welcome after {for_html(tag)}")
        + markup.table(rows, ["next tag", "probability" if name == "HMM" else "weight"])
    ]
    return scene


def text_scene(tagged: TaggedTexts, name: str, corpus_name: str) -> Scene:
    sentences = (tagged_sentence(words, {name: tags}, reach=200) for words, tags in tagged.first)
    scene = Scene.of_html(
        markup.scrolling("".join(sentences)), "The first sentences with their tags"
    )
    scene.panel = [
        markup.title(f"{tagged.n_sentences:,} sentences tagged")
        + markup.text(
            f"The {name} was trained on all of “{for_html(corpus_name)}”. These are the first "
            f"{len(tagged.first)}; the download under the picture has them all."
        )
        + markup.text(
            "A tagger does worse on text unlike its training sentences, and is useless in another "
            "language. Upload your own documents on the Corpus page."
        )
    ]
    return scene
