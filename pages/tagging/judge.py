"""Train the three taggers, test them on held-out sentences, and put one to work."""

import streamlit as st

from engine.tagging.features import FEATURE_GROUPS
from pages.tagging import judge_runs as runs
from pages.tagging import judge_scenes as scenes
from pages.tagging.confusion_scene import confusion_scene
from pages.tagging.treebank import offer_treebank
from ui.address import chosen_corpora
from ui.corpora import sources
from ui.owner import owner_key
from ui.view import View

view = View(
    runs.JudgeSettings,
    "The taggers train on four fifths of the corpus, and are tested on the rest. Its tags may be parts "
    "of speech, chunks or entities.",
)
source = view.corpus()
settings = view.settings
scene = None
tagged = None
look, model, tags = settings.look, settings.model, [""]
offered = sources.offered("documents", owner_key())
mine = [each.id for each in offered if each.uploaded and each.kind == "documents"]
named = settings.texts, chosen_corpora().get("documents", ""), *mine, source.id
texts = sources.find(next(name for name in named if sources.holds(name, "documents")))
if look == "documents":
    if settings.texts != texts.id:  # so that a link or a script tags the same documents
        view.state.change({"texts": texts.id})
        view.state.write_address()
    if tagged := view.result(runs.tagged_texts(texts, source, settings)):
        scene = scenes.text_scene(tagged, model, source.name)
elif trial := view.result(runs.trial(source, settings)):
    tags = trial.models[model].tags_ if trial.finished else tags
    if look == "accuracy" or not trial.finished:
        network = (
            view.result(runs.recurrent_trial(source, settings.seed)) if trial.finished else None
        )
        scene = scenes.accuracy_scene(
            trial, settings.epochs, settings.page, network.score if network else None
        )
    elif look == "confusion":
        scene = confusion_scene(trial, model, settings.cell, settings.page)
    elif look == "size":
        curves = view.result(runs.learning_curves(source, settings))
        scene = scenes.size_scene(trial, curves) if curves else None
tag = next(tag for tag in (settings.tag, "VERB", tags[0]) if tag in tags)
if look == "weights" and trial and trial.finished:
    scene = scenes.weight_scene(trial, model, tag)

own_controls = {
    "confusion": {"model": 4.6},
    "weights": {"model": 2.6, "tag": 2},
    "documents": {"model": 2.4, "texts": 2.2},
}.get(look, {"l2": 2.3, "smoothing": 2.3})
trainers = (*FEATURE_GROUPS, "l2", "smoothing", "epochs", "seed")
view.controls(
    {"look": 5.6, **own_controls},
    tuple(name for name in trainers if name not in own_controls),
    {"tag": {name: name for name in tags}, "texts": sources.labels([*offered, texts])},
    tag=tag,
    texts=texts.id,
)
view.show(scene)

view.footer(
    {
        "Only the word as a feature": {group: group == "word" for group in FEATURE_GROUPS},
        "Never look at the word itself": {"word": False, "case": False},
        "Penalise the weights hard": {"l2": 30},
    },
    r"""
The **HMM** is counted, in one pass. It has to explain each word from its tag alone, so it cannot use
overlapping evidence such as a word's ending *and* its neighbours. Only for a word that it has rarely or
never seen does it fall back on ending and case.

The **MEMM** and the **CRF** have a weight for each feature and tag, and one for each pair of tags. They
minimise $-\sum \log P(\text{tags} \mid \text{words}) + \lambda \sum w^2$ by AdaGrad. The curves show the
first term, for each word. The MEMM is told the true previous tag in training and never in a test.

With BIO tags, a span counts only if its kind and both its ends are right. F1 is the harmonic mean of
precision and recall over spans. Copies of a sentence stay on one side of the split, which the seed chooses.
""",
)
if tagged:
    with view.remark():
        st.download_button("Download as CoNLL-U", tagged.conllu, "tagged.conllu", on_click="ignore")
else:
    offer_treebank(view)
