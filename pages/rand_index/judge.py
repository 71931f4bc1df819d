"""All measures, for labels of any size and from any source."""

from pages.rand_index.inputs import input_controls
from pages.rand_index.judge_scene import judge_scene
from pages.rand_index.labellings import labelling
from pages.rand_index.runs import JudgeSettings
from ui.view import View

view = View(
    JudgeSettings,
    "The same four counts judge a clustering of any size. Take it from the annealing or topic lab, "
    "type it, or upload two label columns on the Corpus page.",
)
source, settings = view.corpus(), view.settings
labels = view.result(labelling(source, settings))
input_controls(view, source, labels, show=4)
view.show(judge_scene(labels, settings.show) if labels else None)

view.footer(
    {
        "While it is still hot": {"data": "grid", "step": 8},
        "Texts that topics confuse": {"data": "sotu", "method": "topics", "show": "fp"},
        "Type your own labels": {"data": "typed"},
    },
    r"""
The square is the matrix of all pairs, with items in order of cluster. Each cluster is a framed block
on the diagonal: its true positives in blue, and its false positives around them. False negatives lie
outside the frames, where a class was split. A perfect clustering has only blue blocks on grey.

The counts come from the table of classes against clusters and are exact, however many pairs there
are. Only the picture is coarse when there are many items.

The measures disagree on purpose. Splitting clusters never lowers **purity**, and merging them never
lowers **recall**. The **adjusted Rand index** and **NMI** punish both.
""",
)
