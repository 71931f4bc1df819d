"""Typed tables, evaluation and export."""

import itertools

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given
from hypothesis import strategies as some
from nltk import Tree
from nltk.chunk import conlltags2tree
from sklearn.metrics import confusion_matrix

from engine import InputError
from engine.corpus import Corpus, NamedBytes, read_tagged
from engine.tagging import HMM, TableHMM, evaluate, to_conllu
from engine.tagging.evaluation import held_out, spans

MOVES = "H C\nstart 0.8 0.2\nH 0.6 0.4\nC 0.5 0.5"
WORDS = "1 2 3\nH 0.2 0.4 0.4\nC 0.5 0.4 0.1"


def test_the_ice_cream_trellis_has_the_textbooks_numbers():
    lattice = TableHMM(MOVES, WORDS).lattice(["3", "1", "3"])
    np.testing.assert_allclose(np.exp(lattice.viterbi[:2]), [[0.32, 0.02], [0.0384, 0.064]])
    np.testing.assert_allclose(np.exp(lattice.forward[1]), [0.0404, 0.069])


@pytest.mark.parametrize("seed", range(5))
def test_a_typed_model_agrees_with_hmmlearn(seed):
    generator, peer = np.random.default_rng(seed), CategoricalHMM(4)
    moves, emitted = generator.dirichlet(np.ones(4), 5), generator.dirichlet(np.ones(6), 4)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = moves[4], moves[:4], emitted

    def typed(columns, names, rows):
        lines = ([name, *map(str, row)] for name, row in zip(names, rows, strict=True))
        return "\n".join(map(" ".join, [columns, *lines]))

    model = TableHMM(typed("ABCD", [*"ABCD", "start"], moves), typed("012345", "ABCD", emitted))
    words = generator.integers(0, 6, (200, 1))
    lattice, (score, path) = model.lattice([str(word) for (word,) in words]), peer.decode(words)
    assert lattice.path.tolist() == path.tolist()
    assert lattice.log_probability(lattice.best_path) == pytest.approx(score)
    assert lattice.log_z == pytest.approx(peer.score(words))
    np.testing.assert_allclose(lattice.marginals, peer.predict_proba(words), atol=1e-9)


def test_equal_products_tie_although_their_logs_round_apart():
    lattice = TableHMM("A B\nstart .6 .4\nA .2 .8\nB .6 .4", "x y\nA .6 .4\nB .9 .1").lattice(
        ["y", "y"]
    )
    assert lattice.best_paths(2) == [lattice.best_path, ["A", "B"]] == [["A", "A"], ["A", "B"]]


def test_tables_read_alike_however_they_are_typed():
    pasted = "\tH\tC\r\nC\t1/2\t50%\r\nStart\t0,8\t,2\r\n\r\nH\t.6\t4e-1\r\n"
    np.testing.assert_allclose(
        TableHMM(pasted, WORDS).transitions_, TableHMM(MOVES, WORDS).transitions_
    )


@pytest.mark.parametrize(
    ("moves", "words", "message"),
    [
        (MOVES.replace("0.6", "0.7"), WORDS, "Row “H” of the transition table sums to 1.1"),
        (MOVES, WORDS.replace("0.5", "-0.5"), "Row “C” of the emission table has “-0.5”"),
        (MOVES, WORDS.replace("0.5", "1/0"), "has “1/0”"),
        (MOVES, "0 " + WORDS, "3 numbers, and the first line names 4"),
        (MOVES.replace("start", "begin"), WORDS, "no row for “start”"),
        (MOVES, WORDS + "\nW 1 0 0", "“W” of the emission table is not one of the tags"),
        (MOVES, WORDS + "\nC 1 0 0", "“C” twice"),
        ("", WORDS, "transition table needs"),
        (MOVES, "1 2\nH 1 0\nC 1 0", "no column for the word “3”"),
        (MOVES, "1 3\nH 0 1\nC 0 1", "word 2, “1”"),
    ],
)
def test_a_wrong_table_names_the_row_or_the_word(moves, words, message):
    with pytest.raises(InputError, match=message):
        TableHMM(moves, words).predict([["3", "1"]])


@given(some.lists(some.sampled_from(["O", "B-A", "I-A", "B-B-1", "I-B-1"]), max_size=9))
def test_spans_are_nltks_chunks(tags):
    tree = conlltags2tree([(position, "", tag) for position, tag in enumerate(tags)])
    chunks = {(0, part[0][0], part[-1][0], part.label()) for part in tree if isinstance(part, Tree)}
    assert spans([tags]) == chunks


def test_scores_split_by_known_words_and_spans():
    words = [["Ann", "Lee", "met", "Bo"], [], ["Hanoi"]]
    gold = [["B-PER", "E-PER", "O", "S-PER"], [], ["S-LOC"]]
    predicted = [["B-PER", "E-PER", "O", "O"], [], ["S-PER"]]
    score = evaluate(words, gold, predicted, training=[["Ann", "met", "Bo"]])
    assert (score.accuracy, score.known_accuracy, score.unknown_accuracy) == (3 / 5, 2 / 3, 1 / 2)
    assert score.spans == pytest.approx((1 / 2, 1 / 3, 0.4))
    flat = [list(itertools.chain(*side)) for side in (gold, predicted)]
    assert np.array_equal(score.confusion, confusion_matrix(*flat, labels=score.tags))
    assert score.places(score.tags.index("S-LOC"), score.tags.index("S-PER")) == [(2, 0)]
    assert evaluate([["a", "b"]], [["S", "O"]], [["S", "O"]]).spans is None
    with pytest.raises(InputError, match="one predicted tag"):
        evaluate(words, gold, predicted[:1])


def test_no_copy_of_a_test_sentence_is_trained_on():
    sentences = [[str(number % 20)] for number in range(100)]
    training, test = held_out(sentences, 0.2)
    assert sorted([*training, *test]) == list(range(100))
    assert len(test) == 20
    assert not set(training % 20) & set(test % 20)


@pytest.mark.parametrize("tags", [["NOUN", "PUNCT"], ["名词", "dấu câu"]])
def test_exported_conllu_reads_back(tags):
    corpus = Corpus.from_texts(["I can’t go,\nDr. Lee. # 5 _ Why?", "", "我爱猫。"], language="en")
    predicted = HMM().fit([["go", "."]], [tags]).predict(corpus)
    text = to_conllu(corpus, predicted)
    read = read_tagged(NamedBytes("out.conllu", text.encode()))
    assert read.tags == predicted
    assert read.sentences == corpus.tokens.sentences(0) + corpus.tokens.sentences(2)
    assert read.tag_column == ("UPOS" if tags[0] == "NOUN" else "XPOS")
    assert "# text = I can’t go, Dr. Lee.\n" in text
    assert "# newdoc id = 3\n# sent_id = 3-1\n# text = 我爱猫。\n" in text
