"""Setting some text aside, to judge a model on what it has not seen."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.display import brief
from engine.errors import InputError
from engine.language.scoring import pieces

MAX_TRAINING_TOKENS, HELD_OUT_TOKENS, LONGEST_TEXT = 1_500_000, 10_000, 2_000
MAX_PAIRS, HELD_OUT_SOURCES, LONGEST_SENTENCE = 200_000, 500, 30


@dataclass(frozen=True)
class PairSplit:
    """Lists of tokens. `sources` and `targets` are for training."""

    sources: list[list[str]]
    targets: list[list[str]]
    held_out: list[list[str]]
    references: list[list[list[str]]]  # for each held-out source
    left_out: int

    def __repr__(self) -> str:
        return brief(self)


def hold_out_texts(
    texts: Sequence[Sequence[str]],
) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    """The training texts and the held-out ones, from strings or lists of words.

    Long texts are cut into parts, and all are shuffled. A tenth of the tokens is held out, or
    about `HELD_OUT_TOKENS` if that is less. Training gets up to about `MAX_TRAINING_TOKENS`.

    >>> [len(part) for part in hold_out_texts(["one long text" * 100])]
    [9, 1]
    """
    lengths = [*map(len, texts)]
    if sum(lengths) < 2:
        raise InputError("The corpus has fewer than two tokens, so none can be held out.")
    size = min(
        LONGEST_TEXT, max(lengths) if np.count_nonzero(lengths) >= 10 else -(-sum(lengths) // 10)
    )
    parts = [text[first : first + size] for text in texts for first in range(0, len(text), size)]
    parts = [parts[part] for part in np.random.default_rng(0).permutation(len(parts))]
    ends = np.cumsum([*map(len, parts)])
    held = max(int(np.searchsorted(ends, min(HELD_OUT_TOKENS, ends[-1] / 10))), 1)
    return parts[held : np.searchsorted(ends, MAX_TRAINING_TOKENS) + 1], parts[:held]


def hold_out_pairs(sources: Sequence[str], targets: Sequence[str]) -> PairSplit:
    """Shuffle translations, cut them into `pieces`, and hold out a tenth of the different sources.

    A source's translations stay together, so that training sees no held-out source. Pairs that are
    empty, longer than `LONGEST_SENTENCE` or past `MAX_PAIRS` are left out.
    """
    by_source: defaultdict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for pair in np.random.default_rng(0).permutation(len(sources))[:MAX_PAIRS].tolist():
        source, target = pieces(sources[pair]), pieces(targets[pair])
        if source and target and max(len(source), len(target)) <= LONGEST_SENTENCE:
            by_source[tuple(source)].append(target)
    if len(by_source) < 2:
        raise InputError(
            f"This needs two different sources, in pairs of up to {LONGEST_SENTENCE} tokens a side."
        )
    groups, held = list(by_source.items()), int(np.clip(len(by_source) // 10, 1, HELD_OUT_SOURCES))
    training = [(list(source), target) for source, own in groups[held:] for target in own]
    return PairSplit(
        [source for source, _ in training],
        [target for _, target in training],
        [list(source) for source, _ in groups[:held]],
        [own for _, own in groups[:held]],
        len(sources) - sum(map(len, by_source.values())),
    )
