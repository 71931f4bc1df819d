"""Figures are pure functions of engine results, so they are checked without a browser."""

import re

import numpy as np
import pytest

from engine.corpus import Corpus
from pages.annealing.curve_runs import BallSettings, CrowdSettings, roll_crowd, roll_one
from pages.annealing.curve_scenes import ball_scene, crowd_scene
from pages.annealing.data import PointSet, document_points
from pages.annealing.race_scene import race_scene
from pages.annealing.runs import COOLINGS, ClusterSettings, run_race
from pages.corpus.preview_scenes import statistics_scene
from pages.rand_index.chance_scene import chance_scene
from pages.rand_index.judge_scene import judge_scene
from pages.rand_index.labellings import from_annealing, typed
from pages.rand_index.pair_scene import pair_scene
from pages.rand_index.runs import PairSettings, shuffle
from pages.vectors.count_runs import CountSettings, count_typed
from pages.vectors.count_scenes import count_scene
from pages.vectors.document_runs import DocumentSettings, map_documents, train_documents
from pages.vectors.document_scene import document_scene
from pages.vectors.map_scene import map_scene
from pages.vectors.runs import VectorSettings, lay_out, train_other_seeds, train_vectors
from pages.vectors.update_runs import UpdateSettings, trace_updates
from pages.vectors.update_scene import update_scene
from tests.app.checking import check
from ui import spacing
from ui.jobs.worker import Reporter
from ui.scene import MAX_ANIMATED_POINTS

CORPORA = [["word"], ["cats purr", "and so", "dogs bark <b>"], ["a1 b2 c3 d4 e5 f6 g7 h8 i9"] * 30]


@pytest.mark.parametrize(
    ("n", "dimensions", "k"), [(2, 1, 2), (3, 2, 1), (40, 5, 2), (3000, 2, 30)]
)
def test_the_race_draws_any_points_and_animates_a_bounded_number(n, dimensions, k):
    data = PointSet(
        np.random.default_rng(0).normal(size=(n, dimensions)), ["x"] * dimensions, usual_k=k
    )
    scene = check(race_scene(run_race(Reporter(), data, ClusterSettings(n_moves=500))))
    dots = sum(len(t["x"]) for t in scene.at(0)["data"] if "cmax" in t.get("marker", {}))
    assert dots == min(2 * n, MAX_ANIMATED_POINTS)
    assert ("are animated" in scene.panel[0]) == (2 * n > MAX_ANIMATED_POINTS)


@pytest.mark.parametrize("texts", CORPORA)
def test_the_map_and_the_preview_draw_for_tiny_corpora(texts):
    corpus = Corpus.from_texts(texts)
    check(statistics_scene(corpus))
    training = train_vectors(Reporter(), corpus, VectorSettings())
    word, seeds = training.vocabulary[0], train_other_seeds(Reporter(), corpus, VectorSettings())
    for look, side in (("3d", "u"), ("zoom", "sum"), ("whole", "v")):
        maps = lay_out(Reporter(), training, side, "pca", 3 if look == "3d" else 2)
        scene = check(
            map_scene(training, maps, False, seeds, word, VectorSettings(look=look, side=side))
        )
    listed = re.findall(r">([^<]+)</button>", scene.panel[-1])
    assert listed == [word for word, _ in training.model().most_similar(word)]
    assert scene.labels[-1].startswith("100% trained")


@pytest.mark.parametrize(
    "query", [{}, {"classes": "A", "clusters": "6"}, {"classes": "ABCDE" * 6, "clusters": "1" * 30}]
)
def test_pairs_draw_from_one_item_to_thirty(query):
    check(pair_scene(PairSettings.from_address(query)))


@pytest.mark.parametrize("moves", ["exchange", "swap"])
@pytest.mark.parametrize(
    "texts", [CORPORA[0], CORPORA[1], ["cats purr", "dogs bark", "cats nap", "of"]]
)
def test_documents_are_clustered_named_and_judged(texts, moves):
    corpus = Corpus.from_texts(texts, {"kind": [f"<{text[0]}>" for text in texts]})
    data = document_points(Reporter(), corpus)
    settings = ClusterSettings(moves=moves, k=min(len(data.points), 2), temperature=0)
    race = run_race(Reporter(), data, settings)
    check(race_scene(race))
    for document, label in zip(data.words.documents, race.annealing.labels_, strict=True):
        assert set(race.names[label]) & set(corpus.words(document))
    labels = from_annealing(Reporter(), race, corpus, "")
    assert labels.counts.n_items + labels.left_out == len(texts)
    check(judge_scene(labels, "fp"))


@pytest.mark.parametrize("cooling", COOLINGS)
@pytest.mark.parametrize("temperature", [0.0, 4.0])
def test_the_curve_draws_under_any_cooling(cooling, temperature):
    check(ball_scene(roll_one(Reporter(), BallSettings(cooling=cooling, temperature=temperature))))
    check(
        crowd_scene(roll_crowd(Reporter(), CrowdSettings(cooling=cooling, temperature=temperature)))
    )


@pytest.mark.parametrize(
    ("classes", "clusters"), [("a", "1"), ("a a", "1 2"), ("New York, 007, 7", "x,x,x")]
)
def test_degenerate_labels_are_judged_and_shuffled(classes, clusters):
    labels = typed(Reporter(), classes, clusters)
    assert labels.counts.n_items == len(re.split("[ ,]", clusters))
    check(judge_scene(labels, "all"))
    check(chance_scene(labels.counts, shuffle(Reporter(), labels, 0)))


def test_the_pair_matrix_frames_each_cluster():
    scene = judge_scene(typed(Reporter(), "a a b a b b", "1 1 1 2 3 3"), "all")
    x = scene.at(0)["data"][1]["x"]
    assert np.unique(x[~np.isnan(x)]).tolist() == [-0.5, 2.5, 3.5, 5.5]


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["softmax", "negative sampling"])
@pytest.mark.parametrize("text", [UpdateSettings.text, "go go"])
def test_the_page_shows_the_update_that_the_kernel_made(architecture, objective, text):
    settings = UpdateSettings(text=text, architecture=architecture, objective=objective)
    words, model = trace_updates(Reporter(), settings)
    scene = check(update_scene(words, model, pair=0))
    for table, update in zip(scene.tables, model.trace_, strict=True):
        for word, row in enumerate(table.split("<tr>")[2:]):
            cells = re.findall(r'<td(?! class="gap")[^>]*>([^<]*)</td>', row)
            shown = [float(cell.replace("−", "-") or 0) for cell in cells[1:7] + cells[11:17]]
            before, after = (
                np.hstack(matrices)[word] for matrices in (update.before, update.after)
            )
            assert shown == pytest.approx([*before, *(after - before)], abs=0.00501)


@pytest.mark.parametrize("text", ["a b. c", "A b. A c! 我爱猫。", "! ".join("abcdefghijklmnop")])
@pytest.mark.parametrize(("window", "weighting"), [(1, "raw"), (5, "ppmi"), (0, "tfidf")])
def test_counts_draw_for_any_typed_text(text, window, weighting):
    counted = count_typed(Reporter(), CountSettings(text=text, window=window, weighting=weighting))
    assert "<b>100%</b>" in check(count_scene(counted, counted.model.vocabulary_[0])).panel[-1]


@pytest.mark.parametrize("texts", CORPORA)
@pytest.mark.parametrize("typed", ["", "zz", "cats word a1"])
def test_documents_draw_for_tiny_corpora(texts, typed):
    corpus = Corpus.from_texts(texts, {"n": [str(n) for n in range(len(texts))]})
    model = train_documents(Reporter(), corpus, "dm")
    layout, settings = map_documents(Reporter(), model, "pca"), DocumentSettings(text=typed)
    scene = check(document_scene(corpus, model, layout, False, "n", {"LSA": 0.5}, settings))
    assert ("has no vector" in scene.panel[0]) == (typed == "zz")


def test_labels_in_one_place_are_pushed_clear_of_each_other():
    sizes = np.full((12, 2), (80.0, 20.0))
    centres = spacing.push_apart(np.full((12, 2), 5.0), sizes, (600, 400), 12)
    assert len(spacing.first_that_fit(centres, sizes - 2)) == 12
    assert (centres >= sizes / 2).all()
