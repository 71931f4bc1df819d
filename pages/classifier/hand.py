"""Backpropagation through the window scorer, with every number in sight."""

from pages.classifier.hand_runs import HandSettings
from pages.classifier.hand_scene import hand_scene
from ui.view import View

view = View(
    HandSettings,
    "A small network should score a true window above a corrupt one. Step forwards to the loss, and "
    "back again to see how each of its numbers should change.",
)
scene = None
with view.explaining():
    scene = hand_scene(view.settings.trained())
view.controls({"true": 3, "corrupt": 3, "activation": 2.5, "updates": 2}, ("seed",))
view.show(scene)

view.footer(
    {
        "From the first step": {"step": 0},
        "Clear the margin": {"updates": 12},
        "ReLU passes all or nothing": {"activation": "relu"},
    },
    r"""
The score is $s = U^\top f(Wx + b)$, and the loss is $J = \max(0,\, 1 - s + s_c)$. The max matters: a pair
of windows that clears the margin has no gradient, so training spends itself on the pairs that are still
wrong.

Differentiating $J$ for each of $W$'s numbers separately would repeat the same work for every column.
Backpropagation notices that all of them, and $b$ and $x$ too, act only through $z = Wx + b$. It computes
$\delta = \partial J / \partial z$ once, and then $\nabla W = \delta x^\top$, $\nabla b = \delta$ and
$\nabla x = W^\top \delta$, each summed over the two windows where they share a parameter.

The word vectors are parameters like any other, which is how this task teaches them.
""",
)
