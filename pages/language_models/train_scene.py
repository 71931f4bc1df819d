"""The loss falls, and the samples improve."""

from collections.abc import Sequence

import numpy as np

from engine.kernel import Array
from engine.language.base import MARKS, UNKNOWN
from pages.language_models.runs import (
    CELL_COLOURS,
    CELLS,
    ORDERS,
    SAMPLE_LENGTHS,
    TrainSettings,
    Writer,
)
from ui import figures, markup, theme
from ui.escape import for_html
from ui.markup import fixed, number, symbol
from ui.scene import Scene

HEIGHT, CURVE_POINTS = 320, 100


def train_scene(
    writer: Writer, counted: float | None, prompt: str, settings: TrainSettings
) -> Scene:
    model, history, colour = writer.model, writer.model.history_, CELL_COLOURS[writer.model.cell]
    held_out, gram = history.curve("validation"), f"{ORDERS[model.unit]}-gram"
    steps, training = _smoothed_bits(history.losses, model.steps)
    lowest = np.nanmin([held_out.min(), training.min(), np.log2(counted or np.nan)])
    # The untrained loss is far above the rest, so only a quarter of the way to it is shown.
    highest = max(held_out[:2][-1], np.log2(counted or 1), held_out[-1])
    highest += (held_out[0] - lowest) / 4 + 0.1
    layout = figures.figure(
        HEIGHT,
        margin={"l": 52, "r": 12, "t": 8, "b": 42},
        xaxis=figures.axis("Training step", (0, 1.01 * model.steps)),
        yaxis=figures.axis(f"J: bits a {model.unit}", (max(lowest - 0.25, 0), highest)),
        annotations=figures.legend(
            [
                ("━ held out", colour),
                ("─ in training", theme.MUTED),
                (f"┅ {gram}, held out", theme.INK),
            ],
            1,
            1,
        ),
    )
    scene = Scene(layout, "The loss of the language model over its training", step_ms=900)
    if counted:
        scene.add(figures.line(theme.INK, 2, "dash", x=[0, model.steps], y=[np.log2(counted)] * 2))
    reached = np.searchsorted(steps, history.measured, side="right")
    reached[-1] = len(steps)
    scene.reveal(figures.line(theme.MUTED, 1.2, x=steps, y=training), reached)
    scene.reveal(
        figures.line(colour, 3.5, mode="lines+markers", x=np.array(history.measured), y=held_out),
        range(1, len(held_out) + 1),
    )

    completion = _completion(writer, prompt, settings)
    j = symbol(
        "J",
        f"The mean surprise at a held-out {model.unit}: −log₂ of the probability that it got.",
    )
    perplexity = symbol(
        "Perplexity", "It is as unsure as if it chose among this many equally likely tokens."
    )
    for step, bits, sample in zip(history.measured, held_out, writer.samples, strict=False):
        rows = [
            [markup.coloured(CELLS[model.cell], colour), fixed(bits), f"<b>{number(2**bits)}</b>"],
            [
                f"Kneser–Ney {gram}",
                *((fixed(np.log2(counted)), number(counted)) if counted else "……"),
            ],
            [
                "Blind guessing",
                fixed(np.log2(len(model.vocabulary_))),
                number(len(model.vocabulary_)),
            ],
        ]
        scene.labels.append(f"Step {step:,} of {model.steps:,}")
        scene.tables.append(
            markup.note(f"What it writes by itself after {step:,} steps:")
            + f'<p class="sample">{for_html(sample)}</p>'
        )
        scene.panel.append(
            markup.formula(f"{perplexity} = 2<sup>{j}</sup>")
            + markup.table(rows, ["held out", "J", "2<sup>J</sup>"])
            + markup.note(
                f"Both learn from the same {writer.n_tokens:,} {model.unit}s. {history.ending}"
            )
            + completion
        )
    return scene


def _smoothed_bits(losses: Sequence[float], n_steps: int) -> Array:
    """Two rows: the last step of each stretch of training so far, and its mean loss in bits."""
    count = np.clip(len(losses) * CURVE_POINTS // n_steps, 1, len(losses))
    stretches = np.array_split(np.array(losses) / np.log(2), count)
    return np.array([np.cumsum([*map(len, stretches)]), [each.mean() for each in stretches]])


def _completion(writer: Writer, prompt: str, settings: TrainSettings) -> str:
    model, tokens = writer.model, writer.tokens(prompt)
    more = model.generate(
        tokens,
        2 * SAMPLE_LENGTHS[model.unit] // 3,
        temperature=settings.temperature,
        random_state=settings.seed,
    )
    start, whole = writer.written(tokens), writer.written([*tokens, *more])
    unknown = [token for token in dict.fromkeys(tokens) if token not in model.vocabulary_]
    return (
        markup.title("The latest model completes your prompt")
        + markup.text(f"<b>{for_html(start)}</b>{for_html(whole[len(start) :])}")
        + markup.note(
            f"Not in its vocabulary, and read as {MARKS[UNKNOWN]}: {for_html(' '.join(unknown))}"
        )
        * bool(unknown)
    )
