"""Optimisers on a loss with two parameters."""

from pages.classifier import surface_runs as runs
from pages.classifier.surface_scene import surface_scene
from ui.view import View

view = View(
    runs.SurfaceSettings,
    "With only two parameters the whole loss can be drawn, as a valley. Every optimiser starts at the "
    "same point, and knows only the slope under its feet.",
)
source, settings = view.corpus(), view.settings
surface = view.result(runs.surface(source, settings))
view.controls({"family": 4, "rate": 4}, ("seed",))
view.show(surface_scene(surface, settings.family) if surface else None)

view.footer(
    {
        "Too large a step": {"rate": 1.2},
        "One word at a time": {"family": "batches"},
        "Let SciPy do it": {"family": "searches"},
    },
    r"""
**Gradient descent** steps by $-\eta \nabla J$. The valley is steep across and flat along, because lengths
are larger numbers than the bias's constant 1. A rate that is safe across it is far too small along it.

**Momentum** keeps a velocity, $v \leftarrow 0.9\,v + \nabla J$, so that the swings across cancel and the
small pushes along add up. **AdaGrad** divides each parameter's step by the root of its summed squared
gradients.

**L-BFGS** and **conjugate gradients** need far fewer steps, but each step evaluates the exact loss at least
once. On a large corpus, thousands of noisy mini-batch steps cost less than one of those.
""",
)
