"""Single Gibbs steps, as the kernel recorded them."""

from dataclasses import dataclass

import numpy as np

from engine.kernel import Array
from engine.topics import gibbs


@dataclass(frozen=True)
class GibbsStep:
    """The counts have an entry for each topic, and leave out the token itself."""

    document: int
    word: int
    old: int
    new: int
    in_document: Array  # n_dk
    of_word: Array  # n_wk
    totals: Array  # n_k
    document_factor: Array  # n_dk + α_k
    word_factor: Array  # (n_wk + β) / (n_k + Vβ)
    total: float  # the sum of their products, as the kernel had it
    order: list[int]  # the topics as the kernel laid them end to end
    draw: float  # from 0 to 1: the topic at this place is the new one

    @property
    def probabilities(self) -> Array:
        return self.document_factor * self.word_factor / self.total


def read_log(
    log: gibbs.Log,
    documents: Array,
    words: Array,
    old: Array,
    new: Array,
    priors: gibbs.Priors,
    n_topics: int,
) -> list[GibbsStep]:
    steps = []
    for at, facts in enumerate(np.column_stack([documents, words, old, new]).tolist()):
        document, word, before, after = facts
        itself = np.arange(n_topics) == before
        here, of_word, totals = log.counts[at, :, :n_topics].astype(int) - itself
        order = dict.fromkeys([before, *log.live[at][log.live[at] >= 0].tolist(), *range(n_topics)])
        draw, total = log.draws[at].tolist()
        step = GibbsStep(
            document=document,
            word=word,
            old=before,
            new=after,
            in_document=here,
            of_word=of_word,
            totals=totals,
            document_factor=here + priors.alpha[:n_topics],
            word_factor=(of_word + priors.beta) / (totals + priors.beta_sum),
            total=total,
            order=list(order),
            draw=draw,
        )
        steps.append(step)
    return steps
