"""The rib/rob experiment of Lafferty, McCallum and Pereira (2001, §5.1)."""

from dataclasses import dataclass

import numpy as np

from engine.errors import check_number
from engine.kernel import Seed, new_generator
from engine.tagging.loglinear import CRF, MEMM, LogLinearTagger

LETTERS = "riob"
STATES = {"rib": ["1", "2", "3"], "rob": ["4", "5", "3"]}  # one for each letter
ALLOWED = [step for path in STATES.values() for step in zip([None, *path], path, strict=False)]
N_TRAINING, N_TEST = 2_000, 500


@dataclass(frozen=True)
class Experiment:
    models: dict[str, LogLinearTagger]
    errors: dict[str, float]  # the share of test words on the wrong path


def rib_or_rob(rib_share: float = 0.5, noise: float = 3 / 32, random_state: Seed = 0) -> Experiment:
    """Train a MEMM and a CRF whose only feature is the current letter.

    With probability `noise` a state emits one of the three other letters. The test words are
    always half rib and half rob.
    """
    check_number("rib_share", rib_share, below=1)
    check_number("noise", noise, zero=True, below=1)
    generator = new_generator(random_state)

    def draw(count: int, share: float) -> tuple[list[list[str]], list[list[str]]]:
        n_ribs = min(max(round(share * count), 1), count - 1)
        meant = ["rib"] * n_ribs + ["rob"] * (count - n_ribs)
        letters = np.array([[*map(LETTERS.index, word)] for word in meant])
        slips = generator.integers(1, 4, letters.shape) * (generator.random(letters.shape) < noise)
        return np.array([*LETTERS])[(letters + slips) % 4].tolist(), [STATES[w] for w in meant]

    training = draw(N_TRAINING, rib_share)
    words, paths = draw(N_TEST, 0.5)
    models: dict[str, LogLinearTagger] = {}
    for kind in (MEMM, CRF):
        tagger = kind(features=["word"], allowed_transitions=ALLOWED, epochs=10)
        models[kind.__name__] = tagger.fit(*training)
    errors = {
        name: float(np.mean(np.not_equal(model.predict(words), paths).any(axis=1)))
        for name, model in models.items()
    }
    return Experiment(models, errors)
