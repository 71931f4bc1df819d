import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist, jensenshannon, pdist
from scipy.stats import dirichlet_multinomial

from engine import InputError
from engine.corpus import Corpus
from engine.topics import LDA, generate_corpus, relevance, topic_map
from engine.topics.priors import learned_alpha, learned_beta


def plain_log_joint(documents, topics, alpha, beta):
    """log p(words, topics) by the chain rule: one token at a time, from an urn."""
    vocabulary = {word for document in documents for word in document}
    of_word, totals, topics, result = Counter(), Counter(), iter(topics), 0.0
    for document in documents:
        here = Counter()
        for word, k in zip(document, topics, strict=False):
            result += np.log((here[k] + alpha[k]) / (here.total() + sum(alpha)))
            result += np.log((of_word[word, k] + beta) / (totals[k] + beta * len(vocabulary)))
            here[k], of_word[word, k], totals[k] = here[k] + 1, of_word[word, k] + 1, totals[k] + 1
    return result


def planted(n_topics=5, n_words=60, n_documents=400):
    generator = np.random.default_rng(0)
    topics = generator.dirichlet([0.05] * n_words, n_topics)
    mixes = generator.dirichlet([0.2] * n_topics, n_documents)
    return [
        [f"w{w}" for w in generator.choice(n_words, 60, p=mix @ topics)] for mix in mixes
    ], topics


@pytest.mark.parametrize(
    ("documents", "alpha"),
    [
        ([["a", "b", "a"], ["b", "c"]], [0.7, 0.3]),
        ([["a", "b"], ["a"]], [0.4, 0.1, 0.3, 0.2]),
        ([["a"], ["a"]], [0.1, 0.5] * 9),
    ],
)
def test_the_sampler_draws_from_the_exact_posterior(documents, alpha):
    seen = Counter()
    LDA(len(alpha), alpha=alpha, beta=0.5, n_sweeps=60_000, random_state=0).fit(
        documents,
        callback=lambda progress: seen.update([tuple(progress.model.token_topics_.tolist())]),
    )
    states = list(itertools.product(range(len(alpha)), repeat=sum(map(len, documents))))
    exact = np.exp([plain_log_joint(documents, state, alpha, 0.5) for state in states])
    frequencies = np.array([seen[state] for state in states]) / seen.total()
    assert np.abs(frequencies - exact / exact.sum()).sum() / 2 < 0.035


@pytest.mark.parametrize(("n_topics", "n_jobs"), [(1, 1), (3, 1), (17, 1), (17, 2), (3, 50)])
def test_counts_and_likelihood_follow_from_the_assignments(n_topics, n_jobs):
    documents = planted(n_documents=40)[0]
    model = LDA(n_topics, n_sweeps=5, n_jobs=n_jobs, random_state=0).fit(documents)
    topics = np.concatenate(model.assignments_)
    expected = plain_log_joint(documents, topics, [0.1] * n_topics, 0.01) / len(topics)
    assert model.log_likelihoods_[5] == pytest.approx(expected)
    counts = np.zeros((n_topics, len(model.vocabulary_)))
    for word, topic in zip(itertools.chain(*documents), topics, strict=True):
        counts[topic, model.vocabulary_.index(word)] += 1
    smoothed = counts + 0.01
    np.testing.assert_allclose(model.topic_word_, smoothed / smoothed.sum(axis=1, keepdims=True))
    first = np.bincount(model.assignments_[0], minlength=n_topics) + 0.1
    np.testing.assert_allclose(model.doc_topic_[0], first / first.sum())


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_planted_topics_come_back_as_the_likelihood_rises(n_jobs):
    documents, topics = planted()
    model = LDA(5, alpha=0.2, beta=0.05, n_jobs=n_jobs, random_state=0).fit(documents)
    true = topics[:, [int(word[1:]) for word in model.vocabulary_]]
    distances = cdist(model.topic_word_, true, "cityblock") / 2
    assert distances[linear_sum_assignment(distances)].max() < 0.06
    assert model.log_likelihoods_[200] > model.log_likelihoods_[3] > model.log_likelihoods_[0]


def test_a_document_of_stop_words_keeps_its_row_and_gets_the_prior():
    corpus = Corpus.from_texts(["cats chase mice", "and so it is", "mice fear cats"])
    model = LDA(2, alpha=[0.3, 0.1], n_sweeps=3).fit(corpus)
    assert [len(topics) for topics in model.assignments_] == [3, 0, 3]
    assert model.doc_topic_[1] == pytest.approx([0.75, 0.25])


def test_a_seed_repeats_a_run_and_a_callback_stops_one():
    documents = planted(n_documents=30)[0]
    short = LDA(4, n_sweeps=7, random_state=3).fit(documents)
    stopped = LDA(4, random_state=3).fit(documents, callback=lambda progress: progress.done == 7)
    assert np.array_equal(short.doc_topic_, stopped.doc_topic_)
    assert max(stopped.log_likelihoods_) == 7


@pytest.mark.parametrize("more", [{}, {"n_jobs": 2}, {"learn_priors": True}])
def test_a_stopped_run_resumes_as_if_unbroken(more):
    documents = planted(n_documents=30)[0]
    whole = LDA(4, n_sweeps=45, random_state=3, **more).fit(documents)
    stopped = LDA(4, random_state=3, **more).fit(documents, callback=lambda p: p.done == 23)
    resumed = pickle.loads(pickle.dumps(stopped)).resume(22)
    assert np.array_equal(resumed.token_topics_, whole.token_topics_)
    assert resumed.log_likelihoods_[45] == whole.log_likelihoods_[45]


@pytest.mark.parametrize("n_topics", [1, 3, 20])
def test_traced_steps_are_those_of_the_formula(n_topics):
    documents = [[], *planted(n_documents=6)[0][:3], [], ["w1", "w1"]]
    model = LDA(n_topics, alpha=0.7, beta=0.2, n_sweeps=2, random_state=0).fit(documents)
    ids, topics, before = model.text_.ids, model.token_topics_.copy(), model.doc_topic_
    of_token = np.arange(6).repeat([*map(len, documents)])
    for token, step in enumerate(model.trace(100, 82, random_state=1), 100):
        assert (step.document, step.word, step.old) == (of_token[token], ids[token], topics[token])
        others = np.arange(len(ids)) != token
        n_dk, n_wk, n_k = (
            np.bincount(topics[others & same], minlength=n_topics)
            for same in (of_token == step.document, ids == step.word, True)
        )
        assert np.array_equal([step.in_document, step.of_word, step.totals], [n_dk, n_wk, n_k])
        weights = (n_dk + 0.7) * (n_wk + 0.2) / (n_k + 0.2 * len(model.vocabulary_))
        np.testing.assert_allclose(step.probabilities, weights / weights.sum(), rtol=1e-5)
        edges = step.probabilities[step.order].cumsum()
        topics[token] = step.order[np.searchsorted(edges, step.draw)]
        assert step.new == topics[token]
    assert np.array_equal(model.doc_topic_, before)


def test_new_text_gets_its_exact_posterior_mix_and_changes_nothing():
    model = LDA(2, alpha=[0.6, 0.2], beta=0.5, n_sweeps=9, random_state=0).fit([[*"aab"], [*"bcc"]])
    topics, likelihood = model.topic_word_, model.log_likelihood()
    words, mean, total = [model.word_numbers_[word] for word in "abc"], np.zeros(2), 0
    for state in itertools.product(range(2), repeat=3):
        counts = np.bincount(state, minlength=2)
        orders = 1 if counts.max() == 3 else 3
        chance = (
            topics[state, words].prod() * dirichlet_multinomial.pmf(counts, [0.6, 0.2], 3) / orders
        )
        mean, total = mean + chance * (counts + [0.6, 0.2]) / 3.8, total + chance
    assert model.transform([["a", "new", "b", "c"]] * 500).mean(axis=0) == pytest.approx(
        mean / total, abs=0.015
    )
    mixes, assigned = model.infer([["new"], [], ["new", "a"]])
    np.testing.assert_allclose(mixes[:2], [[0.75, 0.25]] * 2)
    assert [(each < 0).tolist() for each in assigned] == [[True], [], [True, False]]
    assert model.transform([["new"]])[0] == pytest.approx([0.75, 0.25])
    assert np.array_equal(model.topic_word_, topics)
    assert model.log_likelihood() == likelihood


def test_learned_priors_maximise_the_likelihood_of_the_counts():
    generator = np.random.default_rng(0)
    counts = generator.multinomial(
        generator.integers(1, 40, 300), generator.dirichlet([2, 0.5, 0.1], 300)
    )
    alpha, beta = np.ones(3), 1.0
    for _ in range(100):
        alpha, beta = learned_alpha(counts, alpha), learned_beta(counts.T, beta)

    def fit(prior):
        return dirichlet_multinomial.logpmf(counts, prior, counts.sum(axis=1)).sum()

    for nudge in (*(1 + 0.02 * np.eye(3)), *(1 - 0.02 * np.eye(3))):
        assert fit(alpha) > fit(alpha * nudge)
    assert fit([beta] * 3) > max(fit([beta * 1.02] * 3), fit([beta * 0.98] * 3))


def test_the_priors_of_the_story_are_learned_back():
    alpha, words = [0.4, 0.1, 0.3, 0.2], [f"w{n}" for n in range(300)]
    story = generate_corpus(words, alpha, 0.1, n_documents=1500, random_state=0)
    assert story.doc_topic.mean(axis=0) == pytest.approx(alpha, abs=0.03)
    model = LDA(4, alpha=1, n_sweeps=300, learn_priors=True, random_state=0).fit(story.documents)
    assert np.sort(model.alpha_) == pytest.approx(np.sort(alpha), abs=0.04)
    assert model.beta_ == pytest.approx(0.1, abs=0.1)


def test_a_model_too_large_for_the_machine_is_refused(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"available": 2**29}))
    with pytest.raises(InputError, match=r"need about 1\.9 GB of memory, and 0\.5 GB are free"):
        LDA(1000).fit([[f"w{n}"] for n in range(50_000)], callback=pytest.fail)


def test_relevance_runs_from_lift_to_probability():
    topic, overall = np.array([0.5, 0.2]), np.array([0.5, 0.05])
    assert relevance(topic, overall, 1) == pytest.approx(np.log([0.5, 0.2]))
    assert relevance(topic, overall, 0) == pytest.approx(np.log([1, 4]))


@pytest.mark.parametrize("n_topics", [1, 2, 3])
def test_the_map_of_up_to_three_topics_keeps_their_distances_exactly(n_topics):
    topics = np.random.default_rng(0).dirichlet(np.ones(9), n_topics)
    positions = topic_map(topics)
    assert positions.shape == (n_topics, 2)
    assert np.isfinite(positions).all()
    assert pdist(positions) == pytest.approx(pdist(topics, jensenshannon), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"alpha": [0.1, 0.2]}, "2 numbers for 10 topics"),
        ({"beta": 0}, "beta"),
        ({"n_topics": 0}, "n_topics"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        LDA(**settings).fit([["a"]])
