"""A word's nearest neighbours, on the map and in a list."""

from functools import partial

import streamlit as st

from engine.embeddings import export_vectors
from pages.vectors import runs
from pages.vectors.asking import known_word
from pages.vectors.map_scene import map_scene
from ui.jobs.worker import Reporter
from ui.view import View

ON_THE_ADDRESSES: dict[str, dict[str, object]] = {
    "Opposites are neighbours": {"word": "increase", "look": "zoom"},
    "Too little text to trust": {"corpus": "sample-vi"},
}
EXPORTS = {
    "text": ("word2vec text", "vectors.txt"),
    "binary": ("word2vec binary", "vectors.bin"),
    "projector": ("Embedding Projector", "projector.zip"),
}

view = View(
    runs.VectorSettings,
    "word2vec nudges each word's vector towards the words around it, and away from random ones. "
    "Words that are used alike end up pointing the same way.",
)
source, settings = view.corpus(), view.settings
run = runs.training(source, settings)
dimensions = 3 if settings.look == "3d" else 2
training = view.result(run)
scene = None
word = settings.word.strip()
if training:
    umap = seeds = None
    if training.finished and settings.method == "umap":
        waiting = "Loading UMAP, which takes a minute the first time"
        umap = view.result(runs.layout(run, settings.side, dimensions), waiting)
    if training.finished and training.counts is not None:
        small = training.counts.sum() < runs.SMALL_CORPUS_WORDS
        if settings.seeds == "yes" or (small and settings.seeds == "auto"):
            seeds = view.result(runs.other_seeds(source, settings))
    maps = umap or runs.lay_out(Reporter(), training, settings.side, "pca", dimensions)
    word = word or training.opening_word()
    shown = known_word(view, training.model(), word, training.opening_word())
    scene = map_scene(training, maps, bool(umap), seeds or [], shown, settings)
trains = source.kind != "vectors"
view.controls(
    {"word": 3, "look": 2.5, **({"architecture": 2.3, "window": 2} if trains else {})},
    more=(
        "neighbours",
        "method",
        *("side", "epochs", "size", "negative", "sample", "rate", "seed", "seeds") * trains,
    ),
    word=word,
    epochs=training.epochs if training else None,
)
view.show(scene)

view.footer(
    {
        "Before training": {"word": word, "step": 0},
        **(
            ON_THE_ADDRESSES if source.id == "sotu" else {"Zoom in": {"word": word, "look": "zoom"}}
        ),
    },
    r"""
Every word has a vector $v$ for when it is in a window, and a vector $u$ for when it is at the
centre. Training slides a window over the text. For each word $c$ near the centre word $w$,
skip-gram raises $\sigma(v_c \cdot u_w)$, and lowers $\sigma(v_c \cdot u_n)$ for a few words $n$
drawn at random: the *negative samples*. CBOW does the same once, with the mean of the window.

Two words that keep the same company are pushed the same way, whether or not they ever meet. That
is also why opposites end up close: they fit the same sentences.

The map squeezes the vectors into two dimensions, so its axes mean nothing and its distances are only
a guide. An orange line marks a true neighbour that the map put far away. The cosines in the list are
exact, but they depend on the seed, the more so for rare words and short texts.
""",
)
with view.remark():
    if training and training.finished:
        with st.popover("Download", type="tertiary"):
            for form, (label, name) in EXPORTS.items():
                content = partial(export_vectors, training.model(settings.side), form)
                st.download_button(label, content, name, on_click="ignore", width="stretch")
    view.link_to_classifier(settings.part(runs.TrainingSettings))
    if trains:
        view.link_to_contexts(word)
