"""Step through encoding and decoding."""

from engine import InputError
from engine.language import Translator
from engine.language.holding_out import LONGEST_SENTENCE
from engine.language.scoring import joined, pieces
from pages.translation import runs
from pages.translation.decode_scene import decode_scene
from ui.view import View

view = View(
    runs.DecodeSettings,
    "One network reads the source into a state, and another writes the translation from it, a token at "
    "a time. Beam search keeps a few beginnings open.",
)
source, settings, scene = view.corpus(), view.settings, None
trained = view.result(runs.translator(source, settings))
text = settings.text
with view.explaining():
    if trained:
        tokens = pieces(text) or trained.example
        text = text or joined(tokens)
        if len(tokens) > LONGEST_SENTENCE:
            raise InputError(f"That is {len(tokens)} tokens, and the limit is {LONGEST_SENTENCE}.")
        if unknown := [
            token
            for token in dict.fromkeys(tokens)
            if token not in trained.model.source_vocabulary_
        ]:
            view.say(f"The model does not know, and cannot translate: {', '.join(unknown)}")
        if trained.model.history_.ending:
            view.say(trained.model.history_.ending, "error")
        scene = decode_scene(trained.model, trained.model.decode(tokens, settings.beam))
view.controls(
    {"text": 6, "beam": 2, "attention": 1.5},
    tuple(name for name in runs.MODEL_CONTROLS if name != "attention"),
    text=text,
    steps=settings.steps or (trained.model.steps if trained else Translator.steps),
)
view.show(scene)

view.footer(
    {
        "From the first token": {"step": 0},
        "Greedy decoding": {"beam": 1},
        "Barely trained: see the beam hesitate": {"steps": 30},
    },
    r"""
The decoder is a language model that also knows the source: it gives $P(y_t \mid y_1 \dots y_{t-1}, x)$, and a
translation's probability is the product. **Greedy** decoding takes the likeliest token at each step,
and cannot take it back. **Beam search** keeps the few likeliest beginnings, so a weak start can still
win.

Without attention, the whole source has to fit in one state. With it, the decoder compares its state
with the encoder's at every source token, takes a softmax, and reads their weighted mean. Nobody gives
it the alignment in the picture; it is whatever helped, and it can be off by a token, since each state
also knows its neighbours.
""",
)
