"""An RNN learns to spell one word, an update at a time."""

from engine.language.experiments import learn_to_spell
from pages.language_models.hello_scene import N_UPDATES, HelloSettings, hello_scene
from ui.view import View

view = View(
    HelloSettings,
    "After an l comes an l once, and an o the next time. The letter alone cannot tell which, so the "
    "network has to carry something along.",
)
settings, scene = view.settings, None
with view.explaining():
    updates = learn_to_spell(
        settings.word, N_UPDATES, memory=settings.memory, random_state=settings.seed
    )
    scene = hello_scene(settings.word, updates)
view.controls({"word": 2, "memory": 2, "seed": 1.5})
view.show(scene)

view.footer(
    {
        "Before any training": {"step": 0},
        "Take its memory away": {"memory": False},
        "A harder word": {"word": "banana!"},
    },
    r"""
The picture is one small network, drawn once for each letter. Its state $h$ mixes the letter, through
$U$, with the state before, through $W$. $V$ turns the state into a score for each possible next letter.

An update runs the word forwards, sends the error back through every step, adds up what each copy of a matrix
receives, and takes one step of gradient descent. That is **backpropagation through time**.

Without $W$, the best that the network can do after an l is to say l and o with half a chance each.
""",
)
