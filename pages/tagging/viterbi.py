"""Step through Viterbi on a typed sentence."""

from pages.tagging import runs
from pages.tagging.lattice_scene import lattice_scene
from pages.tagging.treebank import offer_treebank
from ui.view import View

view = View(
    runs.ViterbiSettings,
    "Each cell keeps only the best way to reach it, and a pointer to where that came from. "
    "Following the pointers back from the last word gives the best path.",
)
source, settings = view.corpus(), view.settings
taggers = view.result(runs.taggers(source))
scene = None
words = []
with view.explaining():
    if taggers:
        words = taggers.words_of(settings.sentence, taggers.example)
        scene = lattice_scene(taggers.models, words, settings, settings.model)
view.controls(
    {"sentence": 4.5, "model": 3.2, "quantity": 2},
    ("numbers", "by", "rows"),
    runs.NUMBER_CHOICES,
    sentence=settings.sentence or " ".join(words),
    numbers="logs" if settings.logs else "plain",
)
view.show(scene)

in_english: dict[str, dict[str, object]] = {
    "How sure is it?": {"sentence": "They race to the race", "quantity": "marginals"},
    "Words never seen": {"sentence": "The glorpish wugs were blicking snarfully"},
    "Compare the three lattices": {"sentence": "The old man the boat", "model": "all"},
}
in_any_language: dict[str, dict[str, object]] = {
    "Fill one cell at a time": {"sentence": settings.sentence, "by": "cell", "step": 0},
    "Compare the three lattices": {"sentence": settings.sentence, "model": "all"},
}
view.footer(
    in_any_language if taggers and taggers.language != "en" else in_english,
    """
A sentence of 6 words and 17 tags has 17⁶ ≈ 24 million paths. Viterbi never lists them, because a
path's score is a sum of steps, and each step depends only on the tag before it. So of all paths
that reach one cell, only the best can be part of the best path overall. Each cell takes a max over
17 previous cells, and the whole sentence costs about 6 × 17² additions.

The three models differ only in what a step scores. The **HMM** adds log P(tag | previous tag) and
log P(word | tag), both counted in the corpus. The **MEMM** adds up the weights of features, such
as the word's ending and its neighbours, and turns them into a probability at every step. The
**CRF** adds the same kind of weights and normalises only once, over all paths.

With a sum in place of the max, the same loop is the **forward** algorithm, and its last column adds up
to Z. Run from the right, it is the **backward** one. Their product over Z is the **marginal**: the
probability of a tag, whatever the other words are tagged.

Scores are logarithms, so they add where probabilities would multiply, and never underflow. A CRF's
scores are not probabilities until they are divided by Z.
""",
)
offer_treebank(view, sentence=settings.sentence)
