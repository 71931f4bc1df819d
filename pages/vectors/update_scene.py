"""The sliding window, and under it every number of one update."""

import numpy as np

from engine.embeddings import Word2Vec
from engine.embeddings.training import noise_table
from engine.embeddings.word2vec import Update
from engine.kernel import Array
from ui import figures, markup, matrices, spacing, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, symbol
from ui.matrices import GAP, cell
from ui.scene import Scene

CONTEXT, CENTRE = theme.GREEN, theme.PINK


def update_scene(words: list[str], model: Word2Vec, pair: int) -> Scene:
    figure = figures.figure(
        74, xaxis=figures.bare_axis((-0.5, len(words) - 0.5)), yaxis=figures.bare_axis((-0.6, 1.2))
    )
    scene = Scene(figure, "A window sliding over the text", step_ms=900)
    scene.opening = min(len(words) + 3, len(model.trace_) - 1)  # a full window, once W₂ has moved
    places = [
        [p for p in range(len(words)) if 0 < abs(p - update.position) <= model.window]
        for update in model.trace_
    ]
    arcs = [_arcs(update.position, near) for update, near in zip(model.trace_, places, strict=True)]
    scene.add_moving(figures.line(CONTEXT, 2), arcs)
    frame = figures.rectangle((-0.47, 0.47), (-0.42, 0.4))
    scene.add_moving(figures.line(CENTRE, 2), [frame + (u.position, 0) for u in model.trace_])
    colours = [
        [
            CENTRE if p == update.position else CONTEXT if p in near else theme.MUTED
            for p in range(len(words))
        ]
        for update, near in zip(model.trace_, places, strict=True)
    ]
    text = [
        f"<b>{for_plot(spacing.shortened(word, (80 if len(words) < 11 else 125) // len(words)))}</b>"
        for word in words
    ]
    scene.add(
        figures.words(
            theme.INK,
            20 if len(words) < 11 else 14,
            x=np.arange(len(words)),
            y=np.zeros(len(words)),
            text=text,
        ),
        textfont_color=colours,
    )
    for index, update in enumerate(model.trace_):
        opened = min(pair, len(update.scores) - 1)
        scene.labels.append(
            f"Pass {index // len(words) + 1}, window {update.position + 1} of {len(words)}"
        )
        scene.tables.append(_numbers(model, update, opened))
        scene.panel.append(_panel(model, update, opened))
    return scene


def _arcs(centre: int, others: list[int]) -> Array:
    """Rows (x, y) of an arc from each of the other places to the centre, with gaps between."""
    turn = np.append(np.linspace(0, np.pi, 16), np.nan)
    spans = np.array(others)[:, None] - centre
    x = centre + spans * (1 + np.cos(turn)) / 2
    y = 0.4 + np.sin(turn) * (0.2 + 0.18 * np.abs(spans))
    return np.column_stack([x.ravel(), y.ravel()])


def _inputs(model: Word2Vec, update: Update, opened: int) -> Array:
    """The words that make up h."""
    return update.context if model.architecture == "cbow" else update.context[opened : opened + 1]


def _numbers(model: Word2Vec, update: Update, opened: int) -> str:
    (w1, w2), size, sampled = update.before, model.vector_size, model.objective != "softmax"
    changes = [after - before for before, after in zip(update.before, update.after, strict=True)]
    inputs, n_words = _inputs(model, update, opened), len(model.vocabulary_)
    x = np.bincount(inputs, minlength=n_words) / len(inputs)
    centre = update.targets[0]
    table = noise_table(model.counts_)
    noise = np.bincount(table) / len(table)
    rows = []
    for word, name in enumerate(model.vocabulary_):
        draws = np.flatnonzero(update.targets == word)
        groups = [
            cell(x[word], 1, 0 if len(inputs) == 1 else 2),
            "".join(cell(value, 2, kind="used" * bool(x[word])) for value in w1[word]),
            "".join(cell(value, 2, kind="used" * bool(len(draws))) for value in w2[word]),
            matrices.blank(4),
        ]
        if len(draws):
            label, error = float(word == centre), update.errors[opened, draws[0]]
            groups[-1] = (
                cell(update.scores[opened, draws[0]], 4)
                + cell(label - error, 1)
                + cell(label, 1, 0)
                + cell(error, 1)
            )
        groups += [
            "".join(cell(value, 0.3) for value in change[word])
            if change[word].any()
            else matrices.blank(size)
            for change in changes
        ]
        groups += [
            f"<td>{model.counts_[word] / model.counts_.sum():.0%}</td><td>{noise[word]:.0%}</td>"
        ] * sampled
        colour = CENTRE if word == centre else CONTEXT if word in update.context else "inherit"
        times = f" ×{len(draws)}" if len(draws) > 1 and word != centre else ""
        rows.append(
            (
                markup.coloured(for_html(spacing.shortened(name, 10)), colour) + times,
                GAP.join(groups),
            )
        )

    heads = [
        (
            symbol(
                "x", "One-hot: a 1 for the input word. In CBOW, the mean of the window's one-hots."
            ),
            1,
        ),
        (symbol("W₁", "The input vectors v. x × W₁ picks the outlined row, h."), size),
        (symbol("W₂", "The output vectors u. The outlined rows are scored against h."), size),
        (
            " · ".join(
                [
                    symbol("score", "h · u"),
                    symbol("p", "The predicted probability."),
                    symbol("y", "1 for the centre word, else 0."),
                    symbol("error", "y − p"),
                ]
            ),
            4,
        ),
        (
            symbol("change of W₁", "Over all of this window's pairs. A blank row does not change."),
            size,
        ),
        (
            symbol("change of W₂", "Over all of this window's pairs. A blank row does not change."),
            size,
        ),
    ]
    heads += [
        (
            symbol(
                "freq · noise",
                "The word's share of the text, and its chance as noise: freq^0.75, rescaled.",
            ),
            2,
        )
    ] * sampled
    return matrices.matrix(heads, rows)


def _panel(model: Word2Vec, update: Update, opened: int) -> str:
    names = [for_html(word) for word in model.vocabulary_]
    centre = markup.coloured(names[update.targets[0]], CENTRE)
    context = [markup.coloured(names[word], CONTEXT) for word in update.context]
    inputs = [", ".join(context)] if model.architecture == "cbow" else context
    pairs = [
        [markup.choice(f"{source} → {centre}", index == opened, pair=index), fixed(1 - errors[0])]
        for index, (source, errors) in enumerate(zip(inputs, update.errors, strict=True))
    ]
    h = update.before[0][_inputs(model, update, opened)].mean(axis=0)
    score, error = update.scores[opened, 0], update.errors[opened, 0]
    p = symbol("p", "The probability given to the centre word.")
    if model.objective == "softmax":
        total = markup.number(float(np.exp(update.scores[opened].astype(float)).sum()))
        squash = markup.fraction(
            f"exp({fixed(score)})", symbol(total, "exp(score), summed over the whole vocabulary.")
        )
    else:
        squash = f"{symbol('σ', 'The sigmoid: 1 / (1 + exp(−score)).')}({fixed(score)})"
    noise = ", ".join(names[word] for word in update.targets[1:])
    return (
        markup.table(pairs, ["this window's pairs", p])
        + markup.note(
            "Textbooks point skip-gram's arrows from the centre outwards. The original code and this "
            "kernel point them inwards: over a whole text, those are the same pairs."
        )
        * (model.architecture == "skipgram")
        + markup.formula(
            f"{symbol('h', 'The hidden vector: x × W₁.', CONTEXT)} = ({', '.join(map(fixed, h))})",
            f"score = h · {symbol('u', 'The centre word’s row of W₂.', CENTRE)} = {fixed(score)}",
            f"{p} = {squash} = {fixed(1 - error)}",
            f"error = 1 − {fixed(1 - error)} = <b>{fixed(error)}</b>",
        )
        + markup.text(
            f"With a rate of {fixed(update.rate)}, each u moves by rate × its error × h, and h by "
            "rate × the sum of error × u. The pairs' moves add up."
        )
        + markup.note(
            f"The noise words of this window: {noise}. A draw of the centre word is skipped."
        )
        * (model.objective != "softmax")
    )
