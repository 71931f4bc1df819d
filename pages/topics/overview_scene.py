"""The topic map, the chosen topic's words and the log-likelihood, sweep by sweep."""

import numpy as np

from engine.kernel import Array
from engine.topics import relevance
from pages.topics.reading import TopicReading
from pages.topics.runs import Example, Moment, Topics, TopicSettings, describe_priors, listed_words
from ui import figures, markup, spacing, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed, number, symbol
from ui.scene import Scene

MAP_AREA = (540.0, 315.0)  # in pixels, on a projector
MAP_WIDTH = 0.575
BARS = 14


def overview_scene(reading: TopicReading, settings: TopicSettings) -> Scene:
    topics, moments = reading.topics, reading.topics.moments
    scene = Scene(
        figures.figure(
            margin={"l": 0, "r": 4, "t": 24, "b": 40}, barmode="overlay", annotations=[]
        ),
        "A map of the topics, the chosen topic's words, and the log-likelihood",
        labels=[f"Sweep {moment.sweep} of {topics.n_sweeps}" for moment in moments],
        step_ms=300,
    )
    _add_map(scene, reading)
    _add_likelihood(scene, topics)
    rankings = [
        reading.ranked(moment, reading.chosen, settings.relevance, BARS) for moment in moments
    ]
    _add_bars(scene, reading, rankings, settings.stop)

    examples = topics.examples[reading.chosen]
    left_out = (
        f"Documents: {len(topics.main_topics):,}. With only stop words and rare words: "
        f"{(topics.main_topics < 0).sum():,}. Words sampled: {topics.word_counts.sum():,}. "
        f"{describe_priors(topics.model)}."
    )
    for step, (moment, (words, counts)) in enumerate(zip(moments, rankings, strict=True)):
        documents = [_document(example, step, reading) for example in examples]
        scene.panel.append(
            reading.doubt()
            + _stopped(listed_words(settings.stop))
            + _relevance_formula(reading, settings.relevance, moment, words[0], counts[0])
            + markup.title(f"A document behind topic {reading.chosen + 1}")
            + "".join(documents[:1] or [markup.text("No word has this topic.")])
        )
        scene.below.append(markup.cards(documents[1:]) + reading.legend + markup.note(left_out))
    return scene


def _add_map(scene: Scene, reading: TopicReading) -> None:
    layout, moments, k = scene.figure["layout"], reading.topics.moments, reading.n_topics
    layout["xaxis"] = figures.bare_axis((0, MAP_AREA[0]), (0, MAP_WIDTH))
    layout["yaxis"] = figures.bare_axis((0, MAP_AREA[1]), (0.2, 1))
    layout["annotations"].append(figures.caption("<b>Topics</b>, sized by their words", 0, 1))

    def diameters(moment: Moment) -> Array:
        sizes = moment.counts.sum(axis=1)
        return np.maximum(145 * np.sqrt(sizes / sizes.sum() * min(k / 6, 1)), 19)

    n_words = 2 if k <= 12 else 1 if k <= 24 else 0
    names = [[spacing.shortened(line, 13) for line in reading.lines(t, n_words)] for t in range(k)]
    widths = [max([0, *(spacing.text_width(word, 13) for word in name)]) for name in names]
    last, below = diameters(reading.last), 15 * n_words
    true = [
        spacing.to_area(m.positions, MAP_AREA, 40, like=reading.last.positions) for m in moments
    ]
    boxes = np.column_stack([np.maximum(last, widths) + 10, last + below + 10])
    nudge = spacing.push_apart(true[-1], boxes, MAP_AREA, k) + [0, below / 2] - true[-1]
    centres = [positions + nudge for positions in true]
    sizes = [diameters(m) for m in moments]

    circles = figures.scatter(
        "markers+text",
        marker={"color": reading.colours, "opacity": 1},
        text=[f"<b>{topic + 1}</b>" for topic in range(k)],
        textfont={"color": theme.PAPER, "size": 14},
        hovertext=[for_plot(title) for title in reading.titles().values()],
        customdata=list(range(1, k + 1)),
        meta={"sets": "topic", "reach": 40},
        cliponaxis=False,
    )
    x, y = [step[:, 0] for step in centres], [step[:, 1] for step in centres]
    scene.add(circles, x=x, y=y, marker_size=sizes)
    ring, chosen = (
        {"symbol": "circle-open", "color": theme.INK, "line": {"width": 2.5}},
        [reading.chosen],
    )
    scene.add_moving(
        figures.scatter("markers", marker=ring, cliponaxis=False),
        [step[chosen] for step in centres],
        marker_size=[step[chosen] + 8 for step in sizes],
    )
    # The names are those of the finished topics, so they appear only at the last step.
    text = ["<br>".join(map(for_plot, name)) for name in names]
    under = y[-1] - last / 2 - below / 2 - 7
    scene.reveal(
        figures.words(theme.INK, 13, x=x[-1], y=under, text=text), [0] * (len(x) - 1) + [k]
    )


def _add_likelihood(scene: Scene, topics: Topics) -> None:
    shown = {moment.sweep: moment.log_likelihood for moment in topics.moments}
    sweeps, values = np.array(sorted((topics.model.log_likelihoods_ | shown).items())).T
    layout, span = scene.figure["layout"], (-0.01 * topics.n_sweeps, 1.02 * topics.n_sweeps)
    layout["xaxis2"] = figures.axis("sweep", span, (0.04, MAP_WIDTH - 0.02), anchor="y2")
    layout["yaxis2"] = figures.axis(
        "", figures.padded(values, 0.15), (0, 0.18), anchor="x2", nticks=4
    )
    curve = figures.line(theme.INK, 2.5, x=sweeps, y=values, **figures.on(2))
    scene.reveal(curve, np.searchsorted(sweeps, list(shown)) + 1)
    label = figures.words(x=[span[1]], y=[values.min()], textposition="top left", **figures.on(2))
    scene.add(
        label, text=[[f"log-likelihood a word: <b>{fixed(value)}</b>"] for value in shown.values()]
    )


def _add_bars(
    scene: Scene, reading: TopicReading, rankings: list[tuple[Array, Array]], stop: str
) -> None:
    topics, layout, left = reading.topics, scene.figure["layout"], 0.735
    overall = [topics.word_counts[words] for words, _ in rankings]
    longest = 1.05 * max(overall[-1].max(), *(counts.max() for _, counts in rankings))
    name = "in this topic, and (grey) in all"
    layout["xaxis3"] = figures.axis(name, (0, longest), (left, 1), anchor="y3", nticks=4)
    layout["yaxis3"] = figures.bare_axis((BARS - 0.5, -0.5), anchor="x3")
    layout["annotations"].append(
        figures.caption(
            f"<b>Words of topic {reading.chosen + 1}</b>; click one to stop it", 0.64, 1
        )
    )
    rows = [np.arange(len(words)) for words, _ in rankings]
    own = [counts for _, counts in rankings]
    for lengths, colour in ((overall, theme.FAINT), (own, reading.colours[reading.chosen])):
        scene.add(
            figures.bars(colour, orientation="h", width=0.7, **figures.on(3)), x=lengths, y=rows
        )
    scene.add(
        figures.words(theme.INK, 16, textposition="middle left", **figures.on(3)),
        x=[np.zeros(len(step)) for step in rows],
        y=rows,
        text=[
            [for_plot(spacing.shortened(topics.vocabulary[word], 17)) + "\u00a0" for word in words]
            for words, _ in rankings
        ],
    )
    scene.add(
        figures.words(meta={"sets": "stop", "reach": 42}, **figures.on(3)),  # on the words, unseen
        x=[np.full(len(step), -0.16 * longest) for step in rows],
        y=rows,
        customdata=[
            [", ".join([*listed_words(stop), topics.vocabulary[word]]) for word in words]
            for words, _ in rankings
        ],
    )


def _relevance_formula(
    reading: TopicReading, weight: float, moment: Moment, word: int, count: int
) -> str:
    topics = reading.topics
    size = moment.counts[[reading.chosen]].sum()
    in_topic = (count + moment.beta) / (size + moment.beta * len(topics.vocabulary))
    overall, colour = reading.word_shares[word], reading.colours[reading.chosen]
    lam = symbol("λ", "The relevance slider: 1 ranks by frequency, 0 by exclusiveness.")
    p = symbol("p", "The share of this topic's words that are this word.", colour)
    q = symbol("q", "The share of all words that are this word.", theme.MUTED)
    return markup.title(f"Relevance of “{for_html(topics.vocabulary[word])}”") + markup.formula(
        f"{lam} ln {p} + (1 − {lam}) ln({p}/{q}) = "
        f"<b>{fixed(float(relevance(in_topic, overall, weight)))}</b>",
        f"<small>{lam} = {weight:g}, {p} = {markup.coloured(number(in_topic), colour)}, "
        f"{q} = {markup.coloured(number(overall), theme.MUTED)}</small>",
    )


def _stopped(words: list[str]) -> str:
    buttons = (
        markup.choice(
            f"{for_html(word)} ✕", stop=", ".join(other for other in words if other != word)
        )
        for word in words
    )
    return markup.note(f"Your stop words: {''.join(buttons)}") * bool(words)


def _document(example: Example, step: int, reading: TopicReading) -> str:
    about = f"{for_html(example.about)} · {example.shares[step]:.0%} this topic"
    return markup.note(about) + markup.text(
        reading.coloured_text(example.text, example.spans, example.topics[step])
    )
