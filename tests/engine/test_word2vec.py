import numpy as np
import pytest
from scipy.special import expit, log_expit, log_softmax, softmax
from sklearn.manifold import trustworthiness

from engine import InputError
from engine.embeddings import ParagraphVectors, Word2Vec, neighbour_accuracy, project
from engine.embeddings.neighbours import unit_rows
from engine.embeddings.training import keep_probabilities, noise_table
from engine.kernel import sigmoid

GROUPS = [[f"{group}{n}" for n in range(8)] for group in "abcd"]


def grouped_sentences(count=600, groups=GROUPS):
    generator = np.random.default_rng(0)
    return [generator.choice(groups[s % len(groups)], 10).tolist() for s in range(count)]


def small_model(**settings):
    return Word2Vec(**{"vector_size": 16, "sample": 0, "random_state": 0} | settings)


FOX = [["the", "quick", "fox", "saw", "the", "dog"]]
TRACED = {"vector_size": 3, "window": 2, "min_count": 1, "epochs": 3, "learning_rate": 0.8}


def plain_loss(model, update, inputs, outputs):
    vectors = inputs[update.context]
    if model.architecture == "cbow":
        vectors = vectors.mean(axis=0, keepdims=True)
    centre, *others = update.targets
    if model.objective == "softmax":
        return -log_softmax(vectors @ outputs.T, axis=1)[:, centre].sum()
    negatives = [word for word in others if word != centre]
    return (
        -log_expit(vectors @ outputs[centre]).sum()
        - log_expit(-vectors @ outputs[negatives].T).sum()
    )


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("more", [{"negative": 1}, {"negative": 5}, {"objective": "softmax"}])
def test_every_traced_update_follows_the_finite_difference_gradient(architecture, more):
    model = small_model(architecture=architecture, traced_windows=99, **TRACED, **more).fit(FOX)
    assert len(model.trace_) == 18
    for update in model.trace_:
        before, gradient = np.array(update.before, float), np.zeros((2, 5, 3))
        for index in np.ndindex(before.shape):
            nudge = np.zeros_like(before)
            nudge[index] = 1e-5
            up, down = (plain_loss(model, update, *before + sign * nudge) for sign in (1, -1))
            gradient[index] = (up - down) / 2e-5
        if architecture == "cbow":  # each context word moves as far as their mean
            gradient[0] *= len(update.context)
        np.testing.assert_allclose(update.after, before - update.rate * gradient, atol=3e-5)
        labels = np.arange(len(update.targets)) == 0
        chances = softmax(update.scores, axis=1) if "objective" in more else expit(update.scores)
        counted = labels | (update.targets != update.targets[0])
        np.testing.assert_allclose(update.errors, (labels - chances) * counted, atol=1e-5)
    # The loss is measured on the first window of each pass.
    first_windows = [plain_loss(model, u, *u.before) / len(u.scores) for u in model.trace_[::6]]
    assert model.losses_ == pytest.approx(first_windows, rel=1e-4)


def test_the_traced_updates_are_those_of_an_untraced_run():
    traced = small_model(traced_windows=18, shrink_windows=False, **TRACED).fit(FOX)
    plain = small_model(shrink_windows=False, **TRACED).fit(FOX)
    assert np.array_equal(traced.trace_[-1].after, (plain.vectors_, plain.output_vectors_))
    context = [traced.vocabulary_[word] for word in traced.trace_[2].context]
    assert context == ["the", "quick", "saw", "the"]


@pytest.mark.parametrize("architecture", ["dbow", "dm"])
def test_paragraph_vectors_group_documents_and_infer_repeatably(architecture):
    # Every word stands between two "and"s, so that its context does not give its group away.
    documents = [" and ".join(words).split() for words in grouped_sentences(200)]
    kinds, settings = (
        np.arange(200) % 4,
        {"vector_size": 16, "window": 1, "sample": 0, "epochs": 30},
    )
    model = ParagraphVectors(architecture, random_state=0, **settings)
    assert not model.fit([*documents, []]).document_vectors_[-1].any()
    assert neighbour_accuracy(model.document_vectors_[:-1], kinds) > 0.95
    frozen = model.vectors_.copy(), model.output_vectors_.copy()
    inferred = model.transform([*documents[:40], documents[0], ["unknown"]])
    assert np.array_equal(inferred[0], inferred[40])
    assert np.array_equal(inferred[0], model.transform(documents[:1])[0])
    assert not inferred[41].any()
    assert np.array_equal(frozen, (model.vectors_, model.output_vectors_))
    nearest = (unit_rows(inferred[:40]) @ unit_rows(model.document_vectors_[:-1]).T).argmax(axis=1)
    assert np.mean(kinds[nearest] == kinds[:40]) > 0.95


def test_the_fast_sigmoid_is_accurate():
    x = np.concatenate([np.linspace(-20, 20, 801), [-1e30, 1e30]]).astype(np.float32)
    np.testing.assert_allclose([sigmoid(value) for value in x], expit(x), atol=2e-6)


def test_noise_and_subsampling_follow_their_formulas():
    counts = np.array([8100, 1600, 100, 1])
    shares = np.bincount(noise_table(counts)) / len(noise_table(counts))
    np.testing.assert_allclose(shares, counts**0.75 / (counts**0.75).sum(), atol=1e-4)
    assert keep_probabilities(np.array([9_000, 990, 10]), 0.001) == pytest.approx(
        [(900**0.5 + 1) / 900, (99**0.5 + 1) / 99, 1]
    )


@pytest.mark.parametrize(
    "settings",
    [{}, {"n_jobs": 2}, {"vector_size": 10}, {"architecture": "cbow"}, {"objective": "softmax"}],
)
def test_words_that_keep_the_same_company_are_neighbours(settings):
    model = small_model(**settings).fit(grouped_sentences())
    for group in GROUPS:
        assert {word for word, _ in model.most_similar(group[0], 7)} == set(group[1:])
    assert model.vectors_.shape == (32, model.vector_size)
    assert model.losses_[-1] < 0.8 * model.losses_[0]


def test_neighbours_come_with_their_cosines_in_order():
    model = small_model().fit(grouped_sentences())
    units = model.vectors_ / np.linalg.norm(model.vectors_, axis=1, keepdims=True)
    cosines = units @ units[model.vocabulary_.index("a0")]
    found = model.most_similar("A0", 100)
    assert [cosine for _, cosine in found] == pytest.approx(np.sort(cosines)[::-1][1:], abs=1e-6)


def test_a_seed_repeats_a_run():
    first, again, other = (small_model(random_state=s).fit(grouped_sentences()) for s in (1, 1, 2))
    assert np.array_equal(first.vectors_, again.vectors_)
    assert not np.array_equal(first.vectors_, other.vectors_)


def test_the_end_of_a_book_on_one_line_is_trained():
    late = [[f"{group}{n}" for n in range(8)] for group in "yz"]
    parts = (
        grouped_sentences(3000)
        + grouped_sentences(300, late[:1])
        + grouped_sentences(300, late[1:])
    )
    model = small_model().fit([[word for part in parts for word in part]])
    assert {word for word, _ in model.most_similar("z0", 7)} == set(late[1][1:])


def test_a_callback_sees_usable_models_and_can_stop():
    seen = []

    def watch(progress):
        seen.append(progress.model.most_similar("a0", 1))
        return progress.done > progress.total / 2

    model = small_model().fit(grouped_sentences(), callback=watch)
    assert seen[0] != seen[-1] == model.most_similar("a0", 1)
    assert len(model.losses_) < len(small_model().fit(grouped_sentences()).losses_)


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [
        ([["a", "b"], ["b", "c"]], {}, r"min_count=5\) removes every word"),
        ([], {}, "no words"),
        (["a plain string"], {}, "list of tokens"),
        ([["a"]], {"window": 0}, "window"),
        ([["a"]], {"negative": 50_000}, "negative can be at most 1,000"),
    ],
)
def test_bad_input_names_its_cause(sentences, settings, message):
    with pytest.raises(InputError, match=message):
        Word2Vec(**settings).fit(sentences)


def test_an_unknown_word_gets_near_spellings():
    model = small_model(min_count=1).fit([["soviet", "union"]])
    with pytest.raises(InputError, match="Near spellings: soviet"):
        model.most_similar("sovjet")


@pytest.mark.parametrize(
    "vectors",
    [[[1, 2]], [[1, 0], [0, 1]], [[1, 0], [0, 0], [1, 0]], np.ones((40, 5)), [[1], [2], [-1]]],
)
def test_degenerate_maps_are_finite_with_equal_vectors_together(vectors):
    positions = project(vectors)
    assert positions.shape == (len(vectors), 2)
    assert np.isfinite(positions).all()
    for i, j in np.ndindex(len(vectors), len(vectors)):
        if np.array_equal(vectors[i], vectors[j]):
            assert np.array_equal(positions[i], positions[j])


def test_umap_keeps_neighbourhoods_better_than_pca():
    generator = np.random.default_rng(0)
    vectors = generator.normal(size=(30, 32)).repeat(12, axis=0) + generator.normal(
        0, 0.5, (360, 32)
    )
    vectors[0], vectors[1] = 0, vectors[2]
    positions = project(vectors)
    assert np.array_equal(positions[1], positions[2])
    pca = trustworthiness(vectors, project(vectors, method="pca"), metric="cosine")
    assert trustworthiness(vectors, positions, metric="cosine") > max(pca, 0.97)
