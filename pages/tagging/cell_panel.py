"""The arithmetic of one lattice cell."""

import numpy as np

from engine.tagging import HMM
from engine.tagging.hmm import Counted
from pages.tagging.reading import Reading
from ui import markup, theme
from ui.escape import for_html
from ui.markup import fixed, symbol

TERMS_SHOWN = 4
FEATURES_SHOWN = 4
_SYMBOLS = {
    "viterbi": ("v", "The score of the best path that ends in this tag at this word."),
    "forward": ("α", "The sum over all paths that end in this tag at this word."),
    "backward": ("β", "The sum over all ways to finish the sentence from this tag at this word."),
    "marginals": ("P", "The probability of this tag at this word, given the whole sentence."),
}
_EMIT = {
    "HMM": "P(word | tag): how often this tag is this word.",
    "MEMM": "From the weights, for this tag, of the features that fire at this word.",
}
_MOVE = {
    "HMM": "P(tag | previous tag).",
    "MEMM": "From the weight of this pair of tags, over Z: the normaliser of this previous tag here.",
    "CRF": "From the learned weight of this pair of tags. No step is normalised.",
}


def cell_panel(reading: Reading, t: int, tag: int) -> str:
    lattice = reading.lattice
    heading = f"{reading.name}: “{for_html(lattice.words[t])}” as {for_html(lattice.tags[tag])}"
    arithmetic = {"marginals": _marginal, "backward": _backward}.get(reading.quantity, _forward)
    return "".join(
        [
            markup.title(heading),
            arithmetic(reading, t, tag),
            markup.tight(_evidence(reading, t, tag)),
            markup.note(
                "Click any cell. Grey lines are "
                + ("back-pointers" if reading.quantity == "viterbi" else "the larger terms")
                + ", and colour is strongest at the best of a column."
            ),
        ]
    )


def trace_back_panel(reading: Reading, t: int, tag: int) -> str:
    words, tags = reading.lattice.words, reading.lattice.best_path
    if t == len(words) - 1:
        reason = f"The last column's best cell scores {reading.written(reading.table[t, tag])}."
    else:
        reason = f"The back-pointer of “{for_html(words[t + 1])}” leads here. Nothing is computed."
    rows = [
        [for_html(words[i]), markup.coloured(for_html(tags[i]), theme.BLUE) if i >= t else "?"]
        for i in range(max(t - 4, 0), min(t + 6, len(words)))
    ]
    heading = f"{reading.name}: “{for_html(words[t])}” is {for_html(tags[t])}"
    return markup.title(heading) + markup.text(reason) + markup.table(rows, marked=min(t, 4))


def _symbol(reading: Reading) -> str:
    letter, meaning = _SYMBOLS[reading.quantity]
    return symbol(letter, meaning + " As a log." * reading.logs, theme.AMBER)


def _combined(reading: Reading) -> str:
    if reading.quantity == "viterbi":
        return "max"
    return symbol("logsum", "log Σ exp: it adds up numbers that are logs.") if reading.logs else "Σ"


def _term_table(reading: Reading, t: int, tag: int, head: list[str]) -> tuple[str, float]:
    """The largest terms of a cell, and what they all come to."""
    values, steps = reading.terms(t, tag)
    totals, tags = values + steps, reading.lattice.tags
    ranked = np.argsort(-totals, kind="stable").tolist()
    if maximum := reading.quantity == "viterbi":
        ranked.sort(key=lambda other: other != reading.lattice.back_pointers[t, tag])
    rows = [
        [for_html(tags[i]), *map(reading.written, (values[i], steps[i], totals[i]))]
        for i in ranked[:TERMS_SHOWN]
    ]
    if rest := ranked[TERMS_SHOWN:]:
        rest_total = totals[rest].max() if maximum else np.logaddexp.reduce(totals[rest])
        rows.append([f"{len(rest)} more", "", "", "≤ " * maximum + reading.written(rest_total)])
    head = [*head, "sum" if reading.logs else "product"]
    table = markup.table(rows, head, marked=0 if maximum else None)
    total = totals[ranked[0]] if maximum else np.logaddexp.reduce(totals)
    return markup.tight(table), total


def _result(reading: Reading, t: int, tag: int) -> str:
    return markup.coloured(reading.written(reading.table[t, tag]), theme.AMBER)


def _forward(reading: Reading, t: int, tag: int) -> str:
    own = _symbol(reading)
    times = reading.times
    lattice = reading.lattice
    move = symbol("move", _MOVE[reading.name])
    emit = symbol("word", _EMIT.get(reading.name, _EMIT["MEMM"]))
    if t == 0:
        rule = f"{own} = {move}<sub>start</sub> {times} {emit}"
        table = ""
        top = reading.moves(0, tag)[-1]
    else:
        rule = f"{own} = {_combined(reading)}({own}<sub>prev</sub> {times} {move}) {times} {emit}"
        table, top = _term_table(reading, t, tag, ["previous", own, move])
    emitted = reading.written(lattice.emissions[t, tag])
    worked = f"{own} = {reading.written(top)} {times} {f'({emitted})' if reading.logs else emitted}"
    whole = ""
    if reading.quantity == "forward" and t == len(lattice.words) - 1:
        name = "P(sentence)" if reading.name == "HMM" else "Z"
        whole = markup.text(
            f"The last column adds up to {'log ' * reading.logs}{name} = "
            f"<b>{reading.written(lattice.log_z)}</b>."
        )
    return (
        markup.formula(rule)
        + table
        + markup.formula(f"{worked} = {_result(reading, t, tag)}")
        + whole
    )


def _backward(reading: Reading, t: int, tag: int) -> str:
    own = _symbol(reading)
    result = markup.formula(f"{own} = {_result(reading, t, tag)}")
    if reading.is_first(t):
        return result + markup.text("No word is left, so there is one way to finish: do nothing.")
    step = symbol("step", "The move to the next tag, and the next word under that tag.")
    rule = f"{own} = {_combined(reading)}({own}<sub>next</sub> {reading.times} {step})"
    lesson = markup.text(
        "In a MEMM every β is the same: the steps out of a tag sum to 1, so what comes later cannot "
        "count against it."
    )
    table = _term_table(reading, t, tag, ["next", own, step])[0]
    return markup.formula(rule) + table + result + lesson * (reading.name == "MEMM")


def _marginal(reading: Reading, t: int, tag: int) -> str:
    lattice, own = reading.lattice, symbol(*_SYMBOLS["marginals"], theme.AMBER)
    names = [symbol(*_SYMBOLS[quantity]) for quantity in ("forward", "backward")]
    names.append(symbol("Z", "The sum over all paths."))
    values = lattice.forward[t, tag], lattice.backward[t, tag], lattice.log_z
    numbers = [f"({fixed(v)})" if reading.logs else markup.exponential(v) for v in values]
    if reading.logs:
        own, names = f"log {own}", [f"log {name}" for name in names]
    lines = [
        f"{a} + {b} − {z}" if reading.logs else markup.fraction(f"{a} × {b}", z)
        for a, b, z in (names, numbers)
    ]
    return markup.formula(f"{own} = {lines[0]}", f"= {lines[1]} = {_result(reading, t, tag)}")


def _evidence(reading: Reading, t: int, tag: int) -> str:
    """Where the cell's own numbers come from."""
    lattice, model = reading.lattice, reading.model
    before = int(lattice.back_pointers[t, tag]) if t else -1
    if reading.quantity == "backward":
        # β holds nothing of its own word, so this is of its largest term.
        if reading.is_first(t):
            return ""
        before = tag
        tag = int(np.add(*reading.terms(t, tag)).argmax())
        t += 1
    if isinstance(model, HMM):
        name, word = for_html(lattice.tags[tag]), for_html(lattice.words[t])
        previous = for_html(lattice.tags[before]) if t else "start"
        guess = f"A guess from rare words like it: {model.describe_class(lattice.words[t])}."
        return markup.title("From the counts") + markup.formula(
            _counted(f"{name} | {previous}", model.counted_transition(before, tag), "Smoothing."),
            _counted(f"{word} | {name}", model.counted_emission(lattice.words[t], tag), guess),
            small=True,
        )
    if not reading.fired:
        return ""
    weights = sorted(reading.fired[t].items(), key=lambda item: -abs(item[1][tag]))
    rows = [[for_html(feature), fixed(row[tag])] for feature, row in weights]
    rest = rows[FEATURES_SHOWN:]
    return (
        markup.title(
            f"{len(rows)} features fire for “{for_html(lattice.words[t])}” as "
            f"{for_html(lattice.tags[tag])}: {fixed(lattice.emissions[t, tag])}"
        )
        + markup.note("The word's factor is e to that power.") * (not reading.logs)
        + markup.table(rows[:FEATURES_SHOWN])
        + markup.folded(f"The other {len(rest)}", markup.table(rest)) * bool(rest)
    )


def _counted(event_html: str, counted: Counted, why_added: str) -> str:
    seen = symbol(f"{counted.seen:,}", "How often it occurs in the training sentences.")
    top = f"{seen} + {symbol(markup.number(counted.added, 2), why_added)}"
    share = (counted.seen + counted.added) / counted.total
    return f"P({event_html}) = {markup.fraction(top, fixed(counted.total, 1))} = {markup.number(share)}"
