"""The chain rule with counts behind each factor."""

from pages.language_models import ngram_runs as runs
from pages.language_models.ngram_scene import ngram_scene
from ui.view import View

view = View(
    runs.GramSettings,
    "A sentence's probability is the product of each word's, given the words before it. An n-gram model "
    "looks back only n − 1 words, and counts.",
)
source, settings, scene = view.corpus(), view.settings, None
counted = view.result(runs.counted(source, settings))
first, second = settings.first, settings.second
with view.explaining():
    if counted:
        words, other = counted.sentences(settings)
        first, second = first or " ".join(words), second or " ".join(other)
        scene = ngram_scene(counted.model, [words, other], settings.seed)
view.controls(
    {"first": 2.6, "second": 2.6, "smoothing": 3, "order": 1.6},
    ("k", "seed"),
    first=first,
    second=second,
)
view.show(scene)

view.footer(
    {
        "No smoothing": {"smoothing": "none"},
        "Add one to every count": {"smoothing": "add-k"},
        "Ignore word order": {"order": 1},
    },
    r"""
The chain rule, $P(w_1 \dots w_T) = \prod_t P(w_t \mid w_1 \dots w_{t-1})$, is exact. An n-gram model
approximates each factor by its last $n - 1$ words, which can be counted. The last factor, for the end,
makes all sentences sum to one.

Most fine word pairs never occur in a corpus, so raw counts give far too many zeros. **Add-k** cures
that crudely: with thousands of words, the free counts swamp the real ones. **Kneser–Ney** takes a fixed
discount from each count, and gives it to words in proportion to how many *different* contexts they
follow. A word that follows only one, as "Francisco" follows "San", gets little.
""",
)
