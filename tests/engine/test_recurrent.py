import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from engine import neural as nn
from engine.corpus import read_tagged
from engine.neural.products import multiply, packed, room_for
from engine.neural.recurrent import CELLS
from engine.tagging import RecurrentTagger, evaluate
from tests.engine.torch_twins import in_torch_order, recurrent_twin
from ui.places import SAMPLES

NAMES = "input weights", "recurrent weights", "bias"


@given(some.integers(1, 9), some.integers(1, 40), some.integers(1, 40))
def test_the_packed_product_is_numpys(rows, depth, columns):
    generator = np.random.default_rng(0)
    left, right = (
        generator.random((rows, depth), np.float32),
        generator.random((depth, columns), np.float32),
    )
    result = room_for(rows, strips := packed(right))
    multiply(left, strips, result)
    np.testing.assert_allclose(result[:rows, :columns], left @ right, rtol=1e-5)


def two_way_layer(cell, dtype, size):
    generator, graph = np.random.default_rng(0), nn.Graph(dtype)
    inputs, lengths = (
        graph.variable("x", generator.normal(size=(6, 5, 3))),
        graph.placeholder("lengths", integer=True),
    )
    first = graph.variable("first", generator.normal(size=(1 + (cell == "lstm"), 5, size)) / 2)
    layers = [
        nn.recurrent_layer(
            inputs,
            name,
            cell,
            (3, size),
            generator,
            state=first,
            lengths=lengths,
            reverse=name == "back",
            scale=0.9,
        )
        for name in ("fore", "back")
    ]
    feed = {lengths: [6, 1, 4, 3, 6]}
    present = (np.arange(6)[:, None] < feed[lengths])[..., None]
    outputs, last = (
        nn.concatenate(*(layer.outputs for layer in layers)) * present,
        layers[0].last + 2 * layers[1].last,
    )
    weights = generator.normal(size=(6, 5, 2 * size)) / 10
    return (
        nn.Session(graph).initialise(),
        feed,
        outputs,
        weights,
        nn.total(outputs * weights) + nn.total(last) / 10,
    )


@pytest.mark.parametrize("cell", CELLS)
def test_each_cell_passes_a_gradient_check(cell):
    session, feed, *_, loss = two_way_layer(cell, np.float64, 3)
    checks = nn.check_gradients(session, loss, feed, 1e-6)
    assert [c.backpropagated for c in checks] == pytest.approx(
        [c.numerical for c in checks], abs=1e-7
    )


@pytest.mark.parametrize("cell", CELLS)
def test_outputs_and_gradients_match_pytorch_on_a_padded_batch(torch, cell):
    session, feed, outputs, weights, loss = two_way_layer(cell, np.float32, 21)
    variables, packing = session.graph.variables, torch.nn.utils.rnn
    twin = recurrent_twin(
        torch,
        cell,
        [[[variables[f"{way}/{name}"].value for name in NAMES] for way in ("fore", "back")]],
    )
    x, first = (torch.tensor(variables[name].value, requires_grad=True) for name in ("x", "first"))
    states = [part.expand(2, -1, -1) for part in first]
    found, last = twin(
        packing.pack_padded_sequence(x, *feed.values(), enforce_sorted=False),
        tuple(states) if cell == "lstm" else states[0],
    )
    found, last = packing.pad_packed_sequence(found)[0], sum(last) if cell == "lstm" else last
    ((found * torch.tensor(weights)).sum() + (last[0] + 2 * last[1]).sum() / 10).backward()

    np.testing.assert_allclose(session.run(outputs, feed), found.detach(), atol=1e-5, rtol=0)
    gradients = dict(
        zip(variables, session.gradients(loss, [*variables.values()], feed)[1], strict=True)
    )
    for name, tensor in (("x", x), ("first", first)):
        np.testing.assert_allclose(gradients[name], tensor.grad, atol=1e-5, rtol=0)
    for way, suffix in (("fore", "l0"), ("back", "l0_reverse")):
        for name, theirs in zip(NAMES, ("weight_ih", "weight_hh", "bias_ih"), strict=True):
            expected = getattr(twin, f"{theirs}_{suffix}").grad
            np.testing.assert_allclose(
                in_torch_order(cell, gradients[f"{way}/{name}"]), expected, atol=1e-5, rtol=0
            )


def test_only_a_two_way_tagger_sees_later_words():
    sentences, tags = (
        [["a", "x", "b"], ["a", "x", "c"]] * 20,
        [["B", "X", "X"], ["C", "X", "X"]] * 20,
    )
    two_way, one_way = (
        RecurrentTagger(bidirectional=both, epochs=20).fit(sentences, tags)
        for both in (True, False)
    )
    assert two_way.predict([[], *sentences[:2]]) == [[], *tags[:2]]
    first, second = one_way.probabilities(sentences[:2])
    np.testing.assert_allclose(first[:2], second[:2])
    assert two_way.predict([]) == []


def test_the_tagger_learns_the_sample_and_a_batch_changes_nothing():
    tagged = read_tagged(SAMPLES / "english_tagged.tsv", tag_column="pos")
    model, test = (
        RecurrentTagger().fit(tagged.sentences[::2], tagged.tags[::2]),
        tagged.sentences[1::2],
    )
    assert evaluate(test, tagged.tags[1::2], model.predict(test)).accuracy > 0.86
    np.testing.assert_allclose(
        model.probabilities(test)[3], model.probabilities(test[3:4])[0], atol=1e-5
    )
