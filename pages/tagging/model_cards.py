"""Each tagger's graphical model at one word, and its Z with the numbers."""

from collections.abc import Sequence

import numpy as np

from pages.tagging.reading import Reading
from pages.tagging.runs import MODELS
from ui import drawing, markup, theme
from ui.escape import for_html
from ui.markup import exponential
from ui.spacing import shortened

TAG_Y, WORD_Y, SPACING = 30, 100, 120


def model_cards(readings: Sequence[Reading], t: int) -> str:
    return markup.cards(
        markup.title(markup.coloured(each.name, MODELS[each.name]))
        + _graph(each, t)
        + {"HMM": _no_z, "MEMM": _local_z, "CRF": _global_z}[each.name](each, t)
        for each in readings
    )


def _graph(reading: Reading, t: int) -> str:
    """Three words around word t, with the best path. The outline is what one Z covers."""
    words, tags, colour = reading.lattice.words, reading.lattice.best_path, MODELS[reading.name]
    first = max(min(t - 1, len(words) - 3), 0)
    near, parts = range(first, min(first + 3, len(words))), []
    x = {i: 60.0 + SPACING * (i - first) for i in near}
    if reading.name != "HMM":
        left, right = (x[t], x[t]) if reading.name == "MEMM" else (60, max(x.values()))
        parts.append(drawing.outline(left - 50, TAG_Y - 26, right - left + 100, 52, colour))
    for i in near:
        tag, word, headed = (x[i], TAG_Y + 18), (x[i], WORD_Y - 18), reading.name != "CRF"
        parts.append(
            drawing.link(word, tag) if reading.name == "MEMM" else drawing.link(tag, word, headed)
        )
        if i > first:
            parts.append(drawing.link((x[i - 1] + 40, TAG_Y), (x[i] - 40, TAG_Y), headed=headed))
        parts.append(drawing.node(shortened(tags[i], 8), x[i], TAG_Y, theme.PAPER))
        parts.append(drawing.node(shortened(words[i], 11), x[i], WORD_Y, theme.FAINT))
    return drawing.svg(360, 122, parts, f"The graphical model of the {reading.name}")


def _no_z(reading: Reading, t: int) -> str:
    return markup.formula(
        "P(words, tags) = Π P(tag | previous) × P(word | tag)", small=True
    ) + markup.text(
        "Tags give rise to words. Every factor is a probability already, so there is <b>no Z</b>. "
        f"All paths together make P(words) = {exponential(reading.lattice.log_z)}."
    )


def _local_z(reading: Reading, t: int) -> str:
    lattice = reading.lattice
    before = int(lattice.path[t - 1]) if t else -1
    raw = lattice.transitions[before] + lattice.emissions[t]
    log_z = np.asarray(lattice.local_log_z)
    terms = [
        f"{exponential(raw[tag])}<sub>{for_html(lattice.tags[tag])}</sub>"
        for tag in np.argsort(-raw)[:2]
    ]
    previous = for_html(lattice.tags[before]) if t else "the start"
    return (
        markup.formula("P(tags | words) = Π (e<sup>step score</sup> / Z)", small=True)
        + markup.text(
            f"There is <b>a Z for each word and previous tag</b>. At “{for_html(lattice.words[t])}”, "
            f"after {previous}, it adds up {len(raw)} tags:"
        )
        + _sum(terms, len(raw) > 2, log_z[t, before])
    )


def _global_z(reading: Reading, t: int) -> str:
    lattice = reading.lattice
    terms = [exponential(lattice.path_scores(path).sum()) for path in reading.two_best]
    length, n_tags = len(lattice.words), len(lattice.tags)
    return (
        markup.formula("P(tags | words) = (Π e<sup>step score</sup>) / Z", small=True)
        + markup.text(
            f"There is <b>one Z for the sentence</b>. It adds up all {n_tags}<sup>{length}</sup> "
            "paths, the best first:"
        )
        + _sum(terms, n_tags**length > 2, lattice.log_z)
    )


def _sum(terms_html: list[str], has_more: bool, log_z: float) -> str:
    terms = " + ".join(terms_html + ["…"] * has_more)
    return markup.formula(f"Z = {terms} = <b>{exponential(log_z)}</b>", small=True)
