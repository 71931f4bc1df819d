"""The encoder reads, the decoder's beam grows as a tree, and attention shows where it looked."""

import numpy as np

from engine.kernel import Array
from engine.language import Translator
from engine.language.base import END, MARKS
from engine.language.scoring import joined
from engine.language.translator import Decoding
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import percent, symbol
from ui.scene import Scene
from ui.spacing import shortened

UNITS_SHOWN, UNIT_HEIGHT = 12, 6
TREE_TOP, TREE_HEIGHT = 160, 270  # pixels
COLUMN = 66


def decode_scene(model: Translator, decoding: Decoding) -> Scene:
    n_read = len(decoding.read)
    n_steps = len(decoding.steps)
    wide = 0.7 if model.attention else 1.0
    columns, beam = max(n_read, n_steps + 1), decoding.steps[0].tokens.shape[1]
    layout = figures.figure(margin={"l": 4, "r": 8, "t": 4, "b": 4}, barmode="overlay")
    figures.place_axes(
        layout,
        1,
        figures.bare_axis((-0.55, columns - 0.45), (0, wide)),
        figures.bare_axis((figures.HEIGHT - 8, 0)),
    )
    layout["layout"]["annotations"] = [
        figures.caption(
            f"<b>Encoder</b>: {UNITS_SHOWN} units of its state at each token", 0, 0.955
        ),
        figures.caption(
            f"<b>Decoder</b>: {'greedy' if beam == 1 else f'the {beam} likeliest beginnings'}",
            0,
            0.645,
        ),
    ]
    scene = Scene(
        layout,
        "Encoding, and decoding as a tree",
        step_ms=900,
        min_width=int(COLUMN * columns / wide),
    )
    read = np.minimum(np.arange(1, n_read + n_steps + 2), n_read)
    grown = np.clip(np.arange(n_read + n_steps + 1) - n_read + 1, 0, n_steps)
    _add_encoder(scene, decoding, read)
    _add_tree(scene, model, decoding, grown)
    if model.attention:
        _add_alignment(scene, decoding, grown)

    for t, token in enumerate(decoding.read):
        scene.labels.append(f"Encode: {token}")
        scene.panel.append(_encoding(model, decoding, t))
    for t in range(n_steps + 1):
        scene.labels.append(f"Decode: step {t + 1}" if t < n_steps else "The translation")
        scene.panel.append(_decoding(model, decoding, t))
    scene.in_sight = [
        wide * (place + 0.5) / columns
        for place in (*range(n_read), *range(1, n_steps + 1), n_steps)
    ]
    return scene


def _add_encoder(scene: Scene, decoding: Decoding, read: Array) -> None:
    x = np.arange(len(decoding.read))
    names = [f"<b>{for_plot(shortened(token, 9))}</b>" for token in decoding.read]
    scene.add(figures.words(theme.FAINT, 14, x=x, y=np.full(len(x), 36), text=names))
    scene.reveal(figures.words(theme.INK, 14, x=x, y=np.full(len(x), 36), text=names), read)
    states = decoding.states[:, :UNITS_SHOWN]
    t, unit = np.indices(states.shape).reshape(2, -1)
    colours = [theme.BLUE if value > 0 else theme.HOT for value in states.ravel()]
    opacity = 0.8 * np.abs(states.ravel()) / (np.abs(states).max() or 1)
    cells = figures.tiles(colours, opacity, t, 50 + UNIT_HEIGHT * (unit + 0.5), (0.55, UNIT_HEIGHT))
    scene.reveal(cells, states.shape[1] * read)


def _alive(decoding: Decoding, t: int) -> list[int]:
    """The hypotheses of step t, without those that had ended before it."""
    step = decoding.steps[t]
    return [
        place
        for place, parent in enumerate(step.parents[0])
        if np.isfinite(step.scores[0, place])
        and (t == 0 or decoding.steps[t - 1].tokens[0, parent] != END)
    ]


def _add_tree(scene: Scene, model: Translator, decoding: Decoding, grown: Array) -> None:
    beam = decoding.steps[0].tokens.shape[1]
    heights = TREE_TOP + TREE_HEIGHT * (np.arange(beam) + 0.5) / beam
    nodes = [(t, place) for t in range(len(decoding.steps)) for place in _alive(decoding, t)]
    counts = np.searchsorted([t for t, _ in nodes], grown)
    ends = np.array([(t + 1, heights[place]) for t, place in nodes])
    starts = np.array([(t, heights[decoding.steps[t].parents[0, place]]) for t, place in nodes])
    edges = figures.links(starts + (0.36, 0), ends - (0.36, 0))
    scene.reveal(figures.line(theme.MUTED, 1.3, x=edges[:, 0], y=edges[:, 1]), 3 * counts)
    won = [number for number, (t, place) in enumerate(nodes) if decoding.best[t : t + 1] == [place]]
    best = figures.links(starts[won] + (0.36, 0), ends[won] - (0.36, 0))
    scene.reveal(
        figures.line(theme.BLUE, 5, x=best[:, 0], y=best[:, 1]),
        [0] * (len(grown) - 1) + [len(best)],
    )
    scene.add(figures.words(theme.MUTED, 14, x=[0], y=[heights[0]], text=["⟨start⟩"]))
    tokens = [
        for_plot(shortened(model.target_vocabulary_[decoding.steps[t].tokens[0, place]], 8))
        for t, place in nodes
    ]
    scene.reveal(
        figures.words(
            theme.INK, 15, x=ends[:, 0], y=ends[:, 1], text=[f"<b>{token}</b>" for token in tokens]
        ),
        counts,
    )
    chances = [_share(decoding.steps[t].scores[0, place]) for t, place in nodes]
    scene.reveal(
        figures.words(theme.MUTED, 12, x=ends[:, 0], y=ends[:, 1] + 17, text=chances), counts
    )


def _add_alignment(scene: Scene, decoding: Decoding, grown: Array) -> None:
    """The winner's attention, a row for each token that it wrote."""
    weights = np.array(
        [np.asarray(decoding.steps[t].attention)[0, place] for t, place in enumerate(decoding.best)]
    )
    written = [*decoding.translation, MARKS[END]][: len(weights)]

    def named(tokens: list[str]) -> dict[str, object]:
        ticks = figures.ticks([for_plot(shortened(token, 9)) for token in tokens])
        return ticks | {"showgrid": False, "tickfont": {"size": 13}}

    x_axis = figures.axis(
        "", (-0.5, weights.shape[1] - 0.5), (0.785, 1), **named(decoding.read), tickangle=-60
    )
    figures.place_axes(
        scene.figure,
        2,
        x_axis,
        figures.axis("", (len(weights) - 0.5, -0.5), (0.17, 0.94), **named(written)),
    )
    scene.figure["layout"]["annotations"].append(
        figures.caption("<b>Attention</b> of the winner", 0.785, 0.955)
    )
    y, x = np.indices(weights.shape).reshape(2, -1)
    opacity = 0.04 + 0.96 * weights.ravel()
    cells = figures.tiles(theme.VIOLET, opacity, x, y, (0.94, 0.94), **figures.on(2))
    scene.reveal(cells, weights.shape[1] * np.minimum(grown, len(weights)))


def _share(log_probability: float) -> str:
    return (
        percent(np.exp(log_probability))
        if log_probability > -7
        else markup.exponential(log_probability, 1)
    )


def _encoding(model: Translator, decoding: Decoding, t: int) -> str:
    last = t == len(decoding.read) - 1
    handover = "Its last state is the <b>context</b>, from which the decoder starts. " + (
        "With attention, the states at all the tokens stay available too."
        if model.attention
        else "It is all that the decoder will know of the source."
    )
    return (
        markup.title(f"The encoder reads “{for_html(decoding.read[t])}”")
        + markup.formula(
            f"h = {model.cell.upper()}({symbol('x', 'The vector of this token.')}, "
            f"{symbol('h′', 'The state before.')})"
        )
        + markup.text(
            handover if last else "Nothing is written yet. It only folds each token into its state."
        )
        + markup.note("A second encoder reads from the other end, and the picture shows their sum.")
        * model.bidirectional
        + markup.note("The source is reversed, so its first word is read last.") * model.reverse
    )


def _decoding(model: Translator, decoding: Decoding, t: int) -> str:
    finished, t = t == len(decoding.steps), min(t, len(decoding.steps) - 1)
    step, rows = decoding.steps[t], []
    for place in np.flatnonzero(np.isfinite(step.scores[0])).tolist():
        tokens, at = list[int](), place
        for earlier in reversed(decoding.steps[: t + 1]):
            tokens.insert(0, int(earlier.tokens[0, at]))
            at = earlier.parents[0, at]
        text = joined(
            [model.target_vocabulary_[token] for token in tokens[: [*tokens, END].index(END) + 1]]
        )
        before = decoding.steps[t - 1].scores[0, step.parents[0, place]] if t else 0
        product = (
            "" if finished else f"{_share(before)} × {_share(np.log(step.chances[0, place]))} = "
        )
        rows.append(
            markup.text(
                f"{for_html(text)}<br><small>{product}<b>{_share(step.scores[0, place])}</b></small>"
            )
        )
    if finished:
        translation = markup.coloured(for_html(joined(decoding.translation)), theme.BLUE)
        return (
            markup.title("The translation")
            + markup.formula(translation)
            + markup.text(
                f"The model gives it <b>{_share(step.scores[0, 0])}</b>. The best has ended, "
                "and the others can only get less likely."
            )
            + markup.title("The runners-up") * bool(rows[1:])
            + "".join(rows[1:])
        )
    return (
        markup.title(f"Step {t + 1}: extend, and keep {len(rows)}")
        + markup.note(
            "Every beginning is tried with every next token. Its probability is "
            "that so far × that of the token."
        )
        + "".join(rows)
    )
