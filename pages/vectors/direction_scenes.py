"""An analogy as arrows, words along an axis, and two lists of neighbours."""

import math
from collections.abc import Sequence

import numpy as np

from engine import InputError
from engine.embeddings.evaluation import Score, neighbour_overlap
from engine.embeddings.neighbours import largest, unit_rows
from engine.kernel import Array
from pages.vectors.map_labels import AREA, label_sizes
from pages.vectors.runs import MAPPED_WORDS, Training
from ui import figures, markup, spacing, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, symbol
from ui.scene import Scene

AXIS_WORDS, COMPARED = 150, 12


def _plane(description: str, note: str) -> Scene:
    figure = figures.figure(
        margin={"l": 0, "r": 0, "t": 8, "b": 22},
        xaxis=figures.bare_axis((0, AREA[0])),
        yaxis=figures.bare_axis((0, AREA[1])),
        annotations=[figures.caption(note, 0, 0, theme.MUTED, yanchor="top")],
    )
    return Scene(figure, description)


def _add_words(
    scene: Scene, words: Sequence[str], places: Array, colours: Sequence[str], size: int
) -> None:
    trace = figures.words(
        list(colours), size, x=places[:, 0], y=places[:, 1], text=[for_plot(w) for w in words]
    )
    trace["textfont"]["weight"] = 700 if size > 15 else 400
    scene.add(trace)


def _add_arrow(scene: Scene, start: Array, end: Array, colour: str) -> None:
    tail = {"ax": start[0], "ay": start[1], "xref": "x", "yref": "y", "axref": "x", "ayref": "y"}
    look = {"showarrow": True, "arrowhead": 2, "arrowwidth": 3, "arrowcolor": colour, "standoff": 7}
    scene.figure["layout"]["annotations"].append(
        {"x": end[0], "y": end[1], "text": ""} | tail | look
    )


def analogy_scene(training: Training, a: str, b: str, c: str) -> Scene:
    model = training.model()
    answers = model.analogy(a, b, c, 6)
    if len({a, b, c}) < 3 or not answers:
        raise InputError("An analogy needs three different words, and a fourth in the vocabulary.")
    words = [a, b, c, answers[0][0]]
    first, second, third, answer = model.units_[[model.index_of(word) for word in words]]
    points = np.array([first, second, third, answer, second - first + third])
    # Across is the mean of the two relations, and up the mean step from one pair to the other.
    directions = np.array([second - first + answer - third, third - first + answer - second])
    plane, signs = np.linalg.qr(np.pad(directions.T, ((0, 1), (0, 0))))
    places = spacing.to_area(points @ plane[:-1] * np.where(np.diag(signs) < 0, -1, 1), AREA, 70)

    note = "Drawn in the plane that suits these four words best, which flatters the analogy."
    scene = _plane("An analogy as two parallel arrows", note)
    _add_arrow(scene, places[0], places[1], theme.HOT)
    _add_arrow(scene, places[2], places[-1], theme.HOT)
    miss = figures.links(places[-1:], places[3:4])
    scene.add(figures.line(theme.BLUE, 2, "dot", x=miss[:, 0], y=miss[:, 1]))
    colours = [theme.INK] * 3 + [theme.BLUE]
    scene.add(
        figures.scatter(
            "markers", x=places[:-1, 0], y=places[:-1, 1], marker={"color": colours, "size": 11}
        )
    )
    sizes = np.vstack([label_sizes(words, 24), np.full((len(places), 2), 14)])
    spots = spacing.push_apart(np.vstack([places[:-1] + [0, 24], places]), sizes, AREA, len(words))
    _add_words(scene, words, spots, colours, 24)
    rows = [
        [for_html(word), f"{markup.bar(cosine, theme.BLUE)} {fixed(cosine)}"]
        for word, cosine in answers
    ]
    difference = markup.coloured(f"{for_html(b)} − {for_html(a)}", theme.HOT)
    cosine = symbol(
        "cosine", "With the tip of the second arrow. All vectors have length one first."
    )
    scene.panel = [
        markup.formula(
            f"{difference} + <b>{for_html(c)}</b> ≈ {markup.coloured(for_html(answers[0][0]), theme.BLUE)}"
        )
        + markup.table(rows, ["answer", cosine], marked=0)
        + markup.note(
            "The second arrow is a copy of the first. The three given words cannot be the answer."
        )
    ]
    return scene


def axis_scene(training: Training, a: str, b: str) -> Scene:
    if a == b:
        raise InputError("An axis needs two different words.")
    model = training.model()
    ends = [model.index_of(a), model.index_of(b)]
    first, second = model.units_[ends]
    axis, middle = unit_rows(np.array([second - first, first + second]))
    related = largest(
        np.max(model.units_[:MAPPED_WORDS] @ np.array([first, second]).T, axis=1), AXIS_WORDS
    )
    rows = np.array([*ends, *(row for row in related if row not in ends)])
    along = model.units_[rows] @ axis
    words = [model.vocabulary_[row] for row in rows]
    places = spacing.to_area(np.column_stack([along, model.units_[rows] @ middle]), AREA, 40)
    kept = spacing.first_that_fit(places, label_sizes(words, 15, padding=4) * [1, 1.05], taken=2)
    kept = [2 + index for index in kept]

    scene = _plane(
        "Words along an axis",
        f"The {len(rows)} common words nearest to either end, where there is room. Higher is nearer to both.",
    )
    _add_arrow(scene, places[0] - [0, 18], places[1] - [0, 18], theme.FAINT)
    sides = np.where(along < 0, theme.HOT, theme.BLUE)
    _add_words(scene, [words[i] for i in kept], places[kept], sides[kept].tolist(), 15)
    _add_words(scene, words[:2], places[:2], [theme.HOT, theme.BLUE], 24)
    order = 2 + np.argsort(along[2:])
    listed = [
        [markup.coloured(for_html(words[i]), sides[i]), fixed(along[i])]
        for i in dict.fromkeys([*order[:6], *order[-6:]])
    ]
    difference = (
        f"{markup.coloured(for_html(b), theme.BLUE)} − {markup.coloured(for_html(a), theme.HOT)}"
    )
    place = symbol("place", "How far a word lies along the arrow: its cosine with the difference.")
    scene.panel = [
        markup.formula(f"{place} = cos(word, {difference})")
        + markup.table(listed, ["word", "place"])
    ]
    return scene


def comparison_scene(
    trained: Sequence[Training],
    titles: Sequence[str],
    word: str,
    scores: Sequence[tuple[str, Score, int] | None],
) -> Scene:
    models = [training.model() for training in trained]
    lists = [dict(model.most_similar(word, COMPARED)) for model in models]
    shared = [other for other in lists[0] if other in lists[1]]
    figure = figures.figure(
        margin={"l": 8, "r": 8, "t": 34, "b": 4},
        xaxis=figures.bare_axis((-1.3, 2.3)),
        yaxis=figures.bare_axis((COMPARED - 0.5, -0.5)),
        annotations=[],
    )
    scene = Scene(figure, "One word's neighbours in two models")
    ranks = [[list(each).index(other) for other in shared] for each in lists]
    scene.add(
        figures.line(
            theme.BLUE,
            2.5,
            x=figures.segments([0.04] * len(shared), [0.96] * len(shared)),
            y=figures.segments(*ranks),
        )
    )
    for side, (title, found) in enumerate(zip(titles, lists, strict=True)):
        text = [
            f"{fixed(cosine)}  {for_plot(other)}" if side else f"{for_plot(other)}  {fixed(cosine)}"
            for other, cosine in found.items()
        ]
        outward = "right" if side else "left"
        trace = figures.words(
            [theme.BLUE if other in shared else theme.MUTED for other in found],
            19,
            x=[side] * len(found),
            y=np.arange(len(found)),
            text=text,
            textposition=f"middle {outward}",
        )

        scene.add(trace | {"customdata": list(found), "meta": {"sets": "word", "reach": 110}})
        heading = {"xref": "x", "xanchor": "left" if side else "right", "font": {"size": 18}}
        figure["layout"]["annotations"].append(
            figures.caption(f"<b>{for_plot(title)}</b>", side, 1, **heading)
        )

    common = [other for other in trained[0].landmarks[:100] if other in models[1]]
    overlap = symbol(
        "overlap", "The share of the nearest neighbours that both models list.", theme.BLUE
    )
    mean = neighbour_overlap(models[0], models[1], common, COMPARED)
    size = max(len(lists[0]), 1)
    panel = (
        markup.title(f"Neighbours of “{for_html(word)}”")
        + markup.formula(
            f"{overlap} = {markup.fraction(str(len(shared)), str(size))} = <b>{len(shared) / size:.0%}</b>"
        )
        + markup.text(f"Over {len(common)} common words it averages <b>{mean:.0%}</b>.")
    )
    for title, result in zip(titles, scores, strict=False):
        if result:
            measure, (value, answered), total = result
            shown = "too few to tell" if math.isnan(value) else fixed(value, 3)
            panel += markup.title(for_html(title)) + markup.text(
                f"{measure}: <b>{shown}</b>, on the {answered:,} of {total:,} questions whose words it knows."
            )
    scene.panel = [panel]
    return scene
