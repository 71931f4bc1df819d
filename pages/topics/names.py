"""A visitor's names for topics. A name is tied to words, not to a number, so it survives retraining."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine import InputError
from engine.topics.quality import overlaps
from ui.corpora import store

Words = Mapping[str, float]  # a topic's commonest words, with shares that sum to one

MAX_NAMES = 300
LEAST_OVERLAP, SURE_OVERLAP = 0.3, 0.7
SURE_LEAD = 0.25  # over the next best topic; without it, the topic may have split


@dataclass(frozen=True)
class Name:
    text: str
    words: Words


class Match(NamedTuple):
    name: Name
    overlap: float
    doubtful: bool


def path_of(corpus_id: str, key: str) -> Path:
    return store.notes_path(corpus_id, key, "topic-names")


def load(path: Path) -> list[Name]:
    return [Name(**fields) for fields in store.read_notes(path) or []]


def rename(path: Path, words: Words, text: str, before: Match | None) -> None:
    """A doubtful name may fit another run's topic, so it is never erased from here.

    An empty name is stored too: it keeps other names off this very topic.
    """
    names, text = load(path), " ".join(text.split())
    replaced = before.name if before and not before.doubtful else None
    others = [name for name in names if name != replaced and name.words != words]
    _keep(path, [*others, Name(text, words)])


def add(path: Path, more: Sequence[Name]) -> None:
    """A topic that has a name here keeps it."""
    names = load(path)
    named = [name.words for name in names]
    if new := [name for name in more if name.words not in named]:
        _keep(path, names + new)


def _keep(path: Path, names: Sequence[Name]) -> None:
    if len(names) > MAX_NAMES:
        raise InputError(f"A corpus can have {MAX_NAMES} topic names, over all its runs.")
    store.write_notes(path, [asdict(name) for name in names])


def matched(names: Sequence[Name], topics: Sequence[Words]) -> dict[int, Match]:
    """The best pairs go first, and no topic or name is used twice."""
    if not names:
        return {}
    vocabulary = list({word for name in names for word in name.words})
    given, found = (
        np.array([[words.get(word, 0) for word in vocabulary] for words in side], float)
        for side in ([name.words for name in names], topics)
    )
    shared, matches = overlaps(given, found), dict[int, Match]()
    for cell in np.argsort(-shared.ravel(), kind="stable").tolist():
        row, topic = divmod(cell, len(topics))
        name, overlap = names[row], float(shared[row, topic])
        same = overlap > 0.999  # the very topic that was named
        taken = any(
            m.name is name or (m.name.text == name.text and not same) for m in matches.values()
        )
        if (
            (same or (name.text and overlap >= LEAST_OVERLAP))
            and topic not in matches
            and not taken
        ):
            lead = float(overlap - np.delete(shared[row], topic).max(initial=0))
            matches[topic] = Match(
                name, overlap, not same and (overlap < SURE_OVERLAP or lead < SURE_LEAD)
            )
    return {topic: match for topic, match in matches.items() if match.name.text}
