"""The gradient check, with bugs to plant and find."""

from pages.classifier.check_scene import check_scene
from pages.classifier.hand_runs import CheckSettings
from ui.view import View

view = View(
    CheckSettings,
    "Nudge one parameter up and down, and see how the loss really changes. It is far too slow to train "
    "with, and the surest way to catch a wrong derivative.",
)
scene = None
with view.explaining():
    scene = check_scene(view.settings)
view.controls({"bug": 3, "activation": 3.2, "bias": 1.6, "power": 2.2}, ("true", "corrupt", "seed"))
view.show(scene)

view.footer(
    {
        "Plant σ′ = 1 − σ": {"bug": "sigmoid"},
        "Find a hidden bug": {"bug": "hidden"},
        "A smaller ε is not better": {"power": -12},
    },
    r"""
The centred difference $\frac{J(\theta + \varepsilon) - J(\theta - \varepsilon)}{2\varepsilon}$ is off
by about $\varepsilon^2$, so a large $\varepsilon$ is inexact. But the computer keeps only 16 digits of
$J$, and the subtraction cancels most of them, so a tiny $\varepsilon$ is inexact too. The best lies
between, near $10^{-4}$ or $10^{-5}$. A real bug gives an error that no $\varepsilon$ removes.

Gradients flow from the loss down, so a bug spoils everything *below* it and nothing above. Look for the
highest layer that is wrong, and then take parts out of the model until the errors go.

At a kink, such as ReLU's at 0, the check may fail with no bug: the nudge crosses the corner.
""",
)
