"""Move items between clusters, and see every pair that the Rand index counts."""

from pages.rand_index.pair_scene import pair_scene
from pages.rand_index.runs import CLUSTERS, PairSettings
from ui.view import View

view = View(
    PairSettings,
    "Look at every pair of items: the clustering is right about it if it puts the same class "
    "together, or different classes apart. The Rand index is the share of pairs it gets right.",
)
settings = view.settings
items = {n: f"{n}: class {letter}" for n, letter in enumerate(settings.classes, start=1)}
view.controls(
    {"show": 3, "item": 1.5, "to": 3, "of": 3},
    choices={"item": items, "to": {digit: digit for digit in CLUSTERS[: settings.n_clusters]}},
    to=settings.clusters[settings.item - 1],
    of=settings.classes[settings.item - 1],
)
view.show(pair_scene(settings))

view.footer(
    {
        "A perfect clustering": {"clusters": "11111212222311333"},
        "Everything in one cluster": {"clusters": "1" * 17, "show": "fp"},
        "Useless clusters still score well": {"clusters": "12312312312312312", "show": "tn"},
    },
    r"""
Clusters have no names that could be matched with the classes, but pairs need none. Of the
$\binom{n}{2}$ pairs, a **true positive** shares both class and cluster, a **false positive** only
the cluster, a **false negative** only the class, and a **true negative** neither.

Nobody has to list the pairs. A group of $m$ items holds $\binom{m}{2} = m(m-1)/2$ of them. Summing
that over the cells of the table gives TP, over the clusters TP + FP, and over the classes TP + FN.
TN is what is left.

With several classes and clusters, many pairs are true negatives wherever the items go, which is why
even a useless clustering scores well above 0.
""",
)
with view.remark():
    for edit in ("add item", "remove item", "add cluster", "remove cluster"):
        view.button(edit.capitalize(), edit=edit)
