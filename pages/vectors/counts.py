"""Before word2vec: one-hot vectors, a dictionary, and counts reduced by SVD."""

import secrets

import streamlit as st

from pages.vectors import count_runs, dictionary, runs
from pages.vectors.asking import known_word
from pages.vectors.count_scenes import count_scene
from pages.vectors.wordnet_scene import wordnet_scene
from ui.view import View

view = View(
    count_runs.CountSettings,
    "One-hot vectors make all words equally unlike, and a dictionary is never complete. Counting "
    "contexts does better, and the SVD makes the counts short.",
)
source = view.corpus()
settings = view.settings
scene = None
word = view.settings.word
if settings.source == "wordnet":
    if (attempt := st.session_state.get("wants_wordnet")) and not dictionary.folder():
        view.result(dictionary.download(attempt))
    if training := view.result(runs.training(source, runs.TrainingSettings())):
        usual = "bank" if "bank" in training.vocabulary else training.opening_word()
        word = word or usual
        with st.spinner("Reading WordNet"):
            scene = wordnet_scene(
                training, known_word(view, training.model(), word, usual), dictionary.wordnet()
            )
    view.controls({"source": 4.5, "word": 7.5}, word=word)
else:
    if counted := view.result(count_runs.counted(source, settings)):
        shown = [counted.model.vocabulary_[row] for row in counted.rows]
        usual = "like" if "like" in shown else shown[0]
        word = word or usual
        scene = count_scene(counted, known_word(view, counted.model, word, usual))
    typed, more = ("text", ("word",)) if settings.source == "typed" else ("word", ())
    view.controls({"source": 4.5, typed: 3.4, "window": 2, "weighting": 2.8}, more, word=word)
view.show(scene)

view.footer(
    {
        "Keep only two directions": {"step": 1},
        "PPMI on the whole corpus": {"source": "corpus", "weighting": "ppmi", "window": 5},
        "What a dictionary knows": {"source": "wordnet"},
    },
    r"""
A word's row of the matrix $X$ already is a vector: words with the same company have similar rows. But
it is as long as the vocabulary, and mostly zeros. The singular value decomposition, $X = U S V^\top$,
sorts its directions by how much of $X$ they explain. Keeping the first $k$ gives the closest possible
matrix of rank $k$, and $U\sqrt{S}$ gives each word $k$ numbers.

Raw counts mostly measure how common words are. **PPMI**, $\max(0, \ln \frac{p(w,c)}{p(w)\,p(c)})$, keeps
only what exceeds chance. **TF-IDF** multiplies a count by $\ln(\text{contexts} / \text{contexts with the
word})$. Counting by document, as LSA does, finds shared topics rather than shared roles.

WordNet lists a word's several senses. A learned vector merges them all into one.
""",
)
if settings.source == "wordnet" and not dictionary.folder():
    with view.remark():
        st.button(
            f"Download WordNet ({dictionary.ENTRY.megabytes:.0f} MB, Princeton University)",
            on_click=st.session_state.__setitem__,
            args=("wants_wordnet", secrets.token_hex(8)),
            type="primary",
        )
