import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy.special import logsumexp

from engine import InputError
from engine.corpus import read_tagged
from engine.tagging import CRF, HMM, MEMM, Lattice, gradients
from engine.tagging.base import Sentences
from engine.tagging.label_bias import STATES, rib_or_rob
from ui.places import SAMPLES

MODELS = [HMM, MEMM, CRF]
TINY = (
    [["dogs", "race"], ["the", "race", "ends"], ["the", "dogs", "bark"], ["race"]],
    [["N", "V"], ["D", "N", "V"], ["D", "N", "V"], ["V"]],
)


@pytest.fixture(scope="module")
def sample():
    return read_tagged(SAMPLES / "english_tagged.tsv", tag_column="pos")


def every_path(lattice, length):
    """The score of each path through the first `length` words, added up step by step."""
    return {
        path: sum(lattice.step_scores(t)[(-1, *path)[t], tag] for t, tag in enumerate(path))
        for path in itertools.product(range(len(lattice.tags)), repeat=length)
    }


def finishes(lattice, t, tag):
    if t == len(lattice.words) - 1:
        return 0
    steps = lattice.step_scores(t + 1)[tag]
    return np.logaddexp.reduce([s + finishes(lattice, t + 1, j) for j, s in enumerate(steps)])


def check_against_every_path(lattice):
    for t in range(len(lattice.words)):
        scores = every_path(lattice, t + 1)
        for tag in range(len(lattice.tags)):
            best = max(score for path, score in scores.items() if path[-1] == tag)
            assert lattice.viterbi[t, tag] == pytest.approx(best)
            ending = [score for path, score in scores.items() if path[-1] == tag]
            assert lattice.forward[t, tag] == pytest.approx(np.logaddexp.reduce(ending), abs=1e-9)
            assert lattice.backward[t, tag] == pytest.approx(finishes(lattice, t, tag), abs=1e-9)
    possible = sorted((score for score in scores.values() if score > -np.inf), reverse=True)
    listed = lattice.best_paths(5)
    assert [lattice.path_scores(path).sum() for path in listed] == pytest.approx(possible[:5])
    assert len({*map(tuple, listed)}) == len(listed)
    assert listed[0] == lattice.best_path
    assert scores[tuple(lattice.path)] == pytest.approx(max(scores.values()))
    log_z, marginals = logsumexp(list(scores.values())), np.zeros(lattice.viterbi.shape)
    for path, score in scores.items():
        marginals[np.arange(len(path)), path] += np.exp(score - log_z)
    assert lattice.log_z == pytest.approx(log_z, abs=1e-9)
    np.testing.assert_allclose(lattice.marginals, marginals, atol=1e-9)


def accuracy(model, sentences, tags):
    pairs = zip(itertools.chain(*model.predict(sentences)), itertools.chain(*tags), strict=True)
    return np.mean([predicted == gold for predicted, gold in pairs])


@given(some.integers(1, 4), some.integers(1, 4), some.booleans(), some.integers(0, 999))
def test_viterbi_and_forward_backward_equal_enumerating_all_paths(length, n_tags, local, seed):
    generator = np.random.default_rng(seed)
    transitions = generator.normal(0, 3, (n_tags + 1, n_tags))
    transitions[:, 1:][generator.random((n_tags + 1, n_tags - 1)) < 0.3] = -np.inf
    emissions = generator.normal(0, 3, (length, n_tags))
    log_z = logsumexp(emissions[:, None] + transitions, axis=2) if local else None
    check_against_every_path(Lattice("w" * length, "ABCD"[:n_tags], transitions, emissions, log_z))


@pytest.mark.parametrize("kind", MODELS)
def test_trained_models_agree_with_enumerating_all_paths(kind):
    lattice = kind().fit(*TINY).lattice(["the", "cats", "race", "dogs"])
    check_against_every_path(lattice)
    paths = itertools.product(lattice.tags, repeat=4)
    total = logsumexp([lattice.log_probability(path) for path in paths])
    assert total == pytest.approx(lattice.log_z if kind is HMM else 0, abs=1e-9)


def test_the_hmm_is_a_distribution_made_of_counts():
    model = HMM(smoothing=0.5).fit(*TINY)
    assert np.exp(model.transitions_[model.tags_.index("D")]) == pytest.approx(
        [1 / 7, 5 / 7, 1 / 7]
    )
    assert np.exp(model.transitions_[-1]) == pytest.approx(np.array([2.5, 1.5, 1.5]) / 5.5)
    assert np.exp(model._log_emissions).sum(axis=0) == pytest.approx(1)


@pytest.mark.parametrize("gradient", [gradients.memm_gradient, gradients.crf_gradient])
def test_gradients_equal_finite_differences(gradient):
    generator, gold = np.random.default_rng(0), np.array([2, 0, 0, 1])
    nodes, transitions = generator.normal(size=(2, 4, 3))

    def plain_loss():
        local = gradient is gradients.memm_gradient
        log_z = logsumexp(nodes[:, None] + transitions, axis=2) if local else None
        scores = every_path(Lattice("wxyz", "ABC", transitions, nodes, log_z), 4)
        return logsumexp(list(scores.values())) - scores[tuple(gold)]

    found = np.empty((2, 4, 3))
    assert gradient(nodes, transitions, gold, *found) == pytest.approx(plain_loss())
    for matrix, derivatives in zip((nodes, transitions), found, strict=True):
        for index in np.ndindex(matrix.shape):
            matrix[index] += 1e-5
            up = plain_loss()
            matrix[index] -= 2e-5
            assert derivatives[index] == pytest.approx((up - plain_loss()) / 2e-5, abs=1e-7)
            matrix[index] += 1e-5


@pytest.mark.parametrize("kind", [MEMM, CRF])
def test_training_reaches_the_minimum_of_its_stated_objective(kind):
    model = kind(l2=0.5, epochs=3000).fit(*TINY)

    def objective():
        fit = sum(
            model.lattice(words).log_probability(tags) for words, tags in zip(*TINY, strict=True)
        )
        return 0.5 * ((model.weights_**2).sum() + (model.transitions_**2).sum()) - fit

    reached, generator = objective(), np.random.default_rng(0)
    for matrix in (model.weights_, model.transitions_):
        for nudge in (0.03 * matrix, -0.03 * matrix, generator.normal(0, 0.01, matrix.shape)):
            matrix += nudge
            assert objective() > reached
            matrix -= nudge


def test_features_do_not_leak_across_sentences():
    model = CRF().fit(*TINY)
    together = model.features_.numbers(Sentences.of([["the", "race"], [], ["dogs"]]))
    assert together[2].tolist() == model.features_.numbers(Sentences.of([["dogs"]]))[0].tolist()


@pytest.mark.parametrize("kind", MODELS)
def test_the_sample_teaches_race_as_a_verb_and_as_a_noun(kind, sample):
    model = kind().fit(sample.sentences, sample.tags)
    sentences = [
        ["Secretariat", "is", "expected", "to", "race", "tomorrow"],
        [],
        ["The", "race", "is", "over"],
    ]
    predicted = model.predict(sentences)
    assert (predicted[0][4], predicted[1], predicted[2][1]) == ("VERB", [], "NOUN")
    assert predicted == [model.lattice(words).best_path for words in sentences]
    assert model.predict([["They", "were", "blicking"]]) == [["PRON", "AUX", "VERB"]]


def test_the_sample_is_large_varied_and_universal(sample):
    assert len({tuple(words) for words in sample.sentences}) == len(sample.sentences) >= 600
    assert len(set(itertools.chain(*sample.tags))) == 17


@pytest.mark.parametrize("kind", MODELS)
def test_odd_sentences_and_tags(kind):
    model = kind().fit([["我", "爱"], ["猫"]], [["代 词", "动词"], ["名词"]])
    assert model.predict([["我", "爱"], []]) == [["代 词", "动词"], []]
    assert model.predict([]) == model.lattice([]).best_path == []
    assert len(model.predict([["zz", "", "qq"]])[0]) == 3
    assert kind().fit([["a"]], [["X"]]).predict([["b", "a"]]) == [["X", "X"]]


@pytest.mark.parametrize("kind", MODELS)
def test_ten_thousand_words_decode_with_finite_scores(kind):
    lattice = kind().fit(*TINY).lattice(["the", "dogs", "race", "zz"] * 2500)
    assert np.isfinite(lattice.log_probability(lattice.best_path))
    np.testing.assert_allclose(lattice.marginals.sum(axis=1), 1)


def test_of_tied_paths_the_first_wins():
    lattice = Lattice("xyz", "AB", np.zeros((3, 2)), np.zeros((3, 2)))
    assert lattice.best_path == lattice.greedy_path == lattice.best_paths(3)[0] == ["A"] * 3


@pytest.mark.parametrize("kind", MODELS)
def test_a_forbidden_transition_is_never_taken(kind):
    allowed = [(None, "D"), (None, "N"), (None, "V"), ("D", "N"), ("N", "V"), ("V", "D")]
    model = kind(allowed_transitions=allowed).fit(*TINY)
    words = np.random.default_rng(0).choice(["the", "dogs", "race", "zz"], 10_000).tolist()
    (path,), lattice = model.predict([words]), model.lattice(words)
    for tags in (path, lattice.greedy_path, *model.lattice(words[:9]).best_paths(4)):
        assert set(itertools.pairwise([None, *tags])) <= set(allowed)
    assert np.isfinite(lattice.log_probability(path))
    short = model.lattice(["the", "the"])
    assert short.log_probability(["D", "D"]) == -np.inf
    check_against_every_path(short)
    if kind is not CRF:  # the mask comes before normalising
        assert short.step_scores(1)[0, 1] == pytest.approx(short.emissions[1, 1] * (kind is HMM))
    with pytest.raises(InputError, match="Sentence 2 goes from the start to D"):
        kind(allowed_transitions=allowed[1:]).fit(*TINY)
    ending = kind(allowed_transitions=allowed[:-1]).fit(*TINY)
    with pytest.raises(InputError, match="word 4, “bark”"):
        ending.predict([["race"], [], ["the", "dogs", "race", "bark"]])


def test_the_experiment_of_lafferty_mccallum_and_pereira_is_reproduced():
    errors = [rib_or_rob(random_state=seed).errors for seed in range(10)]
    assert np.mean([each["CRF"] for each in errors]) <= 0.08
    assert np.mean([each["MEMM"] for each in errors]) >= 0.40


def test_one_set_of_scores_has_two_winners():
    models = rib_or_rob(rib_share=0.8).models
    assert models["MEMM"].lattice(list("rob")).path_scores(STATES["rib"])[1:] == pytest.approx(
        [0, 0], abs=1e-9
    )
    assert [list(fired) for fired in models["CRF"].fired(list("ro"))] == [
        ["word “r”"],
        ["word “o”"],
    ]
    raw = models["CRF"].lattice(list("rob"))
    assert raw.normalised("sentence").best_path == STATES["rob"]
    assert raw.normalised("step").best_path == STATES["rib"]
    assert raw.normalised("step").log_z == pytest.approx(0, abs=1e-9)


def test_the_evidence_of_a_cell_adds_up_to_its_score(sample):
    words = ["Glorpish", "dogs", "race", "Quickly"]
    crf, hmm = (kind().fit(sample.sentences, sample.tags) for kind in (CRF, HMM))
    fired, lattice = crf.fired(words), hmm.lattice(words)
    np.testing.assert_allclose([sum(row.values()) for row in fired], crf.lattice(words).emissions)
    assert {"capitalised", "no previous word", "last 3 letters “ish”"} <= set(fired[0])
    assert "last 2 letters “ly”" in dict(crf.strongest("ADV"))
    assert hmm.strongest("DET", 1)[0][0] == "the"
    verb = hmm.tags_.index("VERB")
    for counted, expected in (
        (hmm.counted_emission("race", verb), lattice.emissions[2, verb]),
        (hmm.counted_transition(-1, verb), hmm.transitions_[-1, verb]),
    ):
        assert (counted.seen + counted.added) / counted.total == pytest.approx(np.exp(expected))
    assert (hmm.counted_emission("race", verb).seen, hmm.counted_emission("zz", verb).seen) == (
        7,
        0,
    )
    assert hmm.describe_class("blicking") == "lower case, ending in “king”"


@pytest.mark.parametrize("kind", [MEMM, CRF])
def test_groups_of_features_can_be_left_out(kind):
    assert not kind(features=[]).fit(*TINY).lattice(["the"]).emissions.any()
    fired = kind(features=["suffixes"]).fit(*TINY).fired(["race"])[0]
    assert len(fired) == 4
    assert all(name.startswith("last") for name in fired)
    with pytest.raises(InputError, match="not 'suffix'"):
        kind(features=["suffix"]).fit(*TINY)


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize(
    ("sentences", "tags", "message"),
    [
        ([], [], "no tagged sentences"),
        ([["a"], ["b", "c"]], [["X"], ["X"]], "Sentence 2 has 2 words and 1 tags"),
        ([["a"]], [], "1 sentences and 0 lists"),
    ],
)
def test_bad_training_data_names_its_cause(kind, sentences, tags, message):
    with pytest.raises(InputError, match=message):
        kind().fit(sentences, tags)


@pytest.mark.parametrize(("kind", "least"), [(HMM, 0.92), (MEMM, 0.935), (CRF, 0.945)])
def test_accuracy_on_the_english_web_treebank(public_data, kind, least):
    train, test = (read_tagged(public_data / f"ud/en_ewt-ud-{s}.conllu") for s in ("train", "test"))
    assert accuracy(kind().fit(train.sentences, train.tags), test.sentences, test.tags) >= least
