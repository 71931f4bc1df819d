"""A text coloured by what the network holds at each token, and one unit's equations."""

from collections.abc import Sequence

import numpy as np

from engine.kernel import Array
from engine.language.base import MARKS, UNKNOWN
from engine.language.recurrent import LayerReading
from engine.neural.recurrent import CELLS
from pages.language_models.runs import InsideSettings, Writer
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, symbol
from ui.scene import Scene
from ui.spacing import shortened, text_width

MAX_TOKENS = {"character": 240, "word": 60}
WIDTH, LINE = 940, 62  # pixels
MOST_SURPRISE = {"character": 8, "word": 14}  # bits, at full colour
# Each part's letter and meaning.
PARTS = {
    "h": ("h", "The hidden state: what the layer passes on."),
    "c": ("c", "The cell state: the LSTM's private memory."),
    "reset": ("r", "The reset gate: how much of the old state the new content may use."),
    "update": ("z", "The update gate: how much of the old state is kept."),
    "input": ("i", "The input gate: how much new content is written."),
    "forget": ("f", "The forget gate: how much of the memory is kept."),
    "output": ("o", "The output gate: how much of the memory is shown."),
    "new": ("n", "The new content."),
}


def colourings(cell: str) -> dict[str, str]:
    states = {"h": "A hidden unit"} | ({"c": "Its cell state"} if cell == "lstm" else {})
    return (
        {"surprise": "Surprise"} | states | {gate: f"Its {gate} gate" for gate in CELLS[cell][:-1]}
    )


def inside_scene(writer: Writer, tokens: Sequence[str], settings: InsideSettings) -> Scene:
    model = writer.model
    reading = model.read(tokens)[min(settings.layer, model.layers) - 1]
    unit = min(settings.number, model.hidden_size) - 1
    surprises = model.surprises([tokens])[:-1]
    part = settings.colour if settings.colour in colourings(model.cell) else "surprise"
    values = surprises if part == "surprise" else reading.parts[part][:, unit]
    scale = MOST_SURPRISE[model.unit] if part == "surprise" else max(float(np.abs(values).max()), 1)

    shown = [{"\n": "↵", "\t": "→"}.get(token, shortened(token, 20)) for token in tokens]
    padding, least = (0, 19) if model.unit == "character" else (14, 0)
    widths = np.array([max(text_width(text, 22) + padding, least) for text in shown])
    x, y = _flowed(widths, shown)
    height = max(figures.HEIGHT, int(y.max()) + LINE)
    key = {
        "surprise": f"<b>Surprise</b>: from none, to full colour at {scale} bits",
        **dict.fromkeys("hc", f"<b>Unit {unit + 1}</b>: blue is positive and orange negative"),
    }.get(part, f"<b>Unit {unit + 1}'s {part} gate</b>: clear is 0, and blue is 1")
    layout = figures.figure(
        height,
        xaxis=figures.bare_axis((-4, WIDTH + 4)),
        yaxis=figures.bare_axis((height - 16, 0)),
        annotations=[figures.caption(key, 0, 0.95)],
    )
    scene = Scene(
        layout,
        "A text coloured by the network's state",
        step_ms=350,
        painted=True,
        min_width=WIDTH - 60,
    )

    colours = [
        theme.AMBER if part == "surprise" else theme.BLUE if value > 0 else theme.HOT
        for value in values
    ]
    opacity = 0.62 * np.minimum(np.abs(values) / scale, 1)
    scene.add(figures.tiles(colours, opacity, x, y, (widths - 1, 40)))
    scene.add(
        figures.words(
            theme.INK,
            22,
            x=x,
            y=y,
            text=[
                for_plot(text) if token in model.vocabulary_ else f"<s>{for_plot(text)}</s>"
                for token, text in zip(tokens, shown, strict=True)
            ],
            customdata=list(range(len(x))),
            meta={"sets": "step", "reach": 45},
        )
    )

    scene.add_moving(
        figures.line(theme.INK, 2.5),
        [(x[t], y[t]) + figures.CORNERS * (widths[t] / 2, 22) for t in range(len(x))],
    )

    telling = _telling_units(reading.parts["h"], tokens, unit if part != "surprise" else -1)
    known = set(model.vocabulary_)
    for t, token in enumerate(tokens):
        name = "a space" if token == " " else f"“{shown[t]}”"
        scene.labels.append(f"After reading {name}")
        scene.panel.append(
            markup.title(f"Unit {unit + 1} reads {for_html(name)}")
            + markup.formula(*_equations(model.cell, reading, t, unit), small=True)
            + markup.text(
                f"It had given this token P = {markup.number(2 ** -surprises[t], 2)}: "
                f"<b>{fixed(surprises[t], 1)} bits</b> of surprise."
            )
            + markup.note(
                f"It is not in the vocabulary: these numbers are for {MARKS[UNKNOWN]}, "
                "which stands for all such tokens."
            )
            * (token not in known)
            + telling
        )
    scene.opening = int(surprises.argmax())
    return scene


def _flowed(widths: Array, tokens: list[str]) -> tuple[Array, Array]:
    """The tokens' centres. A line breaks after a space where one is near its end."""
    centres, left, line = [], 0.0, 0
    for t, width in enumerate(widths):
        coming = tokens[t : t + 14]
        needed = (
            widths[t : t + coming.index(" ")].sum()
            if t and tokens[t - 1] == " " and " " in coming
            else width
        )
        if left + max(needed, width) > WIDTH:
            left, line = 0, line + 1
        centres.append((left + width / 2, 64 + LINE * line))
        left += width
    return np.array(centres)[:, 0], np.array(centres)[:, 1]


def _equations(cell: str, reading: LayerReading, t: int, unit: int) -> list[str]:
    def value(part: str, of: dict[str, Array] = reading.parts) -> str:
        number = float(of[part][t, unit])
        return f"({fixed(number)})" if round(number, 2) < 0 else fixed(number)

    def line(part: str, rule: str, numbers: str) -> str:
        result = fixed(float(reading.parts[part][t, unit]))
        return f"{symbol(*PARTS[part])} = {rule}<br>\u2003= {numbers} = <b>{result}</b>"

    wx = symbol("Wx", "What this token adds, with the bias.")
    uh = symbol("Uh′", "What the previous state of all units adds.")

    def gate(part: str, function: str) -> str:
        numbers = (
            f"{function}({value(part, reading.from_input)} + {value(part, reading.from_state)})"
        )
        return f"{symbol(*PARTS[part])} = {numbers} = <b>{fixed(float(reading.parts[part][t, unit]))}</b>"

    x, u = value("new", reading.from_input), value("new", reading.from_state)
    if cell in ("rnn", "irnn"):
        function = "tanh" if cell == "rnn" else "ReLU"
        return [line("h", f"{function}({wx} + {uh})", f"{function}({x} + {u})")]
    gates = [f"Each gate is σ({wx} + {uh}):", *(gate(part, "σ") for part in CELLS[cell][:-1])]
    if cell == "gru":
        z = value("update")
        return [
            *gates,
            line("new", f"tanh({wx} + r∘{uh})", f"tanh({x} + {value('reset')} × {u})"),
            line("h", "z∘h′ + (1 − z)∘n", f"{z} × {value('h′')} + (1 − {z}) × {value('new')}"),
        ]
    return [
        *gates,
        gate("new", "tanh"),
        line(
            "c",
            "f∘c′ + i∘n",
            f"{value('forget')} × {value('c′')} + {value('input')} × {value('new')}",
        ),
        line(
            "h",
            "o∘tanh(c)",
            f"{value('output')} × tanh({fixed(float(reading.parts['c'][t, unit]))})",
        ),
    ]


def _telling_units(hidden: Array, tokens: Sequence[str], chosen: int) -> str:
    """The units that follow a few simple properties of this text most closely."""
    centred = hidden - hidden.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=0) + 1e-6
    found = {"changes slowest": int((centred[1:] * centred[:-1]).sum(axis=0).argmax())}
    for name, test in (
        ("marks spaces", str.isspace),
        ("marks capitals", str.isupper),
        ("marks vowels", "aeiou".__contains__),
    ):
        marks = np.array([*map(test, tokens)], float)
        if 2 < marks.sum() < len(marks) and len(max(tokens, key=len)) == 1:
            found[name] = int(np.abs((marks - marks.mean()) @ centred).argmax())
    buttons = (
        markup.choice(f"{unit + 1} {name}", unit == chosen, number=unit + 1, colour="h")
        for name, unit in found.items()
    )
    return markup.note(
        f"Click any token; a struck one is unknown. Units to try: {''.join(buttons)}"
    )
