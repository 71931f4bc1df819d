"""The shuffle test."""

from pages.rand_index import runs
from pages.rand_index.chance_scene import chance_scene
from pages.rand_index.inputs import input_controls
from pages.rand_index.labellings import labelling
from ui.view import View

view = View(
    runs.ChanceSettings,
    "Deal the items into clusters of the same sizes at random, again and again. The Rand index of "
    "such nonsense stays high; the adjusted index averages 0.",
)
source, settings = view.corpus(), view.settings
labelled = labelling(source, settings)
labels = view.result(labelled)
shuffles = view.result(runs.shuffles(labelled, settings.seed)) if labels else None
input_controls(view, source, labels, seed=2)
view.show(chance_scene(labels.counts, shuffles) if labels and shuffles is not None else None)

view.footer(
    {
        "More clusters, higher by chance": {"data": "grid"},
        "High RI, and no better than chance": {
            "data": "typed",
            "classes": " ".join("ABCDEF" * 6),
            "clusters": " ".join("212535365246135444661123165425324316"),
        },
    },
    r"""
With $k$ classes and $k$ clusters of equal size, a random pair is apart in both with probability
about $(1 - 1/k)^2$. Each such pair is a true negative, and counts in favour of the clustering. So
the more clusters there are, the nearer a random clustering's Rand index comes to 1.

The adjusted index subtracts what chance gives, and rescales so that a perfect match is still 1:

$$\text{ARI} = \frac{\text{RI} - E[\text{RI}]}{1 - E[\text{RI}]}$$

The expectation is over all possible shuffles, and has a closed form, so computing the
adjusted index needs no shuffling. It is negative for a clustering that is worse than chance.
""",
)
