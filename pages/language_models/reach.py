"""Vanishing and exploding gradients, what they do to memory, and reading in both directions."""

from pages.language_models import reach_runs as runs
from pages.language_models import reach_scenes as scenes
from pages.tagging.judge_runs import recurrent_trial
from ui.jobs.run import Run
from ui.view import View

view = View(
    runs.ReachSettings,
    "A network learns from a distant word only if the gradient gets back there. On its way it is "
    "multiplied at every step, so it tends to vanish or to explode.",
)
settings, scene, examples = view.settings, None, {0: "…"}
if settings.look == "gradients":
    norms = view.result(runs.gradients(settings))
    scene = scenes.gradient_scene(norms, settings) if norms else None
elif settings.look == "memory":
    histories = view.result(runs.recall(settings))
    scene = scenes.memory_scene(histories, settings.gap) if histories else None
elif settings.look == "clipping":
    histories = view.result(runs.clipping(settings))
    scene = scenes.clipping_scene(histories, settings.clip) if histories else None
else:
    source = view.corpus()
    trials = {
        "One-way": recurrent_trial(source, settings.seed, False),
        "Two-way": recurrent_trial(source, settings.seed),
    }
    if cases := view.result(Run(runs.find_settled, tuple(trials.values()))):
        scores = {name: trial.score for name, run in trials.items() if (trial := view.result(run))}
        scene = scenes.both_ways_scene(cases[min(view.settings.example, len(cases) - 1)], scores)
        examples = {
            number: f"{number + 1}. {' '.join(case.words)}" for number, case in enumerate(cases)
        }
own = {"clipping": {"rate": 3, "clip": 3}, "both": {"example": 6}}.get(
    settings.look, {"scale": 2, "keep": 2, "gap": 2}
)
view.controls({"look": 4.2, **own}, ("seed",), {"example": examples})
view.show(scene)

view.footer(
    {
        "Make it explode": {"scale": 1.3},
        "Half close the gates": {"keep": 0},
        "Who can remember 50 steps?": {"look": "memory"},
    },
    r"""
The gradient at a state $k$ steps back is a product of $k$ matrices $\partial h / \partial h'$. If they
shrink vectors, it falls exponentially; if they stretch them, it grows. tanh saturates and so holds the
growth back, while the IRNN's ReLU does not.

**Clipping** cures explosions: it shortens a gradient that is too long, so that one cliff cannot throw
the weights away. Nothing so simple cures vanishing. **Gates** do, by letting the state be *copied* from
step to step. They must start open enough for that, which is what their bias sets.

No memory helps with what has not been read yet. A **bidirectional** network runs a second layer from
the right, and uses both states at each word. That suits tagging, and not predicting the next word.
""",
)
