"""An HMM from typed tables, to check an exercise by hand."""

from engine import InputError
from engine.tagging import TableHMM
from pages.tagging import runs
from pages.tagging.lattice_scene import lattice_scene
from ui.view import View

view = View(
    runs.TextbookSettings,
    "Type the two tables of an HMM and a sentence, and check each cell against your own. Here the "
    "weather is hidden, and the number of ice creams eaten each day is seen.",
)
settings, scene = view.settings, None
with view.explaining():
    model = TableHMM(settings.transitions, settings.emissions)
    if not (words := runs.drawable(settings.sentence.split())):
        raise InputError("Type a sentence, with spaces between its words.")
    scene = lattice_scene({"HMM": model}, words, settings, height=375)
view.controls(
    {"transitions": 3.2, "emissions": 3.6, "sentence": 2.2, "quantity": 2},
    ("numbers", "by", "rows"),
    runs.NUMBER_CHOICES,
    numbers="logs" if settings.logs else "plain",
)
view.show(scene)

own = {name: getattr(settings, name) for name in ("transitions", "emissions", "sentence")}
view.footer(
    {
        "Fill one cell at a time": own | {"by": "cell", "step": 0},
        "How likely is the sentence?": own | {"quantity": "forward"},
        "A grammar with zeros": {
            "transitions": "       Noun  Verb\nstart  1     0\nNoun   1/4   3/4\nVerb   1     0",
            "emissions": "      fish  swim  people\nNoun  0.5   0.1   0.4\nVerb  0.3   0.7   0",
            "sentence": "people fish fish",
        },
    },
    r"""
The first column is $v_1(j) = P(j \mid \text{start}) \, P(w_1 \mid j)$. Each later cell is

$$v_t(j) = \max_i \; v_{t-1}(i) \, P(j \mid i) \, P(w_t \mid j)$$

and remembers which $i$ won. Of tied tags, the one further left in your table wins. With $\sum_i$ in
place of $\max_i$ it is the forward algorithm, whose last column adds up to the probability of the sentence.

Every row of a table must sum to 1, within 0.01. If your book lists only a few of the words, add a
column that holds the rest. There is no end state. The opening example is Jason Eisner's, with the
numbers that Jurafsky and Martin use.
""",
)
