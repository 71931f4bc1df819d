"""Train the taggers on most of a corpus, and test them on the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from engine import Progress
from engine.corpus import Corpus
from engine.corpus.languages import detect_language
from engine.tagging import CRF, HMM, MEMM, Evaluation, RecurrentTagger, evaluate, to_conllu
from engine.tagging.base import Tagger, sentences_of
from engine.tagging.evaluation import held_out
from engine.tagging.features import FEATURE_GROUPS
from pages.tagging.runs import model_setting, tagged_corpus
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, seed_setting, setting

TEST_SHARE = 0.2
SIZES = (1 / 64, 1 / 16, 1 / 4, 1 / 2)
PREVIEW_SENTENCES = 30
LOOKS = {
    "accuracy": "Accuracy",
    "confusion": "Confusions",
    "weights": "Weights",
    "size": "Training size",
    "documents": "Tag my text",
}


@dataclass(frozen=True)
class JudgeSettings(Settings):
    corpus: str = tagged_corpus()
    look: str = setting(
        "accuracy", "Show", choices=LOOKS, widget="switch", display_only=True, clears=("page",)
    )
    model: str = model_setting("Model", "CRF")
    tag: str = setting("", "Tag", display_only=True, per_corpus=True)
    cell: str = setting(
        "", pattern=r"(\d{1,3}\.\d{1,3})?", display_only=True, per_corpus=True, clears=("page",)
    )
    page: int = setting(0, low=0, high=100_000, display_only=True, per_corpus=True)
    texts: str = setting("", "Documents to tag", pattern=r"[\w-]{0,40}", display_only=True)
    word: bool = setting(True, "Feature: the word")
    case: bool = setting(True, "Features: case, spelling and shape")
    prefixes: bool = setting(True, "Features: first letters")
    suffixes: bool = setting(True, "Features: last letters")
    neighbours: bool = setting(True, "Features: neighbouring words")
    smoothing: float = setting(
        HMM.smoothing,
        "HMM smoothing",
        low=0.001,
        high=1000,
        step=0.1,
        widget="number",
        help="Added to the count of every pair of tags.",
    )
    l2: float = setting(
        CRF.l2,
        "L2 penalty",
        low=0,
        high=1000,
        step=0.1,
        widget="number",
        help="Times the sum of squared weights, in the loss of the MEMM and the CRF.",
    )
    epochs: int = setting(CRF.epochs, "Passes over the text", low=1, high=50)
    seed: int = seed_setting()


@dataclass(frozen=True)
class Split:
    """Sentences and their tags."""

    training: tuple[list[list[str]], list[list[str]]]
    test: tuple[list[list[str]], list[list[str]]]


@dataclass(frozen=True)
class Trial:
    """While it runs, `losses` is ahead of the rest."""

    sentences: list[list[str]]  # held out
    tags: list[list[str]]
    n_training: int
    models: dict[str, Tagger] = field(default_factory=dict)
    predicted: dict[str, list[list[str]]] = field(default_factory=dict)
    scores: dict[str, Evaluation] = field(default_factory=dict)
    losses: dict[str, list[float]] = field(default_factory=dict)
    finished: bool = False


@dataclass(frozen=True)
class RecurrentTrial:
    model: RecurrentTagger
    score: Evaluation
    test: tuple[list[list[str]], list[list[str]]]
    language: str


@dataclass(frozen=True)
class TaggedTexts:
    first: list[tuple[list[str], list[str]]]  # sentences with their tags
    n_sentences: int
    conllu: bytes


def split_corpus(content: Content, seed: int) -> Split:
    sentences, tags = content.data["sentences"], content.data["tags"]
    sides = held_out(sentences, TEST_SHARE, seed)
    return Split(*(([sentences[s] for s in side], [tags[s] for s in side]) for side in sides))


def untrained(settings: JudgeSettings) -> Iterator[tuple[str, HMM | MEMM | CRF]]:
    yield "HMM", HMM(smoothing=settings.smoothing)
    groups = [group for group in FEATURE_GROUPS if getattr(settings, group)]
    for kind in (MEMM, CRF):
        yield (
            kind.__name__,
            kind(
                features=groups, l2=settings.l2, epochs=settings.epochs, random_state=settings.seed
            ),
        )


def hold_trial(reporter: Reporter, content: Content, settings: JudgeSettings) -> Trial:
    split = split_corpus(content, settings.seed)
    trial = Trial(*split.test, len(split.training[0]))

    def watch(progress: Progress) -> None:
        if losses := getattr(progress.model, "losses_", None):
            trial.losses[type(progress.model).__name__] = losses
        if trial.scores:
            reporter.snapshot(lambda: replace(trial, models={}))
        reporter(progress)

    for name, model in untrained(settings):
        trial.models[name] = model.fit(*split.training, callback=watch)
        trial.predicted[name] = model.predict(trial.sentences)
        trial.scores[name] = evaluate(*split.test, trial.predicted[name], split.training[0])
    return replace(trial, finished=True)


def grow_training(
    reporter: Reporter, content: Content, settings: JudgeSettings, trial: Trial
) -> dict[int, dict[str, float]]:
    """For each number of training sentences: each model's headline score on the same test."""
    split = split_corpus(content, settings.seed)
    curves = {trial.n_training: {name: headline(score) for name, score in trial.scores.items()}}
    for size in sorted({max(round(share * trial.n_training), 1) for share in SIZES} - {*curves}):
        point, training = {}, [side[:size] for side in split.training]
        for name, model in untrained(settings):
            predicted = model.fit(*training, callback=reporter).predict(trial.sentences)
            point[name] = headline(evaluate(*split.test, predicted))
        curves[size] = point
        reporter.snapshot(curves.copy)
    return curves


def try_recurrent(
    reporter: Reporter, content: Content, seed: int, bidirectional: bool
) -> RecurrentTrial:
    split = split_corpus(content, seed)
    model = RecurrentTagger(bidirectional=bidirectional, random_state=seed).fit(
        *split.training, callback=reporter
    )
    score = evaluate(*split.test, model.predict(split.test[0]), split.training[0])
    return RecurrentTrial(model, score, split.test, detect_language(content.texts))


def recurrent_trial(
    source: sources.Source, seed: int, bidirectional: bool = True
) -> Run[RecurrentTrial]:
    return Run(try_recurrent, (source.content(), seed, bidirectional))


def headline(score: Evaluation) -> float:
    return score.spans.f1 if score.spans else score.accuracy


def tag_texts(
    reporter: Reporter, corpus: Corpus, content: Content, settings: JudgeSettings, name: str
) -> TaggedTexts:
    """Nothing is tested here, so the model trains on every sentence."""
    model = dict(untrained(settings))[name]
    model.fit(content.data["sentences"], content.data["tags"], callback=reporter)
    tags = model.predict(corpus, callback=reporter)
    reporter.begin("Writing CoNLL-U")
    first = islice(zip(map(list, sentences_of(corpus)), tags, strict=True), PREVIEW_SENTENCES)
    return TaggedTexts(list(first), len(tags), to_conllu(corpus, tags).encode())


def trial(source: sources.Source, settings: JudgeSettings) -> Run[Trial]:
    return Run(hold_trial, (source.content(), settings.for_run()))


def learning_curves(
    source: sources.Source, settings: JudgeSettings
) -> Run[dict[int, dict[str, float]]]:
    return Run(grow_training, (source.content(), settings.for_run(), trial(source, settings)))


def tagged_texts(
    texts: sources.Source, source: sources.Source, settings: JudgeSettings
) -> Run[TaggedTexts]:
    return Run(tag_texts, (texts.corpus(), source.content(), settings.for_run(), settings.model))
