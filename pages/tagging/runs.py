"""The settings and runs behind the three views that draw a lattice."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from engine import InputError
from engine.corpus import split_sentences
from engine.corpus.languages import detect_language
from engine.tagging import CRF, HMM, MEMM, Lattice
from engine.tagging.base import Tagger
from ui import theme
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, setting

MODELS = {"HMM": theme.GREEN, "MEMM": theme.PINK, "CRF": theme.VIOLET}
OPENING_SENTENCE = "Secretariat is expected to race tomorrow"
MAX_WORDS = 60
SENTENCES_SEARCHED = 600
QUANTITIES = {
    "viterbi": "Viterbi scores",
    "forward": "Forward sums",
    "backward": "Backward sums",
    "marginals": "Marginals",
}


def tagged_corpus() -> str:
    return corpus_setting("tagged", "tagged-en")


def sentence_setting(*clears: str) -> str:
    return setting(
        "", "Sentence", max_length=400, display_only=True, per_corpus=True, clears=clears
    )


def model_setting(label: str, default: str = "HMM", **more: str) -> str:
    choices = {name: name for name in MODELS} | more
    return setting(default, label, choices=choices, widget="switch", display_only=True)


def rows_setting() -> int:
    help_text = "The algorithms always weigh every tag. Those on a path are always shown."
    return setting(7, "Tags in sight", low=2, high=18, help=help_text, display_only=True)


@dataclass(frozen=True)
class LatticeSettings(Settings):
    quantity: str = setting(
        "viterbi", "Cells hold", choices=QUANTITIES, clears=("step",), display_only=True
    )
    numbers: str = setting(
        "auto",
        "Numbers",
        choices={"auto": "", "logs": "Logs", "plain": "Probabilities"},
        widget="switch",
        display_only=True,
    )
    by: str = setting(
        "column",
        "Step by",
        choices={"column": "Column", "cell": "Cell"},
        clears=("step",),
        widget="switch",
        display_only=True,
    )
    rows: int = rows_setting()
    # The chosen cell as model.word.tag, and the step at which it was chosen.
    cell: str = setting("", pattern=r"(\w+\.\d{1,3}\.\d{1,3})?", display_only=True, per_corpus=True)
    at: int = setting(0, low=0, high=100_000, display_only=True)

    @property
    def logs(self) -> bool:
        return self.numbers == "logs" or (self.numbers == "auto" and self.quantity != "marginals")


NUMBER_CHOICES = {"numbers": {"logs": "Logs", "plain": "Probabilities"}}


@dataclass(frozen=True)
class ViterbiSettings(LatticeSettings):
    corpus: str = tagged_corpus()
    sentence: str = sentence_setting("cell")
    model: str = model_setting("Lattice of", all="All three")


@dataclass(frozen=True)
class TextbookSettings(LatticeSettings):
    """It opens on Eisner's ice creams, with the numbers of Jurafsky and Martin."""

    transitions: str = setting(
        "       Hot   Cold\nstart  0.8   0.2\nHot    0.6   0.4\nCold   0.5   0.5",
        "P(tag | previous tag)",
        help="A column for each tag. A row for the start and for each previous tag. Ctrl+Enter applies.",
        widget="area",
        max_length=1500,
        clears=("cell",),
    )
    emissions: str = setting(
        "       1     2     3\nHot    0.2   0.4   0.4\nCold   0.5   0.4   0.1",
        "P(word | tag)",
        help="A column for each word, and a row for each tag. 0.25, 1/4 and 25% all work.",
        widget="area",
        max_length=1500,
    )
    sentence: str = setting("3 1 3", "Sentence", max_length=400, clears=("cell",))

    @property
    def logs(self) -> bool:
        return self.numbers == "logs"


@dataclass(frozen=True)
class PathSettings(Settings):
    corpus: str = tagged_corpus()
    sentence: str = sentence_setting("path")
    path: str = setting(
        "",
        "Your tags",
        help="Type a tag for each word, or click the cells. Write a space in a tag as _.",
        max_length=1500,
        display_only=True,
        per_corpus=True,
    )
    model: str = model_setting("Model")
    rows: int = rows_setting()


@dataclass(frozen=True)
class Taggers:
    models: dict[str, Tagger]
    language: str
    n_sentences: int
    example: list[str]  # a sentence to open on
    traps: dict[str, list[str]]  # for some models, a sentence on which greedy decoding fails

    @property
    def trap(self) -> list[str]:
        return next(iter(self.traps.values()), self.example)

    def words_of(self, sentence: str, otherwise: list[str]) -> list[str]:
        """A sentence that the page offered keeps the corpus's own word boundaries."""
        if not sentence.strip():
            return otherwise
        offered = {" ".join(words): words for words in (self.example, *self.traps.values())}
        return offered.get(sentence) or typed_words(sentence, self.language) or otherwise


def typed_words(sentence: str, language: str) -> list[str]:
    return drawable([word for words in split_sentences(sentence, language) for word in words])


def drawable(words: list[str]) -> list[str]:
    if len(words) > MAX_WORDS:
        raise InputError(f"That is {len(words)} words; a lattice is drawn for up to {MAX_WORDS}.")
    return words


def typed_path(lattice: Lattice, text: str) -> list[str]:
    """The tags that a line of text names, in any letter case."""
    exact = {written_path([tag]): tag for tag in lattice.tags}
    named = {name.lower(): tag for name, tag in exact.items()} | exact
    path = [named.get(name) or named.get(name.lower(), name) for name in text.split()]
    lattice.path_scores(path)  # raises if it does not fit
    return path


def written_path(path: list[str]) -> str:
    return " ".join("_".join(tag.split()) for tag in path)


def train_taggers(reporter: Reporter, content: Content) -> Taggers:
    reporter.begin("Training the HMM")
    sentences, tags = content.data["sentences"], content.data["tags"]
    language = detect_language(content.texts)
    models: dict[str, Tagger] = {
        kind.__name__: kind().fit(sentences, tags, callback=reporter) for kind in (HMM, MEMM, CRF)
    }
    fitting = (pair for pair in zip(sentences, tags, strict=True) if 5 <= len(pair[0]) <= 8)
    short, traps = list(islice(fitting, SENTENCES_SEARCHED)), {}
    for name, model in models.items():
        for words, gold in short:
            lattice = model.lattice(words)
            if lattice.best_path == gold != lattice.greedy_path:
                traps[name] = words
                break
    example = short[0][0] if short else sentences[0][:9]
    example = OPENING_SENTENCE.split() if language == "en" else example
    return Taggers(models, language, len(sentences), example, traps)


def taggers(source: sources.Source) -> Run[Taggers]:
    return Run(train_taggers, (source.content(),))


def compile_kernels(reporter: Reporter) -> None:
    """Those that the pages call themselves."""
    words = split_sentences("a b")
    model = CRF(epochs=1).fit(words, words)
    model.predict(words)
    _ = model.lattice(words[0]).marginals


def default_runs() -> list[Run[Any]]:
    return [Run(compile_kernels), taggers(sources.find(ViterbiSettings.corpus))]
