"""The Rand index lab's runs as scripts."""

from engine.clustering import SHAPES, PairCounts, pair_counts
from pages.annealing import scripts as annealing
from pages.rand_index import labellings, runs
from pages.topics import scripts as topics
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def pairs(script: Script, settings: runs.PairSettings) -> None:
    script.add(f"classes, clusters = {settings.classes!r}, {settings.clusters!r}")
    _count(script, pair_counts(settings.classes, settings.clusters))


def judge(script: Script, settings: runs.JudgeSettings) -> None:
    _count(script, _label(script, settings).counts)


def chance(script: Script, settings: runs.ChanceSettings) -> None:
    _count(script, _label(script, settings).counts)
    script.add(
        f"shuffles = shuffled_counts(classes, clusters, {settings.seed})",
        f"indices = [next(shuffles).rand_index for _ in range({runs.N_SHUFFLES})]",
    )
    labelled = labellings.labelling(sources.find(settings.data), settings)
    indices = script.result(runs.shuffles(labelled, settings.seed))[:, 0]
    script.report("Mean Rand index of the shuffles", "np.mean(indices)", indices.mean())


def _label(script: Script, settings: labellings.LabelSettings) -> labellings.Labelling:
    """Defines `classes` and `clusters`."""
    source = sources.find(settings.data)
    labels = script.result(labellings.labelling(source, settings))
    if source.id == sources.TYPED:
        script.add(
            f"classes = {labellings.typed_labels(settings.classes)!r}",
            f"clusters = {labellings.typed_labels(settings.clusters)!r}",
        )
        return labels
    if source.kind == "labels":
        script.attach_content("labels", source)
        script.add("classes, clusters = labels['classes'], labels['clusters']")
        return labels
    column = f"corpus.metadata[{labels.column!r}].to_numpy(object)"
    if settings.by_topics(source):
        topics.fit_model(script, source, settings.topic_settings())
        script.add(
            "rows = np.flatnonzero([len(topics) for topics in lda.assignments_])",
            f"classes, clusters = {column}[rows], lda.doc_topic_.argmax(axis=1)[rows]",
        )
    else:
        annealing.load_points(script, source)
        if source.id in SHAPES:
            classes = "(blobs + 1).astype(str)"
        elif source.kind == "documents":
            classes = f"{column}[words.documents]"
        else:
            classes = f"np.array(table['metadata'][{labels.column!r}])"
        model = script.result(settings.race(source)).annealing
        script.add(f"classes = {classes}", f"clusters = {call(model)}.fit(points).labels_")
    script.add("classes, clusters = classes[classes != ''], clusters[classes != '']")
    return labels


def _count(script: Script, counts: PairCounts) -> None:
    script.add("counts = pair_counts(classes, clusters)")
    script.report(
        "TP, FP, FN and TN",
        "[counts.tp, counts.fp, counts.fn, counts.tn]",
        [counts.tp, counts.fp, counts.fn, counts.tn],
    )
    script.report("Rand index", "counts.rand_index", counts.rand_index)
    script.report("Adjusted", "counts.adjusted_rand_index", counts.adjusted_rand_index)
