"""The ranked list of a word's neighbours, and how far it can be trusted."""

from dataclasses import dataclass

import numpy as np

from engine.embeddings import Vectors
from engine.embeddings.evaluation import neighbour_overlap
from engine.kernel import Array
from pages.vectors.runs import SMALL_CORPUS_WORDS, Moment, Training
from ui import markup, theme
from ui.escape import for_html
from ui.markup import fixed, fraction, number, symbol

ENOUGH_OVERLAP, ENOUGH_WORDS = 0.5, 50_000


@dataclass(frozen=True)
class Neighbours:
    moment: Moment
    row: int
    rows: Array
    cosines: Array
    far: Array  # for each: did the map put it far from the word?


def neighbour_panel(training: Training, found: Neighbours, seeds: list[Moment], side: str) -> str:
    word = training.vocabulary[found.row]
    others = [training.vocabulary[row] for row in found.rows]
    heading = markup.title(f"Nearest to {markup.coloured(for_html(word), theme.HOT)}")
    if not others:
        return heading + markup.text("It is the only word of the vocabulary.")
    models = [Vectors(training.vocabulary, moment.vectors(side)) for moment in seeds]
    lists = [dict(model.most_similar(word, len(others))) for model in models]
    far = symbol("↗", "A true neighbour that the map put far away.", theme.HOT)
    head, rows = ["word", "cosine"], []
    for other, row, cosine, is_far in zip(
        others, found.rows, found.cosines, found.far, strict=True
    ):
        agreeing = 1 + sum(other in each for each in lists)
        cells = [markup.choice(for_html(other), word=other) + (far if is_far else "")]
        cells.append(
            fixed(cosine) if seeds else f"{markup.bar(cosine, theme.BLUE)} {fixed(cosine)}"
        )
        cells += [] if training.counts is None else [f"{training.counts[row]:,}"]
        cells += [f"{agreeing} of {len(seeds) + 1}"] if seeds else []
        unstable = 2 * agreeing <= len(seeds) + 1
        rows.append(
            [f'<span class="unstable">{cell}</span>' if unstable else cell for cell in cells]
        )
    head += [] if training.counts is None else ["count"]
    head += [symbol("seeds", "How many seeds have it in their list. Grey: a minority.")] * bool(
        seeds
    )
    vectors = found.moment.vectors(side)
    return (
        heading
        + markup.table(rows, head)
        + _cosine(word, others[0], vectors[found.row], vectors[found.rows[0]], found.cosines[0])
        + (_verdict(training, training.model(side), models[0]) if seeds else "")
    )


def _cosine(word: str, other: str, own: Array, nearest: Array, cosine: float) -> str:
    a = symbol("a", f"The vector of “{word}”: {len(own)} numbers.", theme.HOT)
    b = symbol("b", f"The vector of “{other}”.", theme.BLUE)
    name = symbol("cos", "The cosine of the angle: 1 is the same direction, 0 is unrelated.")
    lengths = " × ".join(
        markup.coloured(number(float(np.linalg.norm(vector))), colour)
        for vector, colour in ((own, theme.HOT), (nearest, theme.BLUE))
    )
    return markup.formula(
        f"{name} = {fraction(f'{a} · {b}', f'|{a}| |{b}|')} = "
        f"{fraction(number(float(own @ nearest)), lengths)} = <b>{fixed(cosine)}</b>"
    )


def _verdict(training: Training, first: Vectors, second: Vectors) -> str:
    spread = training.vocabulary[:: max(len(training.vocabulary) // 100, 1)]
    overlap = neighbour_overlap(first, second, spread)
    size = np.asarray(training.counts).sum()
    text = f"Over the vocabulary, two seeds share {overlap:.0%} of a word's ten nearest."
    if size < ENOUGH_WORDS or (overlap < ENOUGH_OVERLAP and size < SMALL_CORPUS_WORDS):
        return markup.text(f"<b>At {size:,} words, this text is too small to trust.</b> {text}")
    return markup.note(text)
