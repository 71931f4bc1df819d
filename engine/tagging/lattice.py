"""One sentence under one tagger: every score, and the tables that the algorithms fill."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from engine.display import brief
from engine.errors import InputError, check_choice, check_count
from engine.kernel import Array
from engine.tagging import trellis


def step_normalisers(emissions: Array, transitions: Array) -> Array:
    """A MEMM's log Z for each word and previous tag. A tag with no way out gets 0."""
    peak = emissions.max(axis=1, keepdims=True)
    totals = np.exp(emissions - peak) @ np.exp(transitions).T
    return np.where(totals > 0, peak + log(totals), 0)


def log(values: Array) -> Array:
    """The logarithm, which is -inf for 0 without a warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def node_scores(emissions: Array, local_log_z: Array | None, starts: Array) -> Array:
    """Fold a MEMM's normalisers into the nodes, so that the same kernels serve it.

    The Z that a path pays at t + 1 depends only on its tag at t, so it is charged there.
    `starts` are the rows at which a sentence begins.
    """
    if local_log_z is None:
        return emissions
    charged = local_log_z[:, :-1].copy()
    charged[starts] = 0
    nodes = emissions.copy()
    nodes[:-1] -= charged[1:]
    nodes[starts] -= local_log_z[starts, -1:]
    return nodes


class Lattice:
    """Rows are words and columns are `tags`. All scores are natural logs.

    A step from tag i to tag j at word t scores transitions[i, j] + emissions[t, j], less
    local_log_z[t, i] in a MEMM. Index -1 as the previous tag means the start of the sentence.

    `viterbi[t, j]` is the score of the best path that ends in tag j at word t, and
    `back_pointers[t, j]` is the tag before it.
    """

    def __init__(
        self,
        words: Sequence[str],
        tags: Sequence[str],
        transitions: Array,
        emissions: Array,
        local_log_z: Array | None = None,
        *,
        globally_normalised: bool = False,
    ) -> None:
        self.words, self.tags = list(words), list(tags)
        self.transitions, self.emissions, self.local_log_z = transitions, emissions, local_log_z
        self.globally_normalised = globally_normalised
        self._nodes = node_scores(emissions, local_log_z, np.zeros(min(len(words), 1), int))
        self.viterbi = np.empty(emissions.shape)
        self.back_pointers = np.empty(emissions.shape, np.int64)
        self.path = np.empty(len(words), np.int64)
        trellis.viterbi(self._nodes, transitions, self.viterbi, self.back_pointers, self.path)
        self._charged_early = np.zeros(emissions.shape)  # see `node_scores`
        if local_log_z is not None:
            self._charged_early[:-1] = local_log_z[1:, :-1]
        self.viterbi += self._charged_early
        unreached = np.isneginf(self.viterbi).all(axis=1)
        if unreached.any():
            t = unreached.argmax()
            raise InputError(
                f"The sentence is impossible under this model: no path can reach word {t + 1}, "
                f"“{self.words[t]}”."
            )

    def __repr__(self) -> str:
        return brief(self, "words", "tags", "best_path")

    @property
    def best_path(self) -> list[str]:
        """The tags with the highest score in all: Viterbi's answer."""
        return self._named(self.path)

    @property
    def greedy_path(self) -> list[str]:
        """The best next tag at each word, with no look ahead. It ends early at a dead end."""
        path = [-1]
        for t in range(len(self.words)):
            scores = self.step_scores(t)[path[-1]]
            if scores.max() == -np.inf:
                break
            path.append(int((scores >= scores.max() - trellis.TIE).argmax()))
        return self._named(path[1:])

    def best_paths(self, count: int) -> list[list[str]]:
        """The `count` best paths in order, or all the possible ones if they are fewer."""
        check_count("count", count)
        if not self.words:
            return [[]]
        return [self._named(path) for path in trellis.n_best(self._nodes, self.transitions, count)]

    @cached_property
    def forward(self) -> Array:
        """log α[t, j]: the sum over all ways to begin the sentence and reach tag j at word t."""
        scaled, _, scales = self._sums
        return log(scaled) + scales.cumsum()[:, None] + self._charged_early

    @cached_property
    def backward(self) -> Array:
        """log β[t, j]: the sum over all ways to finish the sentence from tag j at word t."""
        _, scaled, scales = self._sums
        return log(scaled) + (scales.sum() - scales.cumsum())[:, None] - self._charged_early

    @cached_property
    def marginals(self) -> Array:
        """P(tag at this word | the whole sentence). Each row sums to one."""
        forward, backward, _ = self._sums
        return forward * backward

    @property
    def log_z(self) -> float:
        """The log sum over all paths: log P(words) in an HMM, 0 in a MEMM, log Z in a CRF."""
        return float(self._sums[2].sum())

    def step_scores(self, t: int) -> Array:
        """The score of each step into word t, by previous tag and tag."""
        scores = self.transitions + self.emissions[t]
        return scores if self.local_log_z is None else scores - self.local_log_z[t, :, None]

    def path_scores(self, path: Sequence[str]) -> Array:
        """The score of each step of a path."""
        if len(path) != len(self.words):
            raise InputError(f"The path has {len(path)} tags for {len(self.words)} words.")
        if unknown := [tag for tag in path if tag not in self.tags]:
            raise InputError(f"The model does not have the tag {unknown[0]!r}.")
        tags, t = np.array([-1, *map(self.tags.index, path)]), np.arange(len(path))
        scores = self.transitions[tags[:-1], tags[1:]] + self.emissions[t, tags[1:]]
        return scores if self.local_log_z is None else scores - self.local_log_z[t, tags[:-1]]

    def log_probability(self, path: Sequence[str]) -> float:
        """log P(words, path) in an HMM; log P(path | words) in a MEMM or a CRF."""
        return float(self.path_scores(path).sum()) - (self.log_z if self.globally_normalised else 0)

    def normalised(self, per: str) -> "Lattice":
        """The same raw scores with a Z for each "step", as in a MEMM, or one for the "sentence"."""
        check_choice("per", per, ("step", "sentence"))
        scores = self.words, self.tags, self.transitions, self.emissions
        if per == "sentence":
            return Lattice(*scores, globally_normalised=True)
        return Lattice(*scores, step_normalisers(self.emissions, self.transitions))

    def _named(self, path: Iterable[int]) -> list[str]:
        return [self.tags[tag] for tag in path]

    @cached_property
    def _sums(self) -> tuple[Array, Array, Array]:
        forward, backward, ahead = (np.zeros(self.emissions.shape) for _ in range(3))
        edges, scales = np.exp(self.transitions), np.zeros(len(self.words))
        log_z = trellis.forward_backward(self._nodes, edges, forward, backward, ahead, scales)
        if log_z == -np.inf:
            raise InputError("The sentence is so unlikely that its probability rounds to 0.")
        return forward, backward, scales
