import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from nltk.lm import Lidstone
from nltk.util import ngrams
from scipy.special import expit

from engine import InputError
from engine.corpus import Corpus
from engine.language import NGramModel, RecurrentModel, Translator, tasks, translation_scores
from engine.language.base import MARKS
from engine.language.experiments import Recall, learn_to_spell
from engine.language.holding_out import hold_out_pairs, hold_out_texts
from engine.language.scoring import joined, pieces
from engine.neural.recurrent import CELLS
from tests.engine.torch_twins import LanguageTwin

TEXTS = some.lists(
    some.lists(some.sampled_from("abc"), min_size=1, max_size=6), min_size=1, max_size=5
)
CONTEXTS = some.lists(some.sampled_from("abcz"), max_size=4)
NUMBERS = tasks.number_pairs("en", "vi", 3000)
END = MARKS[0]


def grams(texts, order):
    return [gram for text in texts for gram in ngrams([END] * (order - 1) + [*text, END], order)]


def plain_kneser_ney(counts, context, word, size):
    shorter = (
        plain_kneser_ney(Counter(gram[1:] for gram in counts), context[1:], word, size)
        if context
        else 1 / size
    )
    following = {gram[-1]: count for gram, count in counts.items() if gram[:-1] == context}
    if not following:
        return shorter
    return (max(following.get(word, 0) - 0.75, 0) + 0.75 * len(following) * shorter) / sum(
        following.values()
    )


@given(TEXTS, CONTEXTS, some.integers(1, 4))
def test_kneser_ney_is_its_definition_and_sums_to_one_in_every_context(texts, prompt, order):
    model, counts = NGramModel(order).fit(texts), Counter(grams(texts, order))
    context, size = grams([prompt], order)[-1][:-1], len(model.vocabulary_)
    expected = [plain_kneser_ney(counts, context, word, size) for word in model.vocabulary_]
    assert model.next_probabilities(prompt) == pytest.approx(expected)
    assert sum(expected) == pytest.approx(1)
    surprises = [
        -np.log2(plain_kneser_ney(counts, gram[:-1], gram[-1], size))
        for gram in grams([prompt, *texts], order)
    ]
    assert model.surprises([prompt, *texts]) == pytest.approx(surprises)


def test_add_k_perplexity_is_nltks():
    training, test = (
        [text.split() for text in part] for part in (NUMBERS[0][:300], NUMBERS[0][300:330])
    )
    peer, model = Lidstone(0.2, 3), NGramModel(3, smoothing="add-k", k=0.2).fit(training)
    peer.fit([grams(training, 3)], [END, *itertools.chain(*training)])
    assert model.perplexity(test) == pytest.approx(peer.perplexity(grams(test, 3)))


def test_without_smoothing_an_unseen_pair_is_impossible_and_generation_repeats_the_text():
    model = NGramModel(2, smoothing="none").fit(
        Corpus.from_texts(["The cat is small. The cat is small!"])
    )
    assert model.perplexity([["the", "cat", "is", "small"]]) == 1
    assert model.perplexity([["small", "the", "cat", "is"]]) == np.inf
    assert model.factors(["the", "cat"])[1][-1] == (2, 2, 1, 1)
    assert (model.generate(["the"]), model.generate(["zebra"])) == (["cat", "is", "small"], [])


@given(some.lists(some.text("ab .!\n", max_size=20), min_size=1, max_size=4))
def test_a_corpus_counts_as_its_sentences_do(texts):
    corpus = Corpus.from_texts([*texts, "b a"])
    whole, listed = (NGramModel().fit(each) for each in (corpus, corpus.sentences()))
    assert whole.vocabulary_ == listed.vocabulary_
    assert np.array_equal(whole.surprises(corpus), listed.surprises(corpus.sentences()))


def test_temperature_sharpens_the_draws():
    model = NGramModel(1, smoothing="none", unit="character").fit(["aaab" * 100_000])
    for temperature, share in ((1, 0.75), (0.5, 0.9), (0, 1)):
        written = model.generate(length=1500, temperature=temperature, random_state=0)
        assert written.count("a") / 1500 == pytest.approx(share, abs=0.03)


def small(cell="gru", **more):
    return RecurrentModel(
        cell,
        **{"unit": "character", "hidden_size": 24, "steps": 30, "batch_size": 8, "window": 12}
        | more,
    )


@pytest.mark.parametrize("cell", CELLS)
def test_training_follows_pytorch_step_by_step(torch, cell):
    model = small(cell, layers=2, steps=15).fit(NUMBERS[0])
    twin = LanguageTwin(torch, model)
    assert model.history_.losses == pytest.approx([twin.step(step) for step in range(15)], abs=2e-4)


@pytest.mark.parametrize("unit", ["character", "word"])
def test_the_network_beats_a_unigram_on_the_same_tokens(unit):
    texts = NUMBERS[0] if unit == "character" else [text.split() for text in NUMBERS[0]]
    model, counted = (
        small(unit=unit, steps=300).fit(texts[100:], validation=texts[:100]),
        NGramModel(1, unit=unit).fit(texts[100:]),
    )
    assert model.vocabulary_ == counted.vocabulary_
    assert len(model.surprises(texts[:100])) == len(counted.surprises(texts[:100]))
    assert 2 ** model.history_.curve("validation")[-1] == pytest.approx(
        model.perplexity(texts[:100])
    )
    assert model.perplexity(texts[:100]) < 0.6 * counted.perplexity(texts[:100])
    following = [
        model.next_probabilities(texts[0][:t])[model.vocabulary_.index(token)]
        for t, token in enumerate(texts[0])
    ]
    assert -np.log2(following) == pytest.approx(model.surprises(texts[:1])[:-1], abs=1e-4)


def test_the_default_irnn_is_stable():
    history = RecurrentModel("irnn", unit="character", steps=80).fit(NUMBERS[0]).history_
    assert max(history.losses) < 10 * history.losses[0]
    assert history.losses[-1] < history.losses[0] / 2


def test_a_stopped_run_resumes_as_if_unbroken():
    stopped = small(dropout=0.2).fit(NUMBERS[0], callback=lambda progress: progress.done == 11)
    resumed, whole = (
        pickle.loads(pickle.dumps(stopped)).resume(19),
        small(dropout=0.2).fit(NUMBERS[0]),
    )
    assert resumed.history_.losses == whole.history_.losses
    assert whole.perplexity(["one"]) == whole.perplexity(["one"])


def test_a_text_shorter_than_a_batch_and_an_unseen_prompt_work():
    model = small(steps=150).fit(["hello"])
    assert "".join(model.generate("h", temperature=0)) == "ello"
    assert model.perplexity([list("hello")]) == model.perplexity(["hello"])
    assert set(model.generate("猫?", 30, random_state=0)) <= set("hello")
    with pytest.raises(InputError, match="no words"):
        small().fit([""])


def test_what_is_read_inside_obeys_each_cells_equations():
    (gru,), (lstm,) = (small(cell).fit(NUMBERS[0]).read("two") for cell in ("gru", "lstm"))
    x, u, g = gru.from_input, gru.from_state, gru.parts
    np.testing.assert_allclose(g["update"], expit(x["update"] + u["update"]), atol=1e-5)
    np.testing.assert_allclose(
        g["h"],
        g["update"] * g["h′"] + (1 - g["update"]) * np.tanh(x["new"] + g["reset"] * u["new"]),
        atol=1e-5,
    )
    g = lstm.parts
    np.testing.assert_allclose(
        g["h"], g["output"] * np.tanh(g["forget"] * g["c′"] + g["input"] * g["new"]), atol=1e-5
    )


def test_the_two_ls_of_hello_need_a_hidden_state():
    with_memory, without = (
        learn_to_spell("hello", 60, memory=memory)[-1] for memory in (True, False)
    )
    assert with_memory.probabilities[[2, 3], [2, 3]].min() > 0.9
    assert without.probabilities[2] == pytest.approx(without.probabilities[3])
    assert without.loss > np.log(2) / 2


def test_gradients_vanish_or_explode_with_the_scale_unless_gates_keep_them():
    def change(cell, **more):
        norms = Recall(cell, 50, dtype=np.float64, **more).gradient_norms()
        return norms[-1] / norms[0]

    assert change("rnn", scale=0.5) < 1e-12
    assert change("irnn", scale=1.2) > 1e3
    assert change("lstm", scale=0.5, keep_bias=4) > 0.05


def test_number_words_are_spelled_as_people_say_them():
    assert [*map(tasks.english, (0, 40, 115, 900_001))] == [
        "zero",
        "forty",
        "one hundred fifteen",
        "nine hundred thousand one",
    ]
    assert [*map(tasks.vietnamese, (11, 21, 105, 1005, 25_000))] == [
        "mười một",
        "hai mươi mốt",
        "một trăm linh năm",
        "một nghìn không trăm linh năm",
        "hai mươi lăm nghìn",
    ]
    assert [*map(tasks.chinese, (10, 110, 1001, 10_010, 120_500, 101_000))] == [
        "十",
        "一百一十",
        "一千零一",
        "一万零一十",
        "十二万零五百",
        "十万一千",
    ]
    for speller in tasks.SPELLERS.values():
        assert len({*map(speller, range(0, 1_000_000, 37))}) == 27_028
    assert all(
        joined(pieces(text)) == text.lower() for side in tasks.date_pairs(50) for text in side
    )


def test_the_default_translator_gets_held_out_number_words_right():
    sources, targets = ([*map(pieces, side)] for side in tasks.number_pairs("en", "vi"))
    model = Translator().fit(sources[500:], targets[500:])
    assert (
        translation_scores(model.predict(sources[:500]), [[each] for each in targets[:500]]).exact
        >= 0.95
    )


@pytest.mark.parametrize(
    "switch",
    [
        {},
        {"separate": False},
        {"informed": False},
        {"layers": 2, "cell": "lstm"},
        {"reverse": True},
        {"attention": False, "bidirectional": False},
    ],
)
def test_a_wide_beam_finds_the_likeliest_translation_under_the_training_graph(switch):
    sources, targets = [["a"], ["a"], ["b", "a"], []], [["x"], ["y", "x"], ["y"], []]
    model = Translator(hidden_size=8, steps=40, **switch).fit(sources, targets)
    network, decoding = model.network_, model.decode(["b", "zz"], beam=40)

    def log_probability(words):
        wanted = np.array([*map(model.target_vocabulary_.index, words), 0])[:, None]
        source = np.array([*map(model.source_vocabulary_.index, decoding.read)])[:, None]
        previous = np.roll(wanted, 1) * model.informed
        feed = {
            network.source: source,
            network.lengths: [3],
            network.previous: previous,
            network.target: wanted,
        }
        return -len(wanted) * model.session_.run(network.loss, feed)

    best = max(
        (words for n in range(5) for words in itertools.product("xy", repeat=n)),
        key=log_probability,
    )
    assert decoding.translation == list(best) == model.predict([["a"], ["b", "zz"], []], beam=40)[1]
    assert decoding.steps[-1].scores[0, 0] == pytest.approx(log_probability(best), abs=1e-4)
    assert any(path.startswith("decoder 1") for path in network.graph.variables) == model.separate


def test_scores_take_any_of_several_references():
    right, wrong = "the cat sat on the mat".split(), "dogs bark".split()  # noqa: SIM905
    assert translation_scores([right], [[wrong, right]]) == pytest.approx((1, 100, 100))
    with pytest.raises(InputError, match="list of such lists"):
        translation_scores([right], [right])
    half = translation_scores([right, ["x"]], [[right], [wrong, ["y"]]])
    assert half.exact == 0.5
    assert 50 < half.chrf < 100


@given(some.lists(some.text("abc", max_size=40), max_size=30).filter(lambda t: len("".join(t)) > 1))
def test_holding_out_loses_no_token_and_leaves_some_on_each_side(texts):
    training, held_out = hold_out_texts(texts)
    assert "".join(training) and "".join(held_out)
    assert Counter("".join([*training, *held_out])) == Counter("".join(texts))


def test_no_held_out_source_is_trained_on_and_every_pair_is_accounted_for(monkeypatch):
    monkeypatch.setattr("engine.language.holding_out.MAX_PAIRS", 90)
    split = hold_out_pairs([f"Number {n % 30}" for n in range(100)], [*map(str, range(100))])
    assert len(split.held_out) == 3
    assert not set(map(tuple, split.held_out)) & set(map(tuple, split.sources))
    for source, references in zip(split.held_out, split.references, strict=True):
        assert {int("".join(target)) % 30 for target in references} == {int("".join(source[1:]))}
    assert (len(split.targets) + sum(map(len, split.references)), split.left_out) == (90, 10)
