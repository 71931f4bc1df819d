"""A tiny RNN, unrolled, with every number."""

from dataclasses import dataclass

import numpy as np

from engine.language.experiments import Spelling
from ui import drawing, markup, theme
from ui.escape import for_html
from ui.markup import fixed
from ui.scene import Scene
from ui.settings import Settings, seed_setting, setting

N_UPDATES, MAX_LETTERS = 60, 7
WIDTH, CELL = 940, (50, 25)
HIDDEN_TOP, INPUT_Y = 262, 420


@dataclass(frozen=True)
class HelloSettings(Settings):
    word: str = setting("hello", "Word", max_length=MAX_LETTERS)
    memory: bool = setting(True, "With a hidden state (W)")
    seed: int = seed_setting()


def hello_scene(word: str, updates: list[Spelling]) -> Scene:
    scene = Scene.of_html("", "An unrolled RNN with its numbers")
    scene.tables, scene.step_ms = [_unrolled(word, now) for now in updates], 250
    scene.panel = [_panel(word, now) for now in updates]
    scene.labels = [f"After {count} updates" for count in range(len(updates))]
    return scene


def _unrolled(word: str, now: Spelling) -> str:
    letters = list(dict.fromkeys(word))
    n_steps = len(word) - 1
    wide, tall = CELL
    top = 205 - tall * len(letters)
    bottom = HIDDEN_TOP + tall * len(now.W)
    parts = []
    for text, y in (
        ("P(next)", top + tall * len(letters) / 2),
        ("state h", (HIDDEN_TOP + bottom) / 2),
        ("it reads", INPUT_Y),
    ):
        parts.append(drawing.label(text, 36, y, f"fill:{theme.MUTED}"))
    pitch, bold = (WIDTH - 90) / n_steps, "font-weight:700;font-size:19px"
    for t in range(n_steps):
        x, wanted = 90 + pitch * (t + 0.5), letters.index(word[t + 1])
        right = now.probabilities[t].argmax() == wanted and now.probabilities[t, wanted] > 0.6
        parts += [
            drawing.node(word[t], x, INPUT_Y, theme.GRID, 44),
            drawing.link((x, INPUT_Y - 20), (x, bottom + 3)),
            drawing.label("U", x + 14, bottom + 34, bold),
            drawing.cells(now.hidden[t, :, None], x - wide / 2, HIDDEN_TOP),
            drawing.link((x, HIDDEN_TOP - 3), (x, 209)),
            drawing.label("V", x + 14, 236, bold),
            drawing.cells(now.probabilities[t, :, None], x - wide / 2, top),
            *(
                drawing.label(letter, x - wide / 2 - 13, top + tall * (i + 0.5))
                for i, letter in enumerate(letters)
            ),
            drawing.outline(
                x - wide / 2 - 25, top + tall * wanted - 1, wide + 28, tall + 2, theme.INK
            ),
            drawing.label(
                f"wanted: {word[t + 1]} {'✓' if right else '✗'}",
                x,
                top - 16,
                f"fill:{theme.INK if right else theme.HOT}",
            ),
        ]
        if t and now.W.any():
            y = (HIDDEN_TOP + bottom) / 2
            parts += [
                drawing.link((x - pitch + wide / 2 + 3, y), (x - wide / 2 - 3, y)),
                drawing.label("W", x - pitch / 2, y - 14, bold),
            ]
    return drawing.svg(WIDTH, 445, parts, "The network at each letter")


def _panel(word: str, now: Spelling) -> str:
    letters = list(dict.fromkeys(word))
    tall = 19
    scale = float(max(np.abs(each).max() for each in (now.U, now.W, now.V)))
    lower = 44 + tall * len(letters)
    parts = [
        *(drawing.label(letter, 8, 20 + tall * (i + 0.5)) for i, letter in enumerate(letters)),
        *(
            drawing.label(name, x, y, "font-weight:700")
            for name, x, y in (("U", 84, 9), ("Vᵀ", 228, 9), ("W", 156, lower - 11))
        ),
        *(
            drawing.cells(matrix, x, y, scale, (44, tall))
            for matrix, x, y in ((now.U, 18, 20), (now.V.T, 162, 20), (now.W, 90, lower))
        ),
    ]
    matrices = drawing.svg(300, lower + tall * len(now.W) + 2, parts, "The three matrices").replace(
        '"drawing"', '"drawing" style="max-height:none;max-width:25rem"'
    )
    torn = [
        (t, word.index(word[t]))
        for t in range(len(word) - 1)
        if word[word.index(word[t]) + 1] != word[t + 1]
    ]
    lesson = ""
    if torn:
        (second, first), same = torn[0], not now.W.any()
        names = [for_html(word[i]) for i in (first, first + 1, second + 1)]
        lesson = markup.text(
            f"One “{names[0]}” is followed by “{names[1]}”, and another by “{names[2]}”. "
            + (
                "Without W they get the same h, so the same guess."
                if same
                else "Only W makes their states differ."
            )
        )
    h = markup.symbol("h′", "The state before; zeros at the first letter.")
    x = markup.symbol("x", "The letter as a one-hot row, which picks a row of U.")
    return (
        markup.formula(f"h = tanh({x}U + {h}W), P = softmax(hV)", small=True)
        + matrices
        + markup.text(
            "Every step uses these same three. The loss, the mean of −ln P(wanted), "
            f"is <b>{fixed(now.loss, 3)}</b>."
        )
        + lesson
    )
