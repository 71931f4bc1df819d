import re

import numpy as np
import pytest

from engine.corpus import Corpus
from engine.language.experiments import learn_to_spell
from pages.language_models import ngram_runs, reach_runs, reach_scenes, runs
from pages.language_models.hello_scene import hello_scene
from pages.language_models.inside_scene import colourings, inside_scene
from pages.language_models.ngram_scene import ngram_scene
from pages.language_models.train_scene import train_scene
from pages.tagging.judge_runs import try_recurrent
from pages.translation import runs as translation
from pages.translation.decode_scene import decode_scene
from pages.translation.score_scenes import quality_scene, switch_scene
from tests.app.checking import check
from ui.corpora.content import Content
from ui.jobs.worker import Reporter

TEXTS = [["a b"], ["<i>Cats</i> purr.\nDogs bark $a$!", "我爱猫"] * 6]


def shows_no_tag(scene):
    return "<i>" not in "".join(check(scene).panel + scene.tables)


@pytest.mark.parametrize("texts", TEXTS)
@pytest.mark.parametrize(
    ("unit", "cell"),
    [("character", "rnn"), ("word", "irnn"), ("character", "gru"), ("word", "lstm")],
)
def test_training_and_the_inside_draw_for_any_text(texts, unit, cell):
    split = runs.split_texts(Reporter(), Corpus.from_texts(texts), unit)
    writer = runs.train(
        Reporter(), split, runs.ModelSettings(unit=unit, cell=cell, hidden=16, layers=2)
    )
    for counted in (None, runs.count_ngrams(Reporter(), split)):
        scene = train_scene(writer, counted, "<i> zebra", runs.TrainSettings())
        assert shows_no_tag(scene)
        assert len(scene.labels) == 21 or "It diverged" in scene.panel[-1]
    assert "Not in its vocabulary" in scene.panel[0]
    for colour in colourings(cell):
        settings = runs.InsideSettings(colour=colour, number=200, layer=3)
        assert shows_no_tag(inside_scene(writer, writer.tokens("<i> cats"), settings))


@pytest.mark.parametrize("smoothing", ["none", "add-k", "kneser-ney"])
@pytest.mark.parametrize("order", [1, 2, 4])
def test_each_factors_arithmetic_comes_out(smoothing, order):
    counted = ngram_runs.count(
        Reporter(), Corpus.from_texts(["The cat is small. The dog is big."]), order, smoothing, 0.1
    )
    for panel in check(
        ngram_scene(counted.model, [counted.example, ["small", "zebra", "cat"]], 0)
    ).panel:
        formula = re.search(r'class="formula small"><div>(.*?)</div>', panel)[1].replace(
            "</span><span>", ") / ("
        )
        left, right = re.sub("<.*?>", "", formula).replace("×", "*").replace("−", "-").split(" = ")
        assert (0 if left.endswith("/ (0") else eval(f"({left})")) == pytest.approx(
            float(right), rel=0.08
        )


@pytest.mark.parametrize("word", ["hello", "<i", "abcdefg"])
def test_hello_draws(word):
    assert shows_no_tag(hello_scene(word, learn_to_spell(word, 3)))


def test_the_long_distance_view_shows_what_it_promises():
    settings, reporter = reach_runs.ReachSettings(), Reporter()
    arguments = settings.gap, settings.scale, settings.keep, settings.seed
    gradients = check(
        reach_scenes.gradient_scene(reach_runs.measure_gradients(reporter, *arguments), settings)
    )
    assert (
        re.findall("vanishes|explodes|arrives", gradients.panel[0])
        == ["vanishes"] * 2 + ["arrives"] * 2
    )
    learned = reach_runs.learn_to_recall(reporter, *arguments)
    assert [history.curve("accuracy")[-1] > 0.95 for history in learned.values()] == [
        False,
        False,
        True,
        True,
    ]
    check(reach_scenes.memory_scene(learned, settings.gap))
    histories = reach_runs.train_with_and_without_clipping(
        reporter, settings.rate, settings.clip, 0
    )
    assert [history.diverged for history in histories.values()] == [True, False]
    check(reach_scenes.clipping_scene(histories, settings.clip))


def test_both_ways_draws_for_sentences_of_one_word():
    content = Content("tagged", {"sentences": [["<b>"], ["b"]], "tags": [["X"], ["Y"]]})
    trials = [try_recurrent(Reporter(), content, 0, both) for both in (False, True)]
    check(
        reach_scenes.both_ways_scene(
            reach_runs.find_settled(Reporter(), *trials)[0], {"A": trials[0].score}
        )
    )


@pytest.mark.parametrize("switch", translation.SWITCHES)
def test_translation_draws_with_each_switch_flipped(switch):
    data = {"sources": ["<i> a", "b", "b", "c", "x " * 31], "targets": ["<i>", "y", "z", "猫", "y"]}
    pairs, settings = (
        translation.split_pairs(Reporter(), Content("pairs", data)),
        translation.SwitchSettings(steps=30),
    )
    assert pairs.left_out == 1
    assert not set(map(tuple, pairs.held_out)) & set(map(tuple, pairs.sources))
    trained = translation.train(
        Reporter(), pairs, settings.changed({switch: not getattr(settings, switch)})
    )
    for beam in (1, 5):
        decoding = trained.model.decode(["<", "new"], beam)
        assert shows_no_tag(decode_scene(trained.model, decoding))
        if trained.model.attention:
            np.testing.assert_allclose(decoding.steps[0].attention.sum(axis=-1), 1, atol=1e-5)
    judged = translation.judge(Reporter(), pairs, trained, 1)
    check(switch_scene(judged, {switch: judged}, settings))
    assert "1 were left out" in quality_scene(pairs, judged, translation.QualitySettings()).panel[0]
