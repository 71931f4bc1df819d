"""The formulas that judge a clustering, with their numbers filled in."""

from collections.abc import Mapping

from engine.clustering import PairCounts
from ui import markup, theme
from ui.markup import fixed, fraction, number, symbol

# The two kinds of mistake are the warm colours.
KIND_COLOURS = {"tp": theme.BLUE, "fp": theme.HOT, "fn": theme.AMBER, "tn": theme.MUTED}
KIND_MEANINGS = {
    "tp": "same class, same cluster",
    "fp": "different classes, same cluster",
    "fn": "same class, different clusters",
    "tn": "different classes and clusters",
}
_NAMES = {"tp": "True positives", "fp": "False positives", "fn": "False negatives"}


def kind_symbol(kind: str) -> str:
    meaning = f"{_NAMES.get(kind, 'True negatives')}: pairs of {KIND_MEANINGS[kind]}."
    return symbol(kind.upper(), meaning, KIND_COLOURS[kind])


def kind_count(counts: PairCounts, kind: str) -> str:
    return markup.coloured(f"{getattr(counts, kind):,}", KIND_COLOURS[kind])


def rand_formula(counts: PairCounts) -> str:
    name = symbol("RI", "The Rand index: the share of pairs that the clustering gets right.")
    if not counts.n_pairs:
        return markup.formula(f"{name} = <b>1</b>: one item has no pair to get wrong.")
    return markup.formula(
        f"{name} = {fraction(kind_symbol('tp') + ' + ' + kind_symbol('tn'), 'all pairs')} = "
        + fraction(f"{counts.tp + counts.tn:,}", f"{counts.n_pairs:,}")
        + f" ≈ <big><b>{fixed(counts.rand_index)}</b></big>"
    )


def other_measures(counts: PairCounts) -> str:
    tp, fp, fn = map(kind_symbol, ("tp", "fp", "fn"))
    n_tp = kind_count(counts, "tp")
    chance = symbol(
        "E", "The mean TP of random clusters of these sizes: (TP+FP)(TP+FN) / all pairs."
    )
    most = symbol("M", "The mean of TP+FP and TP+FN, which TP reaches in a perfect clustering.")
    information = symbol("I", "Mutual information: the bits that a cluster tells about the class.")
    entropy = symbol(
        "H̄", "The mean of the entropy of the classes and that of the clusters, in bits."
    )
    majority = symbol("majority", "The items that are of the commonest class of their cluster.")
    expected = number(counts.expected_tp)
    top = counts.tp + (counts.fp + counts.fn) / 2
    precision, recall = fixed(counts.precision), fixed(counts.recall)
    # The name, its meaning, the fraction in symbols and in numbers, and the value.
    measures = [
        (
            "ARI",
            "The adjusted Rand index: 0 for random clusters, and 1 for perfect ones.",
            (f"{tp} − {chance}", f"{most} − {chance}"),
            (f"{n_tp} − {expected}", f"{number(top)} − {expected}"),
            counts.adjusted_rand_index,
        ),
        (
            "P",
            "Pair precision: of the pairs put together, the share that belong together.",
            (tp, f"{tp} + {fp}"),
            (n_tp, f"{counts.tp + counts.fp:,}"),
            counts.precision,
        ),
        (
            "R",
            "Pair recall: of the pairs that belong together, the share put together.",
            (tp, f"{tp} + {fn}"),
            (n_tp, f"{counts.tp + counts.fn:,}"),
            counts.recall,
        ),
        (
            "F",
            "The harmonic mean of pair precision and recall.",
            ("2 P R", "P + R"),
            (f"2 × {precision} × {recall}", f"{precision} + {recall}"),
            counts.f_measure,
        ),
        (
            "Purity",
            "It is 1 if each cluster has one class, even if every item is alone.",
            (majority, "items"),
            (f"{counts.majority_items:,}", f"{counts.n_items:,}"),
            counts.purity,
        ),
        (
            "NMI",
            "Normalised mutual information: 0 if clusters say nothing of classes, 1 if all.",
            (information, entropy),
            (fixed(counts.mutual_information, 3), fixed(sum(counts.entropies) / 2, 3)),
            counts.nmi,
        ),
    ]
    degenerate = not counts.tp or not counts.tn  # only then can a fraction be 0/0
    return (
        "".join(
            markup.formula(
                f"{symbol(name, meaning)} = {fraction(*symbols)} = {fraction(*numbers)} "
                f"≈ <b>{fixed(value)}</b>",
                small=True,
            )
            for name, meaning, symbols, numbers, value in measures
        )
        + markup.note("Where a fraction is 0/0, its value is a convention.") * degenerate
    )


def kind_buttons(counts: PairCounts, chosen: str) -> dict[str, str]:
    return {
        kind: markup.choice(
            markup.coloured(f"{kind.upper()} {getattr(counts, kind):,}", colour),
            kind == chosen,
            show=kind,
        )
        for kind, colour in KIND_COLOURS.items()
    }


def kind_table(cells: Mapping[str, str]) -> str:
    rows = [["together", cells["tp"], cells["fp"]], ["apart", cells["fn"], cells["tn"]]]
    return markup.table(rows, ["", "same class", "different"])
