import numpy as np
import pytest

from engine import InputError
from engine.corpus import read_tagged
from engine.embeddings import Vectors
from engine.neural import first_weights
from engine.neural.sparse import Rows, dense
from engine.tagging import WindowClassifier, evaluate
from engine.tagging.base import read_training
from engine.tagging.window_network import ByTag
from tests.engine.torch_twins import classifier_loss
from ui.places import SAMPLES


@pytest.fixture(scope="module")
def sample():
    tagged = read_tagged(SAMPLES / "english_tagged.tsv", tag_column="pos")
    return (tagged.sentences[::2], tagged.tags[::2]), (tagged.sentences[1::2], tagged.tags[1::2])


def accuracy(model, sentences, tags, **more):
    return evaluate(sentences, tags, model.predict(sentences, **more)).accuracy


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hidden": [], "loss": "logistic"},
        {"hidden": [9, 7], "activation": "sigmoid", "l1": 0.01, "l2": 0.1},
        {"activation": "tanh", "loss": "margin"},
    ],
)
def test_loss_and_gradients_match_pytorch(torch, sample, settings):
    model = WindowClassifier(epochs=1, **settings).fit(*sample[0])
    text, _, gold = read_training(*sample[0])
    windows, network = model.windows(text, gold[:, None]), model.network_
    feed = network.feed(windows.rows(slice(50)), ByTag(windows), np.random.default_rng(0))
    trace = model.session_.trace(network.objective, model.trainer_.variables, feed)
    weights = {
        node.path: torch.tensor(value, requires_grad=True)
        for node, value in model.session_.values.items()
    }
    loss = classifier_loss(
        torch, model, weights, {node.name: torch.tensor(value) for node, value in feed.items()}
    )
    loss.backward()
    assert trace.values[network.objective] == pytest.approx(loss.item(), rel=1e-6, abs=1e-5)
    for node in model.trainer_.variables:
        np.testing.assert_allclose(
            dense(trace.gradients[node]), weights[node.path].grad.to_dense(), atol=1e-5
        )
    touched = trace.gradients[network.vectors]
    assert isinstance(touched, Rows)
    assert sorted(touched.numbers) == np.unique(feed[network.words]).tolist()


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"loss": "margin"},
        {"hidden": []},
        {"dropout": 0.3},
        *({"optimiser": n} for n in ("sgd", "momentum", "adam", "l-bfgs", "cg")),
    ],
)
def test_every_choice_learns(sample, settings):
    model = WindowClassifier(
        epochs=25 if settings.get("optimiser") in ("l-bfgs", "cg") else 15, **settings
    )
    assert accuracy(model.fit(*sample[0]), *sample[1]) > 0.8
    assert model.predict(sample[1][0]) == model.predict(sample[1][0])


@pytest.mark.parametrize("optimiser", ["sgd", "adagrad"])
@pytest.mark.parametrize("retrain", [True, False])
def test_only_the_vectors_of_training_words_move(optimiser, retrain):
    vectors = Vectors(["Cats", "cats", "dogs", "purr"], np.eye(4, dtype=np.float32))
    model = WindowClassifier(vectors=vectors, retrain=retrain, optimiser=optimiser).fit(
        [["cats", "purr"]], [["N", "V"]]
    )
    first = model.network_.vectors.value
    moved = {
        w
        for w, vector in model.word_vectors_.items()
        if not np.array_equal(vector, first[model.inputs_.rows[w]])
    }
    assert moved == ({"cats", "purr"} if retrain else set())


def test_two_tasks_are_learned_together(sample):
    entities = read_tagged(SAMPLES / "english_tagged.tsv", tag_column="entity").tags
    model = WindowClassifier(epochs=10).fit(*sample[0], other_tags=entities[::2])
    assert accuracy(model, *sample[1]) > 0.85
    assert (
        evaluate(sample[1][0], entities[1::2], model.predict(sample[1][0], other=True)).spans.f1
        > 0.3
    )


def test_a_diverging_run_stops_keeps_its_curve_and_says_why(sample):
    with pytest.warns(RuntimeWarning, match="diverged at step .* learning rate below 30"):
        model = WindowClassifier(optimiser="sgd", learning_rate=30).fit(
            *sample[0], validation=sample[1]
        )
    assert 1 < len(model.history_.losses) < 50
    assert all(np.isfinite(value).all() for value in model.session_.values.values())


def test_the_first_weights_fill_glorots_range():
    for activation, factor in (("tanh", 1), ("sigmoid", 4)):
        weights = first_weights(np.random.default_rng(0), 100, 50, "glorot", activation)
        assert np.abs(weights).max() == pytest.approx(factor * 0.2, rel=0.01)


@pytest.mark.parametrize("loss", ["softmax", "logistic", "margin"])
def test_odd_input(loss):
    model = WindowClassifier(loss=loss).fit(
        [["猫"], []], [["名 词"], []], validation=([["x"]], [["new"]])
    )
    assert model.predict([["zz", ""], []]) == [["名 词"] * 2, []]
    assert model.predict([]) == []
    with pytest.raises(InputError, match="needs validation"):
        WindowClassifier(patience=2).fit([["a"]], [["X"]])


def test_accuracy_on_the_english_web_treebank(public_data):
    train, test = (read_tagged(public_data / f"ud/en_ewt-ud-{s}.conllu") for s in ("train", "test"))
    assert (
        accuracy(WindowClassifier().fit(train.sentences, train.tags), test.sentences, test.tags)
        >= 0.91
    )
