import re

import numpy as np
import pytest

from engine.corpus import Corpus
from engine.tagging import TableHMM
from engine.tagging.label_bias import rib_or_rob
from pages.tagging import judge_runs, judge_scenes
from pages.tagging.automaton_scene import automaton_scene
from pages.tagging.bias_runs import find_disputes
from pages.tagging.confusion_scene import confusion_scene
from pages.tagging.lattice_scene import lattice_scene
from pages.tagging.normaliser_scene import normaliser_scene
from pages.tagging.path_scene import path_scene, rival_of
from pages.tagging.runs import QUANTITIES, LatticeSettings, taggers, train_taggers, typed_path
from tests.app.checking import check
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.board import board
from ui.jobs.worker import Reporter

ODD = Content(
    "tagged",
    {"sentences": [["<b>", "$a$"], ["$a$"], ["c"]], "tags": [["<i>", "名 词"], ["<i>"], ["<i>"]]},
)
ONE_TAG = Content("tagged", {"sentences": [["a"], ["b"]], "tags": [["X"], ["X"]]})
SPANS = Content(
    "tagged", {"sentences": [["a", str(n)] for n in range(9)], "tags": [["B-X", "O"]] * 9}
)


def numbers_in(html):
    return [
        float(n.replace("−", "-"))
        for n in re.findall(
            r"−?\d+(?:\.\d+)?(?:e−?\d+)?", re.sub("<.*?>", " ", html).replace(",", "")
        )
    ]


@pytest.fixture(scope="module")
def english():
    return board().inline(taggers(sources.find("tagged-en")))


@pytest.mark.parametrize("quantity", QUANTITIES)
@pytest.mark.parametrize(
    ("model", "by", "words"), [("all", "cell", ["<b>", "zz", "$a$"]), ("MEMM", "column", ["c"])]
)
def test_the_lattice_shows_the_engines_numbers(quantity, model, by, words):
    models = train_taggers(Reporter(), ODD).models
    settings = LatticeSettings(quantity=quantity, by=by, cell="CRF.9.9")
    scene = check(lattice_scene(models, words, settings, model))
    assert "<i>" not in "".join(scene.panel + scene.below) + scene.gutter
    cells = [trace for trace in scene.at(len(scene.labels) - 1)["data"] if "customdata" in trace]
    assert len(cells) == (3 if model == "all" else 1)
    for trace in cells:
        assert len(trace["text"]) == 2 * len(words)
        for cell, text in zip(trace["customdata"], trace["text"], strict=True):
            name, t, tag = cell.split(".")
            expected = getattr(models[name].lattice(words), quantity)[int(t), int(tag)]
            assert numbers_in(text) == pytest.approx([expected], abs=0.051)


@pytest.mark.parametrize("quantity", ["viterbi", "forward"])
@pytest.mark.parametrize("model", ["HMM", "MEMM", "CRF"])
def test_each_cells_arithmetic_comes_out(english, quantity, model):
    settings = LatticeSettings(quantity=quantity, by="cell", numbers="plain")
    scene = lattice_scene(english.models, english.example, settings, model)
    for panel in scene.panel[:42]:
        left, right, result = numbers_in(re.findall(r'class="formula">(.*?)</div></div>', panel)[1])
        assert left * right == pytest.approx(result, rel=2e-3)


@pytest.mark.parametrize("quantity", QUANTITIES)
@pytest.mark.parametrize("numbers", ["logs", "plain"])
def test_zeros_in_typed_tables_are_drawn(quantity, numbers):
    model = TableHMM("A B C\nstart 1 0 0\nA 0 1 0\nB 1 0 0\nC 0 0 1", "x y\nA 1 0\nB .5 .5\nC 0 1")
    check(
        lattice_scene(
            {"HMM": model},
            list("xyx"),
            LatticeSettings(quantity=quantity, numbers=numbers, by="cell"),
        )
    )


@pytest.mark.parametrize("model", ["HMM", "CRF"])
def test_the_opening_sentence_defeats_greedy_decoding(english, model):
    lattice = english.models[model].lattice(english.traps[model])
    scene = check(path_scene(model, lattice, rival_of(lattice), 7))
    assert "Greedy loses most at" in scene.panel[-1]
    assert "Your path loses most at" in scene.panel[-1]


@pytest.mark.parametrize("content", [ODD, ONE_TAG, SPANS])
def test_every_look_draws_for_odd_corpora(content):
    settings = judge_runs.JudgeSettings()
    trial = judge_runs.hold_trial(Reporter(), content, settings)
    assert ("Span F1" in check(judge_scenes.accuracy_scene(trial, 5, 9)).panel[0]) == (
        content is SPANS
    )
    check(
        judge_scenes.size_scene(
            trial, judge_runs.grow_training(Reporter(), content, settings, trial)
        )
    )
    for name, model in trial.models.items():
        check(confusion_scene(trial, name, "7.7", 3))
        check(judge_scenes.weight_scene(trial, name, model.tags_[0]))
        lattice = model.lattice(["a", "b"])
        check(path_scene(name, lattice, rival_of(lattice), 7))
        assert (
            typed_path(lattice, " ".join([model.tags_[-1].replace(" ", "_").lower()] * 2))
            == [model.tags_[-1]] * 2
        )
    words, _ = next(iter(find_disputes(Reporter(), trial).examples.values()))
    check(normaliser_scene(trial.models["CRF"].lattice(words), "step", {}))
    tagged = judge_runs.tag_texts(
        Reporter(), Corpus.from_texts(["<b> hi. Yes"]), content, settings, "CRF"
    )
    assert "&lt;" in judge_scenes.text_scene(tagged, "CRF", "x").tables[0]


def test_the_bias_captions_follow_the_models():
    experiment = rib_or_rob(0.7)
    last = re.sub("<.*?>", "", check(automaton_scene(experiment, "rob", 70)).panel[-1])
    assert "The MEMM answers rib" in last
    assert "The CRF answers rob" in last
    for word, changes in (("rob", True), ("rib", False)):
        lattice = experiment.models["CRF"].lattice(list(word))
        assert (
            "the winner changes" in check(normaliser_scene(lattice, "step", {})).panel[0]
        ) == changes
        shown = [
            t["text"][0]
            for t in normaliser_scene(lattice, "sentence", {}).figure["data"]
            if "P =" in str(t.get("text"))
        ]
        assert numbers_in(shown[0]) == pytest.approx(
            [np.exp(lattice.log_probability(lattice.best_path))], abs=0.01
        )
