"""The settings and runs of the view on long distances."""

from dataclasses import dataclass

import numpy as np

from engine.kernel import Array
from engine.language import RecurrentModel
from engine.language.experiments import Recall
from engine.language.tasks import number_pairs
from engine.neural import History
from pages.language_models.runs import CELLS
from pages.tagging.judge_runs import RecurrentTrial
from pages.tagging.runs import tagged_corpus
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, seed_setting, setting

RECALL_STEPS, CLIPPED_STEPS, N_NUMBERS = 450, 200, 2000
N_EXAMPLES, LONGEST_EXAMPLE = 12, 12


@dataclass(frozen=True)
class ReachSettings(Settings):
    corpus: str = tagged_corpus()
    look: str = setting(
        "gradients",
        "Show",
        choices={
            "gradients": "Gradients",
            "clipping": "Clipping",
            "memory": "Memory",
            "both": "Both ways",
        },
        widget="switch",
    )
    scale: float = setting(
        0.8,
        "Scale of W",
        low=0.2,
        high=3,
        step=0.05,
        help="The recurrent weights start as a rotation, or the IRNN's identity, times this.",
    )
    keep: float = setting(
        3.0,
        "Bias of the keeping gate",
        low=-2,
        high=6,
        step=0.5,
        help="The GRU's update gate and the LSTM's forget gate start at σ of this.",
    )
    gap: int = setting(50, "Gap", low=2, high=120)
    rate: float = setting(0.2, "Learning rate", low=0.05, high=1, step=0.05)
    clip: float = setting(1.0, "Clip at", low=0.1, high=5, step=0.1)
    example: int = setting(0, "Held-out sentence", low=0, high=N_EXAMPLES, per_corpus=True)
    seed: int = seed_setting()


@dataclass(frozen=True)
class Settled:
    """A word that later words settle, and P(its true tag) as they are added one by one."""

    words: list[str]
    tags: list[str]
    position: int
    # For each tagger: a row for each length read, and a column for each tag.
    chances: dict[str, Array]
    names: list[str]  # of the tags


def measure_gradients(
    reporter: Reporter, gap: int, scale: float, keep: float, seed: int
) -> dict[str, Array]:
    return {
        cell: Recall(
            cell, gap, scale=scale, keep_bias=keep, dtype=np.float64, random_state=seed
        ).gradient_norms()
        for cell in CELLS
    }


def learn_to_recall(
    reporter: Reporter, gap: int, scale: float, keep: float, seed: int
) -> dict[str, History]:
    found = {}
    for cell in CELLS:
        found[cell] = Recall(cell, gap, scale=scale, keep_bias=keep, random_state=seed).learn(
            RECALL_STEPS, reporter
        )
        reporter.snapshot(found.copy)
    return found


def speller(rate: float, clip: float, seed: int) -> RecurrentModel:
    return RecurrentModel(
        "irnn",
        unit="character",
        hidden_size=48,
        steps=CLIPPED_STEPS,
        optimiser="sgd",
        learning_rate=rate,
        clip=clip,
        random_state=seed,
    )


def train_with_and_without_clipping(
    reporter: Reporter, rate: float, clip: float, seed: int
) -> dict[str, History]:
    """An IRNN learns to spell number words by SGD. An infinite threshold records the norms and clips none."""
    texts, found = number_pairs("en", "en", N_NUMBERS)[0], {}
    for name, threshold in (("Not clipped", np.inf), ("Clipped", clip)):
        found[name] = speller(rate, threshold, seed).fit(texts, callback=reporter).history_
    return found


def find_settled(
    reporter: Reporter, one_way: RecurrentTrial, two_way: RecurrentTrial
) -> list[Settled]:
    """The held-out words at which the later words help the two-way tagger most."""
    names, models = two_way.model.tags_, {"One-way": one_way.model, "Two-way": two_way.model}
    cases = [
        (words[:LONGEST_EXAMPLE], tags[:LONGEST_EXAMPLE])
        for words, tags in zip(*two_way.test, strict=True)
    ]
    ranked = []
    for (words, tags), first, second in zip(
        cases,
        *(model.probabilities([w for w, _ in cases]) for model in models.values()),
        strict=True,
    ):
        gains = [
            (second[t] - first[t])[names.index(tag)] if tag in names else -1
            for t, tag in enumerate(tags[:-1] or tags)
        ]
        ranked.append((max(gains), words, tags, int(np.argmax(gains))))
    found = []
    for _, words, tags, t in sorted(ranked, reverse=True)[: 3 * N_EXAMPLES]:
        openings = [words[:end] for end in range(t + 1, len(words) + 1)]
        chances = {
            name: np.array([own[t] for own in model.probabilities(openings)])
            for name, model in models.items()
        }
        found.append(Settled(words, tags, t, chances, names))

    def gain(each: Settled) -> float:
        right = np.array(names) == each.tags[each.position]
        return float(
            (
                each.chances["Two-way"][-1]
                - np.maximum(each.chances["Two-way"][0], each.chances["One-way"][-1])
            )
            @ right
        )

    return sorted(found, key=gain, reverse=True)[:N_EXAMPLES]


def gradients(settings: ReachSettings) -> Run[dict[str, Array]]:
    return Run(measure_gradients, (settings.gap, settings.scale, settings.keep, settings.seed))


def recall(settings: ReachSettings) -> Run[dict[str, History]]:
    return Run(learn_to_recall, (settings.gap, settings.scale, settings.keep, settings.seed))


def clipping(settings: ReachSettings) -> Run[dict[str, History]]:
    return Run(train_with_and_without_clipping, (settings.rate, settings.clip, settings.seed))
