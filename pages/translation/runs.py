"""The settings and runs of the translation lab."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from engine import Progress
from engine.language import Translator, translation_scores
from engine.language.holding_out import PairSplit, hold_out_pairs
from engine.language.scoring import TranslationScores
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, seed_setting, setting

SMALL_VOCABULARY = 150  # as in the generated tasks
N_BANDS = 4
SWITCHES = {
    "separate": "Separate weights",
    "informed": "Context and previous word",
    "stacked": "Two layers",
    "bidirectional": "Bidirectional encoder",
    "reverse": "Reversed source",
    "attention": "Attention",
}
MODEL_CONTROLS = (*SWITCHES, "steps", "seed")


def _switch(name: str, default: bool, **spec: Any) -> bool:
    return setting(default, SWITCHES[name], **spec)


@dataclass(frozen=True)
class ModelSettings(Settings):
    corpus: str = corpus_setting("pairs", "numbers-en-vi", lab_wide=True)
    separate: bool = _switch("separate", True, lab_wide=True)
    informed: bool = _switch("informed", True, lab_wide=True)
    stacked: bool = _switch("stacked", False, lab_wide=True)
    bidirectional: bool = _switch("bidirectional", True, lab_wide=True)
    reverse: bool = _switch("reverse", False, lab_wide=True)
    attention: bool = _switch("attention", True, lab_wide=True)
    steps: int = setting(
        0, "Training steps", low=10, high=10_000, step=10, per_corpus=True, lab_wide=True
    )
    seed: int = seed_setting(lab_wide=True)


@dataclass(frozen=True)
class DecodeSettings(ModelSettings):
    text: str = setting("", "Translate", display_only=True, per_corpus=True)
    beam: int = setting(
        3,
        "Beam",
        low=1,
        high=5,
        help="How many beginnings are kept. 1 is greedy decoding.",
        display_only=True,
    )


@dataclass(frozen=True)
class QualitySettings(ModelSettings):
    beam: int = setting(1, "Beam", low=1, high=5, display_only=True)
    only_wrong: bool = setting(False, "Only the wrong ones", display_only=True, clears=("page",))
    page: int = setting(0, low=0, high=1000, display_only=True, per_corpus=True)


@dataclass(frozen=True)
class SwitchSettings(ModelSettings):
    """It starts from a plain model, which leaves each switch something to gain."""

    separate: bool = _switch("separate", True)
    informed: bool = _switch("informed", True)
    stacked: bool = _switch("stacked", False)
    bidirectional: bool = _switch("bidirectional", False)
    reverse: bool = _switch("reverse", False)
    attention: bool = _switch("attention", False)
    steps: int = setting(150, "Training steps", low=30, high=3_000, step=10)
    measure: str = setting(
        "exact",
        "Quality",
        choices={"exact": "Exact match", "chrf": "chrF", "bleu": "BLEU"},
        widget="switch",
        display_only=True,
    )


@dataclass(frozen=True)
class Trained:
    model: Translator
    example: list[str]
    finished: bool = False


@dataclass(frozen=True)
class Judged:
    translations: list[list[str]]
    scores: TranslationScores
    by_length: dict[str, TranslationScores] = field(default_factory=dict)  # of the source


def split_pairs(reporter: Reporter, content: Content) -> PairSplit:
    reporter.begin("Holding out some pairs")
    return hold_out_pairs(content.data["sources"], content.data["targets"])


def is_small_task(pairs: PairSplit) -> bool:
    """Many pairs made of few words, as in the generated tasks."""
    words = {token for target in pairs.targets[:5000] for token in target}
    return len(words) <= SMALL_VOCABULARY and len(pairs.targets) > 10 * SMALL_VOCABULARY


def new_translator(pairs: PairSplit, settings: ModelSettings) -> Translator:
    """Real sentences get a wider network, dropout, and about twelve passes."""
    sizes: dict[str, Any] = {}
    steps = Translator.steps
    if not is_small_task(pairs):
        sizes = {"hidden_size": 128, "vector_size": 64, "dropout": 0.25, "learning_rate": 0.005}
        steps = int(np.clip(round(len(pairs.sources) / 4, -2), 300, 4000))
    return Translator(
        **{name: getattr(settings, name) for name in SWITCHES if name != "stacked"},
        layers=1 + settings.stacked,
        steps=settings.steps or steps,
        random_state=settings.seed,
        **sizes,
    )


def train(reporter: Reporter, pairs: PairSplit, settings: ModelSettings) -> Trained:
    reporter.begin("Compiling the network")
    example, _ = min(
        zip(pairs.held_out, pairs.references, strict=True),
        key=lambda pair: abs(len(pair[0]) - 6) + abs(len(pair[1][0]) - 7),
    )
    trained = Trained(new_translator(pairs, settings), example)

    def watch(progress: Progress) -> None:
        reporter(progress)
        reporter.snapshot(lambda: trained)

    trained.model.fit(pairs.sources, pairs.targets, callback=watch)
    return replace(trained, finished=True)


def judge(reporter: Reporter, pairs: PairSplit, trained: Trained, beam: int) -> Judged:
    reporter.begin("Translating the held-out sentences")
    found, lengths = (
        trained.model.predict(pairs.held_out, beam),
        np.array([*map(len, pairs.held_out)]),
    )
    judged = Judged(found, translation_scores(found, pairs.references))
    bands = np.searchsorted(np.quantile(lengths, np.arange(1, N_BANDS) / N_BANDS), lengths)
    for band in np.unique(bands):
        own = np.flatnonzero(bands == band)
        name = "–".join(map(str, dict.fromkeys([lengths[own].min(), lengths[own].max()])))
        judged.by_length[name] = translation_scores(
            [found[s] for s in own], [pairs.references[s] for s in own]
        )
    return judged


def pairs_of(source: sources.Source) -> Run[PairSplit]:
    return Run(split_pairs, (source.content(),), late=True)


def translator(source: sources.Source, settings: ModelSettings) -> Run[Trained]:
    return Run(train, (pairs_of(source), settings.part(ModelSettings)), late=True)


def judged(source: sources.Source, settings: ModelSettings, beam: int = 1) -> Run[Judged]:
    return Run(judge, (pairs_of(source), translator(source, settings), beam))


def default_runs() -> list[Run[Any]]:
    return [translator(sources.find(ModelSettings.corpus), ModelSettings())]
