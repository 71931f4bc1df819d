"""Train a recurrent language model while you watch."""

from pages.language_models import runs
from pages.language_models.train_scene import train_scene
from ui.view import View

view = View(
    runs.TrainSettings,
    "The network reads one token at a time, and is corrected on its guess at the next. To write, it "
    "draws a token from its own guess and reads that.",
)
source, settings, scene = view.corpus(), view.settings, None
writer, prompt = view.result(runs.writer(source, settings)), settings.prompt
if writer:
    opening = writer.written(writer.example[: 16 if settings.unit == "character" else 3])
    prompt = prompt or opening.rpartition(" ")[0] or opening
    scene = train_scene(writer, view.result(runs.baseline(source, settings)), prompt, settings)
view.controls(
    {"unit": 2.2, "cell": 3.1, "prompt": 3, "temperature": 2},
    runs.MODEL_CONTROLS[2:],
    prompt=prompt,
    steps=settings.steps or (writer.model.steps if writer else 1000),
)
view.show(scene)

view.footer(
    {
        "Before any training": {"step": 0},
        "Too hot": {"temperature": 1.6},
        "No gates: a plain RNN": {"cell": "rnn"},
    },
    r"""
At each step the state $h$ is updated from the token and from the state before, and a softmax over $h$ gives
the next token's probabilities. The loss $J$ is the mean of $-\log_2 P$ for the tokens that really came. The
gradient goes back through 32 characters, or 16 words, of time.

An n-gram can only look up the last few tokens, but it remembers them exactly and needs no training. It
is hard to beat in a few seconds; with more steps and units the network passes it. If the held-out loss
turns upwards while the training loss falls, the network is learning the text by heart.

**Temperature** $T$ draws each token in proportion to $P^{1/T}$. Low is safe and repetitive, and high is
inventive and wrong.
""",
)
