"""Every choice of training is a control, and runs are laid over each other."""

from pages.classifier import bench_scenes, runs
from pages.classifier.bench_runs import COMPARISONS, BenchSettings
from ui.view import View

SCENES = {
    "curves": bench_scenes.curve_scene,
    "saturation": bench_scenes.saturation_scene,
    "rates": bench_scenes.rate_scene,
}

view = View(
    BenchSettings,
    "Each run trains the same classifier with one choice changed. Pick a comparison, or set anything "
    "under More and keep the run to compare with the next.",
)
source, settings, found = view.corpus(), view.settings, {}
for name, network in settings.overlaid().items():
    outcome = view.result(runs.trial(source, network))
    if outcome:
        found[name] = network, outcome
    if not outcome or not outcome.finished:  # one at a time, so that others get a worker too
        break
varied = {name for change in COMPARISONS[settings.compare][1] for name in change}
in_sight = [name for name in ("optimiser", "hidden", "activation") if name not in varied][:2]
view.controls(
    {"compare": 2.6, "look": 3, **dict.fromkeys(in_sight, 2.1)},
    tuple(name for name in runs.NETWORK_CONTROLS if name not in (*varied, *in_sight)),
    epochs=settings.epochs or next((outcome.epochs for _, outcome in found.values()), 20),
)
view.show(SCENES[settings.look](found) if found else None)

view.footer(
    {
        "Start from zeros, or far too large": {"compare": "initialisation", "look": "saturation"},
        "Make it diverge": {"compare": "rate", "optimiser": "minibatch", "activation": "relu"},
        "AdaGrad and rare words": {"compare": "halving", "look": "rates"},
    },
    r"""
**Initialisation.** From zeros, all hidden units get the same gradient, or none, so they stay copies of each
other. Far too large, they start saturated. Uniform in $\pm\sqrt{6 / (\text{fan-in} + \text{fan-out})}$,
and four times that for a sigmoid, keeps signals and gradients the same size from layer to layer.

**Overfitting.** A network with more parameters than training words can learn them by heart. L2 and L1
add $\lambda \sum w^2$ or $\lambda \sum |w|$ over the layers' weights to the loss. Dropout zeroes inputs
and hidden units at random, in training only, and scales up the rest. Early stopping returns to the best
weights after three epochs without progress.

**Optimisers.** An epoch is one pass over the words: thousands of steps for SGD, but a single one for the full
batch, L-BFGS and conjugate gradients. Those three take up to 3,000 sentences.
""",
)
with view.remark():
    view.button("Keep this run", **settings.keeping())
    if settings.kept:
        view.button("Forget the kept runs", kept="")
