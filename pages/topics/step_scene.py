"""Gibbs steps in four phases: take a word out, weigh the topics, draw one, and put it back."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.kernel import Array
from engine.topics import LDA
from engine.topics.steps import GibbsStep
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import number, symbol
from ui.scene import Scene
from ui.spacing import shortened

PHASES = ("Take out", "Weigh", "Draw", "Put back")
MAX_ROWS = 6
HEIGHT, TOP, STRIP = 350, 52, 308  # pixels
COLUMNS = (0.235, 0.475, 0.79)  # where each bar starts
BAR = 0.085


def step_scene(
    model: LDA,
    steps: Sequence[GibbsStep],
    titles: Sequence[str],
    colours: Sequence[str],
    pager_html: str = "",
) -> Scene:
    layout = figures.figure(
        HEIGHT,
        xaxis=figures.bare_axis((0, 1)),
        yaxis=figures.bare_axis((HEIGHT - 16, 0)),
        barmode="overlay",
    )
    scene = Scene(layout, "The weight of each topic for one word, and the draw", step_ms=900)
    heads = (
        "<b>Does the document use it?</b><br>n<sub>dk</sub> + α",
        "<b>× Does it use the word?</b><br>(n<sub>wk</sub> + β) / (n<sub>k</sub> + Vβ)",
        "<b>= Chance</b><br>as a share of the sum",
    )
    scene.add(
        figures.words(theme.INK, 15, x=COLUMNS, y=[20] * 3, text=heads, textposition="middle right")
    )
    frames = [_frame(model, step, phase, titles, colours) for step in steps for phase in range(4)]
    traces = {
        "bars": figures.bars(theme.MUTED, orientation="h", hoverinfo="skip"),
        "labels": figures.words(theme.INK, 15, textposition="middle right"),
        "strip": figures.words(theme.PAPER, 15),
        "draw": figures.words(theme.INK, 15),
    }
    for name, trace in traces.items():
        scene.add(trace, **{key: [frame[name][key] for frame in frames] for key in frames[0][name]})
    for at, step in enumerate(steps):
        word = model.vocabulary_[step.word]
        for phase, name in enumerate(PHASES):
            scene.labels.append(f"{name}: {word}")
            scene.panel.append(_panel(model, step, phase, colours))
            scene.tables.append(_text(model, steps, at, phase == 3, colours) + pager_html)
    # It opens on a draw that was in real doubt.
    certainty = [step.probabilities.max() - (step.new != step.old) for step in steps]
    scene.opening = 4 * int(np.argmin(certainty)) + 2
    return scene


def _frame(
    model: LDA, step: GibbsStep, phase: int, titles: Sequence[str], colours: Sequence[str]
) -> dict[str, dict[str, Any]]:
    """The attributes of each trace in one phase."""
    chances = step.probabilities
    rank = chances + np.isin(np.arange(len(chances)), [step.old, step.new])
    rows = np.sort(np.argsort(-rank, kind="stable")[:MAX_ROWS])
    pitch = min((STRIP - 38 - TOP) / len(rows), 75)
    y = TOP + pitch * (np.arange(len(rows)) + 0.5)
    back = (np.arange(len(chances)) == step.new) * (phase == 3)
    changed = {0: step.old, 3: step.new}.get(phase)

    def count(values: Array, k: int) -> str:
        text = f"{values[k] + back[k]:,}"
        return f"<b>{text}{'↓↑'[phase == 3]}</b>" if k == changed else text

    beta = number(model.beta_, 2)
    beta_sum = number(model.beta_ * len(model.vocabulary_))
    texts = [
        [for_plot(shortened(titles[k], 25)) for k in rows],
        [f"{count(step.in_document, k)} + {number(model.alpha_[k], 2)}" for k in rows],
        [
            f"({count(step.of_word, k)} + {beta}) / ({count(step.totals, k)} + {beta_sum})"
            for k in rows
        ],
        [f"<b>{markup.percent(chances[k])}</b>" if phase in (1, 2) else "" for k in rows],
    ]
    factors = (
        step.document_factor / step.document_factor.max(),
        step.word_factor / step.word_factor.max(),
        1.5 * chances,
    )
    lengths = np.array([BAR * factor[rows] for factor in factors]) * (phase in (1, 2))
    label_x = np.concatenate([np.zeros(len(rows)), np.repeat(COLUMNS, len(rows))])
    order = np.array(step.order if phase >= 2 else [], int)
    starts = chances[order].cumsum() - chances[order]
    wide = chances[order] > 0.03
    thickness = min(0.28 * pitch, 16)
    return {
        "bars": {
            "x": np.append(
                2.3 * lengths.ravel() * np.repeat([1, 1, 0.68], len(rows)), chances[order]
            ),
            "base": np.append(np.repeat(COLUMNS, len(rows)), starts),
            "y": np.append(np.tile(y + 4 + thickness / 2, 3), np.full(len(order), STRIP + 8)),
            "width": np.append(np.full(3 * len(rows), thickness), np.full(len(order), 28)),
            "marker_color": [colours[k] for k in (*np.tile(rows, 3), *order)],
        },
        "labels": {
            "x": label_x,
            "y": np.tile(y - 3, 4),
            "text": [text for column in texts for text in column],
        },
        "strip": {
            "x": (starts + chances[order] / 2)[wide],
            "y": np.full(wide.sum(), STRIP + 8),
            "text": [f"<b>{k + 1}</b>" for k in order[wide]],
        },
        "draw": {
            "x": np.array([step.draw, np.clip(step.draw, 0.05, 0.95)][: 2 * (phase >= 2)]),
            "y": np.array([STRIP - 12, STRIP - 28][: 2 * (phase >= 2)]),
            "text": ["▼", f"<b>u = {step.draw:.3f}</b>"][: 2 * (phase >= 2)],
        },
    }


def _text(
    model: LDA, steps: Sequence[GibbsStep], at: int, is_back: bool, colours: Sequence[str]
) -> str:
    """Every word with its topic as it is now. A click goes to that word's step."""
    parts = []
    for place, step in enumerate(steps):
        topic = step.new if place < at + is_back else step.old
        word = for_html(model.vocabulary_[step.word])
        html = (
            f"{word}<sub>?</sub>"
            if place == at and not is_back
            else markup.mark(f"{word}<sub>{topic + 1}</sub>", colours[topic])
        )
        parts += [" │ "] * (place > 0 and step.document != steps[place - 1].document)
        parts.append(markup.choice(html, place == at, step=4 * place + 2))
    return markup.prose("".join(parts))


def _panel(model: LDA, step: GibbsStep, phase: int, colours: Sequence[str]) -> str:
    word = for_html(model.vocabulary_[step.word])
    old = step.old
    new = step.new
    named = [markup.mark(f"topic {k + 1}", colours[k]) for k in (old, new)]
    n_dk = symbol("n<sub>dk</sub>", "The other words of this document that have topic k.")
    n_wk = symbol(
        "n<sub>wk</sub>", "The other occurrences of this word, anywhere, that have topic k."
    )
    n_k = symbol("n<sub>k</sub>", "All other words that have topic k.")
    alpha = symbol("α", "The prior count of each topic in a document.")
    beta = symbol("β", "The prior count of each word in a topic.")
    size = symbol("V", f"The size of the vocabulary: {len(model.vocabulary_):,}.")
    rule = markup.formula(
        f"weight = ({n_dk} + {alpha}) × {markup.fraction(f'{n_wk} + {beta}', f'{n_k} + {size}{beta}')}"
    )
    k = new if phase > 1 else int(step.probabilities.argmax())
    weight = step.document_factor[k] * step.word_factor[k]
    worked = markup.text(f"For {markup.mark(f'topic {k + 1}', colours[k])}:") + markup.formula(
        f"weight = {number(step.document_factor[k])} × {number(step.word_factor[k])} = {number(weight)}",
        f"chance = {markup.fraction(number(weight), number(step.total))} = "
        f"<b>{markup.percent(step.probabilities[k])}</b>",
    )
    story = [
        f"It had {named[0]}. Three counts of that topic go down by one, so that "
        "the word has no say in its own draw.",
        "A topic must suit both the document and the word: one small factor makes the product small.",
        f"The chances are laid end to end, the old topic first. A random number u falls in {named[1]}.",
        f"It {'stays in' if new == old else 'moves to'} {named[1]}, whose three counts "
        "go up by one. The next word sees them.",
    ][phase]
    unseen = len(step.totals) - MAX_ROWS
    return (
        markup.title(f"{phase + 1}. {PHASES[phase]}: “{word}”")
        + markup.text(story)
        + rule
        + worked * (phase in (1, 2))
        + markup.note(
            "Click any word under the picture."
            + f" The {unseen} least likely topics have no row." * (unseen > 0)
        )
    )
