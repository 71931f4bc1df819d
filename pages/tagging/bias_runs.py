"""The settings and runs of the label bias view."""

from dataclasses import dataclass

from engine.corpus.languages import detect_language
from engine.tagging.base import Tagger
from engine.tagging.label_bias import Experiment, rib_or_rob
from pages.tagging import judge_runs
from pages.tagging.runs import sentence_setting, tagged_corpus, typed_words
from ui.corpora import sources
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, seed_setting, setting

LONGEST_EXAMPLE = 9  # words that fit a projector
N_EXAMPLES = 30


@dataclass(frozen=True)
class BiasSettings(Settings):
    corpus: str = tagged_corpus()
    look: str = setting(
        "automaton",
        "Show",
        choices={
            "automaton": "Two models",
            "scores": "One set of scores",
            "sentence": "A real sentence",
        },
        widget="switch",
        clears=("step",),
        display_only=True,
    )
    word: str = setting(
        "rob",
        "Word to read",
        choices={word: word for word in ("rob", "rib", "rbb", "iob", "rii")},
        display_only=True,
    )
    ribs: int = setting(70, "Rib in training, %", low=5, high=95, step=5, help="The rest is rob.")
    noise: int = setting(
        3,
        "Noise, in 32nds",
        low=0,
        high=24,
        help="How often a letter is replaced by another. At 24 of 32 the letters say nothing.",
    )
    per: str = setting(
        "step",
        "Normalise per",
        choices={"step": "Step", "sentence": "Sentence"},
        widget="switch",
        display_only=True,
    )
    sentence: str = sentence_setting()
    seed: int = seed_setting()


@dataclass(frozen=True)
class Disputes:
    """Held-out sentences on which the MEMM and the CRF disagree, the most telling first."""

    models: dict[str, Tagger]
    examples: dict[str, tuple[list[str], list[str]]]  # by their text: words and true tags
    language: str
    n_won: dict[str, int]  # disputed words that each model got right

    def case(self, text: str) -> tuple[list[str], list[str]]:
        """The words of a typed or offered sentence, and its true tags if they are known."""
        text = text.strip() or next(iter(self.examples))
        return self.examples.get(text) or (typed_words(text, self.language), [])


def run_experiment(reporter: Reporter, ribs: int, noise: int, seed: int) -> Experiment:
    return rib_or_rob(ribs / 100, noise / 32, seed)


def find_disputes(reporter: Reporter, trial: judge_runs.Trial) -> Disputes:
    reporter.begin("Looking for sentences on which the models disagree")
    models, ranked = {name: trial.models[name] for name in ("MEMM", "CRF")}, []
    cases = zip(
        trial.sentences, trial.tags, *(trial.predicted[name] for name in models), strict=True
    )
    for words, gold, local, whole in cases:
        if local != whole and len(words) <= 4 * LONGEST_EXAMPLE:
            raw = models["CRF"].lattice(words)
            per_step = raw.normalised("step")
            rival = per_step.best_path
            leads = (
                raw.log_probability(whole) - raw.log_probability(rival),
                per_step.log_probability(rival) - per_step.log_probability(whole),
            )
            flaws = rival == whole, len(words) > LONGEST_EXAMPLE, whole != gold
            ranked.append((flaws, -min(leads), words, gold))
    chosen = [case[2:] for case in sorted(ranked)[:N_EXAMPLES]]
    chosen = chosen or [(trial.sentences[0][:LONGEST_EXAMPLE], trial.tags[0][:LONGEST_EXAMPLE])]
    right = {name: trial.scores[name].gold == trial.scores[name].predicted for name in models}
    n_won = {
        "MEMM": int((right["MEMM"] > right["CRF"]).sum()),
        "CRF": int((right["CRF"] > right["MEMM"]).sum()),
    }
    language = detect_language([" ".join(words) for words in trial.sentences])
    return Disputes(models, {" ".join(w): (w, gold) for w, gold in chosen}, language, n_won)


def experiment(settings: BiasSettings) -> Run[Experiment]:
    return Run(run_experiment, (settings.ribs, settings.noise, settings.seed), cheap=True)


def disputes(source: sources.Source) -> Run[Disputes]:
    """A feature of the next word lets a MEMM peek ahead, and so hides its bias."""
    settings = judge_runs.JudgeSettings(corpus=source.id, neighbours=False)
    return Run(find_disputes, (judge_runs.trial(source, settings),))
