import numpy as np
import pandas as pd
import pyLDAvis
import pytest
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from hypothesis import given
from hypothesis import strategies as some
from scipy import stats

from engine import InputError
from engine.corpus import Corpus
from engine.topics import (
    LDA,
    coherence,
    completion_perplexity,
    diversity,
    generate_corpus,
    match_topics,
    relevance,
    shares_by_group,
)

WORDS = [f"w{n}" for n in range(120)]


@pytest.fixture(scope="module")
def story():
    return generate_corpus(WORDS, [0.1] * 4, 0.2, n_documents=300, length=30, random_state=0)


@pytest.fixture(scope="module")
def model(story):
    return LDA(4, beta=0.2, random_state=1).fit(story.documents[:250])


def test_coherence_is_gensims_on_the_same_windows(story, model):
    documents = [words[: 1 + number % 30] for number, words in enumerate(story.documents)]
    # Sliding by itself, gensim forgets a word that leaves the window while a copy is still in it.
    windows = [words[i : i + 10] for words in documents for i in range(max(len(words) - 9, 1))]
    peer = CoherenceModel(
        topics=model.top_words(),
        texts=windows,
        dictionary=Dictionary(windows),
        coherence="c_npmi",
        processes=1,
    )
    assert coherence(model.top_words(), documents) == pytest.approx(peer.get_coherence_per_topic())


@given(some.lists(some.text("abcz", max_size=12), max_size=4), some.integers(2, 6))
def test_coherence_counts_each_window_once_however_often_it_holds_a_word(texts, size):
    texts = [*texts, "abc", "z"]
    windows = [text[i : i + size] for text in texts for i in range(max(len(text) - size + 1, 1))]

    def npmi(a, b):
        joint, first, second = (
            np.mean([set(words) <= set(window) for window in windows]) for words in (a + b, a, b)
        )
        return np.log((joint + 1e-12) / (first * second)) / -np.log(joint + 1e-12)

    expected = np.mean([npmi("a", "b"), npmi("a", "c"), npmi("b", "c")]), npmi("c", "a")
    assert coherence([[*"abc"], [*"ca"]], [*map(list, texts)], size) == pytest.approx(expected)


def test_coherence_is_finite_for_words_that_never_or_always_meet():
    corpus = Corpus.from_texts(["cat, dog; cat", "fish"])
    never, always, alone, empty = coherence([["cat", "fish"], ["cat", "dog"], ["cat"], []], corpus)
    assert -1 < never < -0.9
    assert (always, alone, empty) == pytest.approx((1, np.nan, np.nan), nan_ok=True)
    assert coherence([["a", "b"]], [["a", "b"]]) == 1
    with pytest.raises(InputError, match="“bird” does not occur"):
        coherence([["cat", "bird"]], corpus)


def test_relevance_ranks_words_as_pyldavis_does(model):
    lengths, counts = np.diff(model.text_.offsets), model.text_.counts
    peer = pyLDAvis.prepare(
        model.topic_word_,
        model.doc_topic_,
        lengths,
        model.vocabulary_,
        counts,
        n_jobs=1,
        sort_topics=False,
    )
    shares = (
        lengths @ model.doc_topic_ @ model.topic_word_ / lengths.sum()
    )  # pyLDAvis's own p(word)
    for topic, weight in enumerate((0, 0.3, 0.6, 1)):
        listed = peer.sorted_terms(topic + 1, weight)[:10]
        ours = relevance(model.topic_word_[topic], shares, weight)
        places = [model.word_numbers_[word] for word in listed["Term"]]
        assert ours[places] == pytest.approx(listed["relevance"], abs=2e-4)
        assert np.sort(ours)[::-1][:10] == pytest.approx(listed["relevance"], abs=2e-4)


def test_held_out_perplexity_is_near_the_planted_models_own(story, model):
    chances = np.take_along_axis(story.doc_topic @ story.topic_word, story.words, axis=1)
    best = np.exp(-np.log(chances[250:, 15:]).mean())
    found = completion_perplexity(model, story.documents[250:])
    assert best < found < 1.15 * best
    assert (
        completion_perplexity(LDA(1).fit(story.documents[:250]), story.documents[250:])
        > 1.3 * found
    )
    assert np.isnan(completion_perplexity(model, [["new", "w1"]]))


def test_topics_are_matched_by_their_overlap():
    first = np.array([[0.5, 0.5, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    partners, shared = match_topics(first, np.array([[0, 0.1, 0.9, 0], [0.8, 0.2, 0, 0]]))
    assert partners.tolist() == [1, 0, -1]
    assert shared == pytest.approx([0.7, 0.9, 0])
    assert diversity([["a", "b"], ["b", "c"]]) == 0.75


def test_groups_have_students_interval_without_empty_documents():
    mixes = np.random.default_rng(0).dirichlet([5, 5], 12)
    groups, lengths = pd.Series([*"aaaaaaaab", "", None, "c"]), [0, *[5] * 10, 0]
    found = shares_by_group(mixes, groups, lengths)
    assert (found.names, found.sizes.tolist()) == (["a", "b"], [7, 1])
    interval = stats.ttest_1samp(mixes[1:8, 0], 0).confidence_interval()
    assert (found.low[0, 0], found.high[0, 0]) == pytest.approx(tuple(interval))
    assert (found.low[1, 0], found.means[1, 0], found.high[1, 0]) == (0, mixes[8, 0], 1)


def test_the_story_takes_a_prior_for_each_word():
    story = generate_corpus("ab", [1] * 400, [9, 1], n_documents=2, random_state=0)
    assert story.topic_word.mean(axis=0) == pytest.approx([0.9, 0.1], abs=0.02)
    with pytest.raises(InputError, match="beta has 3 numbers for 2 words"):
        generate_corpus("ab", [1], [1, 1, 1])
