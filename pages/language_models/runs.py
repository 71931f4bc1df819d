"""The settings and runs of the recurrent language model, and the n-gram beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine import Progress
from engine.corpus import Corpus, tokenize
from engine.language import NGramModel, RecurrentModel
from engine.language.holding_out import MAX_TRAINING_TOKENS, hold_out_texts
from ui import theme
from ui.corpora import sources
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, seed_setting, setting

CELLS = {"rnn": "RNN", "irnn": "IRNN", "gru": "GRU", "lstm": "LSTM"}
CELL_COLOURS = dict(zip(CELLS, (theme.AMBER, theme.PINK, theme.GREEN, theme.VIOLET), strict=True))
MAX_READ_TOKENS = 2 * MAX_TRAINING_TOKENS  # with the signs, which a word model leaves out
MAX_VOCABULARY = 3_000
ORDERS = {"character": 5, "word": 3}
SAMPLE_LENGTHS = {"character": 300, "word": 55}
MODEL_CONTROLS = ("unit", "cell", "hidden", "layers", "steps", "dropout", "seed")


@dataclass(frozen=True)
class ModelSettings(Settings):
    corpus: str = corpus_setting("documents", "sotu", lab_wide=True)
    unit: str = setting(
        "character",
        "It predicts",
        choices={"character": "Characters", "word": "Words"},
        widget="switch",
        lab_wide=True,
    )
    cell: str = setting("gru", "Cell", choices=CELLS, widget="switch", lab_wide=True)
    hidden: int = setting(
        128,
        "Hidden units",
        choices={size: str(size) for size in (16, 32, 64, 128, 256)},
        lab_wide=True,
    )
    layers: int = setting(1, "Layers", low=1, high=3, lab_wide=True)
    steps: int = setting(
        0, "Training steps", low=100, high=20_000, step=100, per_corpus=True, lab_wide=True
    )
    dropout: float = setting(0.0, "Dropout", low=0, high=0.6, step=0.1, lab_wide=True)
    seed: int = seed_setting(lab_wide=True)


@dataclass(frozen=True)
class TrainSettings(ModelSettings):
    prompt: str = setting("", "Prompt", display_only=True, per_corpus=True)
    temperature: float = setting(
        0.6,
        "Temperature",
        low=0,
        high=2,
        step=0.1,
        help="0 always takes the likeliest token; 1 draws by the model's odds.",
        display_only=True,
    )


@dataclass(frozen=True)
class InsideSettings(ModelSettings):
    text: str = setting("", "Text", max_length=1500, display_only=True, per_corpus=True)
    colour: str = setting("surprise", "Colour by", pattern=r"\w{1,10}", display_only=True)
    number: int = setting(1, "Unit", low=1, high=256, widget="number", display_only=True)
    layer: int = setting(1, "Layer to look at", low=1, high=3, widget="number", display_only=True)


@dataclass(frozen=True)
class Texts:
    """Strings of characters, or lists of words."""

    unit: str
    language: str
    training: list[Sequence[str]]
    held_out: list[Sequence[str]]


@dataclass(frozen=True)
class Writer:
    model: RecurrentModel
    language: str
    example: Sequence[str]  # held out
    n_tokens: int
    samples: list[str] = field(default_factory=list)  # at each measure of `model.history_`

    def tokens(self, text: str) -> Sequence[str]:
        return text if self.model.unit == "character" else tokenize(text, self.language)

    def written(self, tokens: Sequence[str]) -> str:
        return ("" if self.model.unit == "character" or self.language == "zh" else " ").join(tokens)


def split_texts(reporter: Reporter, corpus: Corpus, unit: str) -> Texts:
    reporter.begin("Holding out some text")
    whole = corpus.texts if unit == "character" else corpus.sentences(MAX_READ_TOKENS)
    return Texts(unit, corpus.language, *hold_out_texts(whole))


def counter(unit: str) -> NGramModel:
    return NGramModel(ORDERS[unit], unit=unit, max_vocabulary=MAX_VOCABULARY)


def count_ngrams(reporter: Reporter, texts: Texts) -> float:
    """The held-out perplexity."""
    return counter(texts.unit).fit(texts.training, callback=reporter).perplexity(texts.held_out)


def train(reporter: Reporter, texts: Texts, settings: ModelSettings) -> Writer:
    """By default it reads a small text about ten times, since it would only learn it by heart."""
    reporter.begin("Compiling the network")
    n_tokens, window = sum(map(len, texts.training)), 32 if texts.unit == "character" else 16
    model = RecurrentModel(
        settings.cell,
        unit=texts.unit,
        max_vocabulary=MAX_VOCABULARY,
        hidden_size=settings.hidden,
        layers=settings.layers,
        steps=settings.steps or int(np.clip(round(10 * n_tokens / (32 * window), -2), 100, 1000)),
        window=window,
        dropout=settings.dropout,
        random_state=settings.seed,
    )
    example = min(
        texts.held_out, key=lambda text: abs(len(text) - 0.8 * SAMPLE_LENGTHS[texts.unit])
    )
    writer: Writer = reporter.resumed or Writer(model, texts.language, example, n_tokens)

    def watch(progress: Progress) -> None:
        reporter(progress)
        while len(writer.samples) < len(writer.model.history_.measured):
            writer.samples.append(_sample(writer, settings.seed))
        reporter.snapshot(lambda: writer)

    if reporter.resumed:
        writer.model.resume(writer.model.steps - writer.model.trainer_.n_steps, callback=watch)
    else:
        model.fit(texts.training, validation=texts.held_out, callback=watch)
    watch(Progress("Finishing", 1, 1))  # a run that diverges at once never reports
    return writer


def _sample(writer: Writer, seed: int) -> str:
    """Texts may be short, so it writes several."""
    length, texts = SAMPLE_LENGTHS[writer.model.unit], []
    for attempt in range(6):
        if tokens := writer.model.generate(
            length=length, temperature=0.6, random_state=seed + attempt
        ):
            texts.append(writer.written(tokens))
        length -= len(tokens)
    return " ¶ ".join(texts)


def texts_of(source: sources.Source, settings: ModelSettings) -> Run[Texts]:
    return Run(split_texts, (source.corpus(), settings.unit))


def writer(source: sources.Source, settings: ModelSettings) -> Run[Writer]:
    return Run(
        train, (texts_of(source, settings), settings.part(ModelSettings)), resumes=True, late=True
    )


def baseline(source: sources.Source, settings: ModelSettings) -> Run[float]:
    return Run(count_ngrams, (texts_of(source, settings),), late=True)


def default_runs() -> list[Run[Any]]:
    source = sources.find(ModelSettings.corpus)
    return [writer(source, ModelSettings()), baseline(source, ModelSettings())]
