"""Look inside the trained language model."""

from pages.language_models import runs
from pages.language_models.inside_scene import MAX_TOKENS, colourings, inside_scene
from ui.view import View

view = View(
    runs.InsideSettings,
    "The trained network reads a text that it never saw. Colour it by what surprised the network, or by "
    "one of its units or gates.",
)
source, settings, scene = view.corpus(), view.settings, None
writer = view.result(runs.writer(source, settings))
text = settings.text
most = MAX_TOKENS[settings.unit]
with view.explaining():
    if writer:
        tokens = writer.tokens(text) if text else writer.example[:most]
        if len(tokens) > most:
            view.say(f"These are the first {most} of its {len(tokens):,} {settings.unit}s.")
        scene = inside_scene(writer, tokens[:most], settings)
        text = text or " ".join(writer.written(tokens).split("\n"))
view.controls(
    {"text": 5, "colour": 2.4, "number": 1.6},
    ("layer",) * (settings.layers > 1) + runs.MODEL_CONTROLS,
    {"colour": colourings(settings.cell)},
    text=text,
    steps=settings.steps or (writer.model.steps if writer else 1000),
)
view.show(scene)

view.footer(
    {
        "One hidden unit": {"colour": "h"},
        "When does it keep its state?": {"colour": "forget", "cell": "lstm"}
        if settings.cell == "lstm"
        else {"colour": "update", "cell": "gru"},
    },
    r"""
Surprise is $-\log_2 P$ of the token that came. It is high at the start of a word, where anything could
follow, and low at its end.

A **GRU** computes $h = z \circ h' + (1 - z) \circ \tanh(Wx + r \circ Uh')$, where $h'$ is the previous
state. With the update gate $z$ near 1, the state is copied unchanged, and so is its gradient. An
**LSTM** does the same with a separate memory $c$ and its forget gate.

Nobody told a unit what to stand for. A few follow something that we can name, and most are mixtures.
""",
)
