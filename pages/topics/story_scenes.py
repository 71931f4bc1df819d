"""The generative story, and the planted topics coming back."""

from typing import NamedTuple

import numpy as np

from engine.kernel import Array
from engine.topics.quality import overlaps
from engine.topics.story import Planted
from pages.topics.story_runs import Recovery, StorySettings
from ui import drawing, figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, percent, symbol
from ui.scene import Scene, Trace
from ui.spacing import shortened

DOCUMENTS_SHOWN, WORDS_SHOWN = 3, 10
MIX_WIDTH = 0.16  # of the row of words
_PLATE = {
    "α": (24, 34),
    "θ": (100, 34),
    "z": (186, 34),
    "w": (256, 34),
    "φ": (256, 120),
    "β": (170, 120),
}


class Draw(NamedTuple):
    variable: str
    document: int = -1
    position: int = -1
    topic: int = -1


def story_scene(planted: Planted, settings: StorySettings) -> Scene:
    k, size = planted.topic_word.shape
    draws = [Draw("φ", topic=topic) for topic in range(k)]
    shown = min(WORDS_SHOWN, settings.length)
    for document in range(DOCUMENTS_SHOWN):
        draws.append(Draw("θ", document))
        for position, topic in enumerate(planted.topics[document, :shown].tolist()):
            draws += [Draw(variable, document, position, topic) for variable in "zw"]
    scene = _rows(planted, 325, "LDA writes documents, one draw at a time", MIX_WIDTH * size)
    scene.step_ms = 700
    left = -0.9 - MIX_WIDTH * size
    rows = np.arange(k)
    scene.reveal(
        _bars(planted.topic_word, planted.topic_word.max()),
        [size * min(n + 1, k) for n in range(len(draws))],
    )
    mixes = [planted.doc_topic[draw.document] * (draw.document >= 0) for draw in draws]
    mix = figures.bars(
        theme.CATEGORIES[:k], y=rows + 0.62, base=left, width=0.4, orientation="h", hoverinfo="skip"
    )
    scene.add(mix, x=[MIX_WIDTH * size * each for each in mixes])
    scene.add(
        figures.words(
            theme.INK, 14, x=np.full(k, left), y=rows + 0.25, textposition="middle right"
        ),
        text=[
            [f"<b>Topic {t + 1}</b>" + f": {each[t]:.0%}" * bool(each.any()) for t in range(k)]
            for each in mixes
        ],
    )
    scene.figure["layout"]["annotations"] = [
        figures.caption("<b>θ</b>: this document's mix", 0, 1),
        figures.caption("<b>φ</b>: each topic's words", 0.2, 1),
    ]
    rings = []
    for draw in draws:
        word = planted.words[draw.document, draw.position]
        span = {"φ": (-0.55, size - 0.45), "w": (word - 0.5, word + 0.5)}.get(
            draw.variable, (left - 0.1, -0.75)
        )
        down = (0.02, k) if draw.variable == "θ" else (draw.topic + 0.04, draw.topic + 1)
        rings.append(figures.rectangle(span, down))
    scene.add_moving(figures.line(theme.INK, 2.5), rings)
    for draw in draws:
        scene.panel.append(_plate(draw.variable, k, settings) + _explain(planted, draw, settings))
        scene.tables.append(_written(planted, draw, shown))
        place = (
            f"word {draw.position + 1}" if draw.position >= 0 else f"document {draw.document + 1}"
        )
        scene.labels.append(
            f"Draw {draw.variable} for {place if draw.document >= 0 else f'topic {draw.topic + 1}'}"
        )
    return scene


def recovery_scene(recovery: Recovery) -> Scene:
    planted = recovery.planted
    k, size = planted.topic_word.shape
    scene = _rows(
        planted, figures.HEIGHT, "The fitted topics approach the planted ones", 0.06 * size
    )
    scene.step_ms = 300
    tallest = max(planted.topic_word.max(), np.max(recovery.topic_words))
    scene.add(
        _bars(planted.topic_word, tallest),
        y=[_bars(fitted, tallest)["y"] for fitted in recovery.topic_words],
    )
    outline = _bars(planted.topic_word, tallest)
    scene.add(
        outline | {"marker": {"color": "rgba(0,0,0,0)", "line": {"color": theme.INK, "width": 1.5}}}
    )
    names = [f"<b>Topic {topic + 1}</b>" for topic in range(k)]
    scene.add(
        figures.words(
            x=np.full(k, -0.7), y=np.arange(k) + 0.7, text=names, textposition="middle left"
        )
    )
    scene.figure["layout"]["annotations"] = [
        figures.caption(
            "<b>Outlines</b> were planted; <b>colour</b> is what the sampler found", 0.1, 1
        )
    ]
    overlap = symbol("overlap", "Σ min(planted, found) over the words: 100% if they are the same.")
    for sweep, fitted, agreement in zip(
        recovery.sweeps, recovery.topic_words, recovery.agreements, strict=True
    ):
        shared = overlaps(planted.topic_word, fitted).diagonal()
        rows = (
            [
                _topic(t),
                f"{(planted.topics == t).sum():,}",
                markup.bar(shared[t], theme.category(t)),
                percent(shared[t], 0),
            ]
            for t in range(k)
        )
        scene.labels.append(f"Sweep {sweep} of {recovery.sweeps[-1]}")
        scene.panel.append(
            markup.title(f"{shared.mean():.0%} of the topics came back")
            + markup.table(rows, ["", "words", "", overlap])
            + markup.text(
                f"The sampler sees only the {planted.words.size:,} words, in their documents. It gives "
                f"<b>{agreement:.0%}</b> of them the topic that wrote them. A word that "
                "two topics share stays in doubt."
            )
            + markup.note(
                "It numbers topics its own way; each is drawn beside the planted one that it ends most like."
            )
        )
    return scene


def _rows(planted: Planted, height: int, description: str, room: float) -> Scene:
    """A row for each topic and a column for each word, with `room` for more on the left."""
    k, size = planted.topic_word.shape
    ticks = figures.ticks([for_plot(shortened(word, 9)) for word in planted.vocabulary])
    layout = figures.figure(
        height,
        margin={"l": 4, "r": 4, "t": 24, "b": 28 if size <= 16 else 56},
        xaxis=figures.axis(
            "", (-1.1 - room, size - 0.3), **ticks, showgrid=False, tickfont={"size": 15}
        ),
        yaxis=figures.bare_axis((k + 0.03, 0)),
        barmode="overlay",
    )
    scene, floors = Scene(layout, description), np.arange(k) + 0.96
    scene.add(
        figures.line(
            theme.FAINT,
            1,
            x=figures.segments([-0.5] * k, [size - 0.5] * k),
            y=figures.segments(floors, floors),
        )
    )
    return scene


def _bars(topic_word: Array, tallest: float) -> Trace:
    topics, words = np.indices(topic_word.shape).reshape(2, -1)
    colours = [theme.category(topic) for topic in topics]
    heights = -0.86 * topic_word.ravel() / tallest
    return figures.bars(
        colours, x=words, y=heights, base=topics + 0.96, width=0.75, hoverinfo="skip"
    )


def _topic(topic: int) -> str:
    return markup.coloured(f"Topic {topic + 1}", theme.category(topic))


def _plate(active: str, k: int, settings: StorySettings) -> str:
    parts = [
        drawing.outline(66, 2, 238, 88, theme.MUTED),
        drawing.outline(152, 8, 144, 68, theme.MUTED),
        drawing.outline(218, 96, 86, 48, theme.MUTED),
        drawing.label(f"{settings.documents} documents", 112, 80),
        drawing.label(f"{settings.length} words", 190, 66),
        drawing.label(f"× {k}", 288, 134),
    ]
    for start, end in ("αθ", "θz", "zw", "φw", "βφ"):
        a, b = np.array(_PLATE[start]), np.array(_PLATE[end])
        gap = 19 * np.sign(b - a)
        parts.append(drawing.link(tuple(a + gap), tuple(b - gap)))
    for name, (x, y) in _PLATE.items():
        fill = theme.FAINT if name == "w" else theme.PAPER
        ring = theme.INK if name == active else theme.MUTED
        parts.append(drawing.node(name, x, y, fill, 36, ring))
    return drawing.svg(310, 148, parts, "The plate diagram of LDA")


def _explain(planted: Planted, draw: Draw, settings: StorySettings) -> str:
    phi = symbol("φ", "A topic: a probability for each word.")
    theta = symbol("θ", "A document's mix of topics.")
    dirichlet = symbol("Dirichlet", "A distribution over lists of probabilities that sum to one.")
    if draw.variable == "φ":
        top = ", ".join(
            for_html(planted.vocabulary[w]) for w in np.argsort(-planted.topic_word[draw.topic])[:2]
        )
        rule = (
            f"{phi} ~ {dirichlet}({symbol('β', 'The smaller it is, the fewer words a topic has.')})"
        )
        story = (
            f"{_topic(draw.topic)} comes out favouring {top}. That is chance: "
            "the story knows no meanings."
        )
    elif draw.variable == "θ":
        mix = ", ".join(
            markup.coloured(fixed(share), theme.category(t))
            for t, share in enumerate(planted.doc_topic[draw.document])
        )
        rule = (
            f"{theta} ~ {dirichlet}"
            f"({symbol('α', 'The prior from which each mix is drawn. It is not a mix itself.')})"
        )
        story = (
            f"From α = ({', '.join(f'{a:g}' for a in settings.alphas)}), document "
            f"{draw.document + 1} draws the mix ({mix})."
        )
    elif draw.variable == "z":
        rule = f"{symbol('z', 'The topic of one word.')} ~ {theta}"
        story = (
            f"{_topic(draw.topic)} comes up. Its chance in this document was "
            f"{percent(planted.doc_topic[draw.document, draw.topic], 0)}."
        )
    else:
        word = planted.words[draw.document, draw.position]
        rule = f"{symbol('w', 'The word itself.')} ~ {phi}<sub>z</sub>"
        story = (
            f"{_topic(draw.topic)} writes “{for_html(planted.vocabulary[word])}”. "
            "Its chance in this topic was "
            f"{percent(planted.topic_word[draw.topic, word], 0)}."
        )
    return (
        markup.formula(rule)
        + markup.text(story)
        + markup.note(
            "A box repeats what is in it. Only the grey w is ever seen; LDA infers the rest."
        )
    )


def _written(planted: Planted, draw: Draw, shown: int) -> str:
    lines = []
    for document in range(draw.document + 1):
        words = []
        for position in range(shown if document < draw.document else draw.position + 1):
            unwritten = draw[:3] == ("z", document, position)
            topic = planted.topics[document, position]
            word = planted.vocabulary[planted.words[document, position]]
            text = "?" if unwritten else for_html(shortened(word, 9))
            words.append(markup.mark(f"{text}<sub>{topic + 1}</sub>", theme.category(topic)))
        more = " …" * (len(words) == shown < planted.words.shape[1])
        lines.append(f"<b>Document {document + 1}</b>\u2003{' '.join(words)}{more}")
    return markup.prose("<br>".join(lines))
