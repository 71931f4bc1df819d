import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from engine import InputError
from engine.corpus import NamedBytes
from engine.embeddings import (
    CountVectors,
    Vectors,
    export_vectors,
    read_vectors,
    read_word_test,
    score,
)
from engine.embeddings.projection import aligned
from engine.embeddings.svd import main_directions
from engine.embeddings.wordnet import WordNet

LIKES = [["i", "like", "deep", "learning"], ["i", "like", "nlp"], ["i", "enjoy", "flying", "i"]]
WORDS = ["học sinh", "học_sinh", "猫", "1990", *(f"w{n}" for n in range(40))]
MODEL = Vectors(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 7)).astype(np.float32))


@pytest.fixture(scope="module")
def keyed_vectors(lacking):
    try:
        from gensim.models import KeyedVectors
    except ImportError:
        lacking("gensim is not installed")
    return KeyedVectors


@pytest.mark.parametrize("context", ["window", "document"])
@pytest.mark.parametrize("weighting", ["raw", "ppmi", "tfidf"])
def test_the_count_matrix_equals_plain_counting(context, weighting, monkeypatch):
    monkeypatch.setattr("engine.embeddings.counts.BLOCK_TOKENS", 3)
    model = CountVectors(context=context, window=2, weighting=weighting, min_count=1).fit(LIKES)
    row, expected = model.vocabulary_.index, np.zeros(model.matrix_.shape)
    for d, words in enumerate(LIKES):
        for i, word in enumerate(words):
            near = [row(other) for j, other in enumerate(words) if 0 < abs(i - j) <= 2]
            np.add.at(expected[row(word)], near if context == "window" else d, 1)
    if weighting == "ppmi":
        chance = np.outer(expected.sum(axis=1), expected.sum(axis=0)) / expected.sum()
        expected = np.log(np.maximum(expected / chance, 1))
    if weighting == "tfidf":
        expected *= np.log(expected.shape[1] / (expected > 0).sum(axis=1, keepdims=True))
    np.testing.assert_allclose(model.matrix_.toarray(), expected, atol=1e-6)
    cells = map(np.arange, expected.shape)
    error = np.linalg.norm(model.reconstruction(2, *cells) - expected)
    assert error == pytest.approx(np.linalg.norm(np.linalg.svd(expected)[1][2:]), abs=1e-5)


@pytest.mark.parametrize(
    ("shape", "count"), [((400, 350), 40), ((90, 500), 7), ((500, 3), 9), ((1, 400), 2)]
)
def test_the_randomised_svd_comes_as_close_to_the_exact_one_as_scikit_learns(shape, count):
    matrix = sparse.random_array(shape, density=0.05, format="csr", rng=0)
    matrix.data **= -0.5
    left, values, right = main_directions(matrix, count)
    theirs = randomized_svd(matrix, len(values), n_iter=4, random_state=0)
    our_error, their_error = (
        np.linalg.norm(u * s @ v - matrix.toarray()) for u, s, v in ((left, values, right), theirs)
    )
    assert our_error <= 1.005 * their_error + 1e-4
    assert values == pytest.approx(np.linalg.svd(matrix.toarray())[1][:count], rel=0.05)
    for vectors in (left.T, right):
        np.testing.assert_allclose(vectors @ vectors.T, np.eye(len(values)), atol=1e-4)


def test_count_vectors_of_a_large_vocabulary_find_words_used_alike():
    generator = np.random.default_rng(0)
    sentences = [[f"{s % 20}-{n}" for n in generator.integers(0, 20, 12)] for s in range(2000)]
    model = CountVectors(vector_size=20).fit(sentences)
    assert {word.split("-")[0] for word, _ in model.most_similar("7-0", 19)} == {"7"}


@pytest.mark.parametrize("form", ["text", "binary"])
def test_gensim_loads_an_export_and_finds_the_same_neighbours(form, tmp_path, keyed_vectors):
    (path := tmp_path / "vectors").write_bytes(export_vectors(MODEL, form))
    peer = keyed_vectors.load_word2vec_format(path, binary=form == "binary")
    assert peer.index_to_key == ["học_sinh_", *WORDS[1:]]
    assert np.array_equal(peer.vectors, MODEL.vectors_)
    for ours, theirs in [
        (MODEL.most_similar("猫"), peer.most_similar("猫")),
        (MODEL.analogy("w1", "w2", "w3"), peer.most_similar(["w2", "w3"], ["w1"], topn=5)),
    ]:
        assert [WORDS.index(word) for word, _ in ours] == [peer.key_to_index[w] for w, _ in theirs]
        assert [cosine for _, cosine in ours] == pytest.approx([c for _, c in theirs], abs=1e-6)


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_word2vec_and_glove_files_that_gensim_wrote_are_read(options, tmp_path, keyed_vectors):
    peer = keyed_vectors(7)
    peer.add_vectors(WORDS[1:], MODEL.vectors_[1:])
    peer.save_word2vec_format(str(tmp_path / "vectors.gz"), **options)
    read = read_vectors(tmp_path / "vectors.gz")
    assert read.vocabulary_ == WORDS[1:]
    assert np.array_equal(read.vectors_, MODEL.vectors_[1:])


def test_projector_metadata_has_no_header():
    with zipfile.ZipFile(io.BytesIO(export_vectors(MODEL, "projector"))) as archive:
        assert archive.read("metadata.tsv").decode().splitlines() == WORDS
        vectors = np.loadtxt(archive.open("vectors.tsv"), np.float32, delimiter="\t")
    assert np.array_equal(vectors, MODEL.vectors_)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nb 3\n", "Line 2"),
        (b"3 2\na 1 2\n", "announces 3 vectors and has 1"),
        (b"a 1 nan\n", "not finite"),
        (export_vectors(MODEL, "binary")[:-9], "ends after 43 of its 44"),
    ],
    ids=range(4),
)
def test_a_damaged_file_of_vectors_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        read_vectors(NamedBytes("vectors.txt", content))


@given(some.binary() | some.text("ab 12.,\t\n-#", max_size=40).map(str.encode))
def test_any_file_gives_a_result_or_an_input_error(content):
    for read, size in (
        (read_vectors, lambda v: v.vectors_.size),
        (read_word_test, lambda t: len(t.questions)),
    ):
        try:
            assert size(read(NamedBytes("a.txt", content))) > 0
        except InputError as error:
            assert str(error)


@pytest.mark.parametrize(
    "text",
    [
        "a\tb c\t1.5",
        "Word 1,Word 2,Mean\r\na,b c,1.5",
        "# note\na;b c;1,5",
        "id,rating,x,y\n1,15e-1,a,b c",
    ],
)
def test_rated_pairs_as_people_save_them(text):
    assert read_word_test(NamedBytes("pairs.csv", text.encode("utf-16"))) == ([["a", "b c"]], [1.5])


def test_scores_equal_gensims(public_data, keyed_vectors):
    pairs, analogies = (
        public_data / "word-tests" / n for n in ("wordsim353.tsv", "questions-words.txt")
    )
    tests = [read_word_test(path) for path in (pairs, analogies)]
    words = sorted({word.lower() for test in tests for q in test.questions for word in q})[::2]
    vectors = np.random.default_rng(0).normal(size=(len(words), 3)).astype(np.float32)
    model, peer = Vectors(words, vectors), keyed_vectors(3)
    peer.add_vectors(words, vectors)
    assert [len(test.questions) for test in tests] == [353, 19_544]
    assert score(model, tests[0]).value == pytest.approx(
        peer.evaluate_word_pairs(pairs)[1][0], abs=1e-3
    )
    assert (
        0
        < score(model, tests[1]).value
        == pytest.approx(peer.evaluate_word_analogies(analogies)[0])
    )


def test_aligning_undoes_a_turn_a_mirror_and_a_scale():
    target = np.random.default_rng(0).normal(size=(30, 2))
    np.testing.assert_allclose(aligned(target @ [[0.6, 0.8], [0.8, -0.6]] * 5 + 3, target), target)


def test_wordnet_lists_senses_and_knows_what_it_lacks(wordnet_folder):
    wordnet = WordNet(wordnet_folder)
    senses = wordnet.senses("bank")
    assert (len(senses), senses[0].part_of_speech) == (18, "noun")
    assert "depository financial institution" in senses[1].synonyms
    assert ["railroads" in wordnet, "covid" in wordnet] == [True, False]
