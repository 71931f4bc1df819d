"""The map of documents, with one step of training and the methods' scores under it."""

from itertools import compress

import numpy as np
import pandas as pd

from engine.corpus import Corpus
from engine.embeddings import ParagraphVectors
from engine.embeddings.neighbours import largest, unit_rows
from engine.embeddings.projection import place_by_neighbours
from engine.kernel import Array
from pages.vectors.document_runs import ARCHITECTURES, DocumentSettings
from pages.vectors.map_labels import map_name
from ui import figures, markup, theme
from ui.corpora.columns import as_classes
from ui.escape import for_html, for_plot
from ui.markup import fixed
from ui.scene import Scene
from ui.spacing import shortened

NEAREST, MAP_WIDTH = 4, 0.68
# A sign for each class. Hues that look alike without red and green have different ones.
SIGNS = "●●●○●✕○○✕✕"
SHAPES = {"●": "circle", "○": "circle-open", "✕": "x"}


def document_scene(
    corpus: Corpus,
    model: ParagraphVectors,
    layout: tuple[Array, Array],
    is_umap: bool,
    column: str,
    accuracies: dict[str, float] | None,
    settings: DocumentSettings,
) -> Scene:
    rows, positions = layout
    vectors, typed = model.document_vectors_, settings.text.strip()
    usual = rows[np.abs(corpus.lengths[rows] - 60).argmin()]
    document = settings.document - 1 if 0 < settings.document <= len(corpus) else int(usual)
    words = corpus.of_text(typed).words(0) if typed else corpus.words(document)
    vector = model.transform([words])[0] if typed else vectors[document]
    cosines = unit_rows(vectors) @ unit_rows(vector[None])[0]
    if not typed:
        cosines[document] = -np.inf
    nearest = largest(cosines, min(NEAREST, len(cosines) - (not typed)) if vector.any() else 0)

    kind = map_name(len(rows), is_umap)
    about = f"{kind}: {len(rows):,} of {len(corpus):,} documents."
    figure = figures.figure(
        margin={"l": 0, "r": 8, "t": 8, "b": 22},
        xaxis=figures.bare_axis(figures.padded(positions[:, 0]), (0, MAP_WIDTH)),
        yaxis=figures.bare_axis(figures.padded(positions[:, 1])),
        annotations=[figures.caption(about, 0, 0, theme.MUTED, yanchor="top")],
    )
    scene = Scene(figure, "A map of documents", painted=True)
    _add_documents(scene, corpus, rows, positions, column)
    if vector.any():
        lit = place_by_neighbours(np.vstack([vector, vectors[nearest]]), vectors[rows], positions)
        for index, row in enumerate([-1 if typed else document, *nearest]):
            lit[index] = positions[rows == row][0] if row in rows else lit[index]
        scene.add_moving(
            figures.line(theme.INK, 1.5), [figures.links(np.broadcast_to(lit[0], lit.shape), lit)]
        )
        scene.add_moving(
            figures.scatter("markers", marker={"color": theme.INK, "size": 10}), [lit[1:]]
        )
        scene.add_moving(
            figures.scatter("markers", marker={"color": theme.HOT, "size": 17}), [lit[:1]]
        )
    if accuracies:
        _add_accuracies(scene, accuracies, ARCHITECTURES[model.architecture])

    heading = "Your text" if typed else corpus.describe(document)
    listed = [
        markup.entry(
            markup.text(
                f"<b>{fixed(cosines[row])}</b> · {for_html(corpus.describe(row))}<br>"
                f"{for_html(shortened(corpus.texts[row], 80))}"
            )
        )
        for row in nearest
    ]
    scene.panel = [
        markup.text(markup.coloured(for_html(heading), theme.HOT))
        + markup.note(for_html(shortened(typed or corpus.texts[document], 130)))
        + _diagram(model, [word for word in words if word in model])
        + (
            "".join(listed)
            if vector.any()
            else markup.text("None of its words is known, so it has no vector.")
        )
    ]
    return scene


def _add_documents(
    scene: Scene, corpus: Corpus, rows: Array, positions: Array, column: str
) -> None:
    labels = (
        as_classes(corpus.metadata[column]).iloc[rows] if column else pd.Series([""] * len(rows))
    )
    commonest = labels.value_counts(sort=not isinstance(labels.dtype, pd.CategoricalDtype))
    names = list(commonest.index[: len(SIGNS)])
    shades = np.array(
        [names.index(label) if label in names else len(names) for label in labels], np.uint8
    )
    colours = [*theme.CATEGORIES[: len(names)], theme.FAINT]
    hints = [f"{corpus.describe(row)}: {shortened(corpus.texts[row], 70)}" for row in rows]
    signs = SIGNS[: len(names)] + "●"
    for sign, shape in SHAPES.items():
        chosen = np.array([signs[shade] == sign for shade in shades])
        dots = figures.scatter(
            "markers",
            marker={"color": shades[chosen], "size": 6, "symbol": shape}
            | figures.indexed_colours(colours),
            opacity=0.75,
            hovertext=[for_plot(hint) for hint in compress(hints, chosen)],
            customdata=(rows[chosen] + 1).tolist(),
            meta={"sets": "document", "reach": 12},
        )
        scene.add_moving(dots, [positions[chosen]])
    keys = [*names, "others"][: shades.max() + 1] if column else []
    for place, (name, colour) in enumerate(zip(keys, colours, strict=False)):
        text = f"{signs[place]} {for_plot(shortened(name or 'none', 26))}"
        key = figures.caption(text, MAP_WIDTH + 0.02, 1 - 0.044 * place, colour, yanchor="top")
        scene.figure["layout"]["annotations"].append(key)


def _add_accuracies(scene: Scene, accuracies: dict[str, float], current: str) -> None:
    places = np.arange(len(accuracies))
    left = MAP_WIDTH + 0.02
    axes = figures.on(2)
    figures.place_axes(
        scene.figure,
        2,
        figures.bare_axis((0, 1), (left, 1)),
        figures.bare_axis((4.4, -0.9), (0, 0.43)),
    )
    bars = figures.bars(
        [theme.INK if name == current else theme.FAINT for name in accuracies],
        x=np.array(list(accuracies.values())),
        y=places,
        orientation="h",
        width=0.3,
        **axes,
    )

    scene.add(bars)
    text = [f"{name}: <b>{value:.0%}</b>" for name, value in accuracies.items()]
    scene.add(
        figures.words(
            theme.INK,
            13,
            x=0 * places,
            y=places - 0.42,
            text=text,
            textposition="middle right",
            **axes,
        )
    )
    title = "<b>The nearest has the same class</b>"
    scene.figure["layout"]["annotations"].append(figures.caption(title, left, 0.43))


def _diagram(model: ParagraphVectors, words: list[str]) -> str:
    """One step of training on these words."""
    if not words:
        return ""
    middle = max(range(min(len(words), 12)), key=lambda place: len(words[place]))
    context = [words[i] for i in (middle - 1, middle + 1) if 0 <= i < len(words)] * (
        model.architecture == "dm"
    )
    boxes = [
        markup.coloured("this document", theme.HOT),
        *(for_html(shortened(w, 14)) for w in context),
    ]
    inputs = "".join(f"<span>{box}</span>" for box in boxes)
    mean = (
        markup.symbol(
            "mean", f"Of the document's vector and up to {2 * model.window} context words."
        )
        + " →"
    )
    return (
        f'<div class="diagram"><div>{inputs}</div>→ {mean if context else "predicts"}'
        f"<div><span><b>{for_html(shortened(words[middle], 14))}</b></span></div></div>"
    )
