"""The settings of the Gibbs step view, and its tiny typed corpus."""

from dataclasses import dataclass

from engine import InputError
from engine.corpus import tokenize
from engine.topics import LDA
from pages.topics.runs import ModelSettings, document_setting
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import setting

MAX_WORDS = 48
TINY = (
    "river bank water fish river; bank loan money interest; fish water boat river; "
    "money bank loan cash money; boat bank fish"
)


@dataclass(frozen=True)
class StepSettings(ModelSettings):
    look: str = setting(
        "tiny",
        "Corpus to sample",
        choices={"tiny": "A tiny one", "model": "My trained model"},
        widget="switch",
        clears=("step",),
        display_only=True,
    )
    text: str = setting(TINY, "Documents, with ; between them", max_length=500)
    tiny_k: int = setting(2, "Topics", low=2, high=6)
    before: int = setting(2, "Sweeps before this one", low=0, high=50)
    tiny_alpha: float = setting(0.5, "α", low=0.01, high=10, step=0.01)
    tiny_beta: float = setting(0.2, "β", low=0.01, high=10, step=0.01)
    document: int = document_setting("page")


def tiny_documents(text: str) -> list[list[str]]:
    return [words for part in text.replace("；", ";").split(";") if (words := tokenize(part))]


def fit_tiny(
    reporter: Reporter, text: str, k: int, sweeps: int, alpha: float, beta: float, seed: int
) -> LDA:
    documents = tiny_documents(text)
    if (count := sum(map(len, documents))) > MAX_WORDS:
        raise InputError(
            f"That is {count} words. A tiny corpus has up to {MAX_WORDS}; train on more as a corpus."
        )
    model = LDA(k, alpha=alpha, beta=beta, random_state=seed)
    return model.fit(documents, callback=lambda progress: progress.done == sweeps)


def tiny_model(settings: StepSettings) -> Run[LDA]:
    priors = settings.tiny_alpha, settings.tiny_beta
    return Run(fit_tiny, (settings.text, settings.tiny_k, settings.before, *priors, settings.seed))
