"""Generated inputs of any size. Nothing was tuned on them, and their words follow Zipf's law."""

from functools import cache
from itertools import product

import numpy as np

from engine.language.tasks import number_pairs

SCALES = {"small": 0.1, "default": 1, "ten times": 10}
# The sizes of the labs' own defaults.
TOKENS, SENTENCES, POINTS, PAIRS = 2_000_000, 800, 180, 12_000
N_KINDS, DOCUMENT_WORDS = 12, 80
COMMON = "the of and to in a is that for it people water house money"


@cache
def vocabulary() -> np.ndarray:
    syllables = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
    made = ["".join(parts) for length in (2, 3) for parts in product(syllables, repeat=length)]
    return np.array([*COMMON.split(), *made], object)


def draw_words(generator: np.random.Generator, kinds: np.ndarray) -> np.ndarray:
    """Beyond the commonest, most words belong to the kind that draws them."""
    ranks = (
        np.exp(generator.random(kinds.shape) ** 1.25 * np.log(len(vocabulary()) / 3 - N_KINDS)) - 1
    ) * 3
    ranks = ranks.astype(int)
    own = (ranks > 50) & (generator.random(kinds.shape) < 0.7)
    return vocabulary()[np.where(own, ranks - ranks % N_KINDS + kinds, ranks)]


def documents(scale: float) -> tuple[list[str], list[str]]:
    """Texts, and the kind of each."""
    generator = np.random.default_rng(1)
    kinds = generator.integers(0, N_KINDS, int(scale * TOKENS / DOCUMENT_WORDS))
    words = draw_words(generator, kinds[:, None].repeat(DOCUMENT_WORDS, axis=1))
    words[:, 19::20] += "."
    return [" ".join(row) for row in words.tolist()], [f"kind {kind}" for kind in kinds]


def tagged(scale: float) -> tuple[list[list[str]], list[list[str]]]:
    generator = np.random.default_rng(2)
    tags = generator.integers(1, 4, (int(scale * SENTENCES), 20)).cumsum(axis=1) % N_KINDS
    lengths = generator.integers(4, 21, len(tags))
    words, names = draw_words(generator, tags), np.char.add("T", tags.astype(str))
    return (
        [row[:length] for row, length in zip(words.tolist(), lengths, strict=True)],
        [row[:length] for row, length in zip(names.tolist(), lengths, strict=True)],
    )


def points(scale: float) -> tuple[np.ndarray, np.ndarray]:
    generator = np.random.default_rng(3)
    blobs = np.arange(int(scale * POINTS)) % N_KINDS
    return generator.normal(generator.random((N_KINDS, 2))[blobs], 0.03), blobs


def pairs(scale: float) -> tuple[list[str], list[str]]:
    return number_pairs("vi", "zh", int(scale * PAIRS), random_state=4)


def upload(kind: str, scale: float) -> tuple[str, bytes]:
    """A file's name and content."""
    if kind == "tagged":
        lines = (
            " ".join(map("/".join, zip(*pair, strict=True)))
            for pair in zip(*tagged(scale), strict=True)
        )
        return "tagged.txt", "\n".join(lines).encode()
    if kind == "points":
        rows = [
            ("x", "y", "blob"),
            *((x, y, f"b{blob}") for (x, y), blob in zip(*points(scale), strict=True)),
        ]
    else:
        head, columns = (
            (("source", "target"), pairs) if kind == "pairs" else (("text", "kind"), documents)
        )
        rows = [head, *zip(*columns(scale), strict=True)]
    return f"{kind}.tsv", "\n".join("\t".join(map(str, row)) for row in rows).encode()
