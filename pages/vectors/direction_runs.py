"""The settings and runs of the view on analogies, axes and pairs of models."""

from dataclasses import dataclass

from engine.embeddings import read_word_test, score
from engine.embeddings.evaluation import Score
from pages.vectors import runs
from pages.vectors.runs import Training, TrainingSettings, word_setting
from ui.corpora import sources, store
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, setting

MODELS = {
    "skipgram": ("Skip-gram, window 5", TrainingSettings()),
    "narrow": ("Skip-gram, window 1", TrainingSettings(window=1)),
    "wide": ("Skip-gram, window 15", TrainingSettings(window=15)),
    "seed": ("Skip-gram, another seed", TrainingSettings(seed=1)),
    "cbow": ("CBOW, window 5", TrainingSettings(architecture="cbow")),
    "svd": ("Counts: PPMI and SVD", None),
}
# For each mode: the settings that hold its words, and the words that it opens on.
WORDS = {
    "analogy": {"a": "france", "b": "french", "c": "spain"},
    "axis": {"a": "war", "b": "peace"},
    "compare": {"word": "soviet"},
}
_ID = r"\w{0,40}"  # a key of MODELS, or the token of an upload


@dataclass(frozen=True)
class DirectionSettings(Settings):
    corpus: str = corpus_setting("documents", "sotu")
    mode: str = setting(
        "analogy",
        "Show",
        choices={"analogy": "Analogy", "axis": "Axis", "compare": "Two models"},
        widget="switch",
    )
    a: str = word_setting("From")
    b: str = word_setting("To")
    c: str = word_setting("As from")
    word: str = word_setting()
    model: str = setting("skipgram", "Model", pattern=_ID)
    other: str = setting("svd", "Against", pattern=_ID)
    test: str = setting(
        "",
        "Score on",
        pattern=_ID,
        help="Upload rated pairs or analogies on the Corpus page, as a word test.",
    )

    def model_names(self) -> list[str]:
        names = (self.model, self.other) if self.mode == "compare" else (self.model,)
        return [name if name in MODELS or _is_imported(name) else "skipgram" for name in names]

    def words(self, training: Training) -> dict[str, tuple[str, str]]:
        """For each of the mode's settings: its word, and one that the model knows."""
        usual = list(WORDS[self.mode].values())
        if not set(usual) <= set(training.vocabulary):
            usual = [*training.landmarks, *training.vocabulary[:3] * 3]
        return {
            name: (getattr(self, name) or word, word)
            for name, word in zip(WORDS[self.mode], usual, strict=False)
        }


def _is_imported(name: str) -> bool:
    return sources.holds(name, "vectors") and sources.find(name).kind == "vectors"


def model_run(source: sources.Source, name: str) -> Run[Training]:
    if name not in MODELS:
        return runs.training(sources.find(name, "vectors"), TrainingSettings())
    settings = MODELS[name][1]
    return (
        runs.training(source, settings) if settings else Run(runs.count_vectors, (source.corpus(),))
    )


def score_model(
    reporter: Reporter, training: Training, test: sources.Source
) -> tuple[str, Score, int]:
    """What is measured, the score, and how many questions the test has."""
    reporter.begin("Scoring")
    questions = read_word_test(store.original_files(store.require(test.id)))
    measure = "Spearman's ρ" if questions.ratings else "Share solved"
    return measure, score(training.model(), questions), len(questions.questions)


def scored(model: Run[Training], test: str) -> Run[tuple[str, Score, int]]:
    return Run(score_model, (model, sources.find(test, "tests")), corpus_id=test)
