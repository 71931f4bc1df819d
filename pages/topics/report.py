"""A run as one HTML file, with no script and nothing to fetch."""

import numpy as np

from engine import InputError
from engine.corpus import Corpus
from pages.topics import tables
from pages.topics.group_scene import default_column, group_table, grouped
from pages.topics.reading import TopicReading
from ui import drawing, markup, spacing, theme
from ui.escape import for_html

MAP_AREA = (760.0, 380.0)
_STYLE = """
:root { color-scheme: light dark; }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif;
  line-height: 1.4; background: var(--paper); color: var(--ink); }
section { break-inside: avoid; } .documents { align-items: start; } .drawing { max-height: none; }
"""


def report(reading: TopicReading, corpus: Corpus, name: str) -> str:
    title = f"Topics of {for_html(name)}"
    column = default_column(corpus.metadata)
    shares = None
    try:
        shares = grouped(reading, corpus.metadata[column])[0] if column else None
    except InputError:
        column = ""
    sections = []
    for topic in range(reading.n_topics):
        words, counts = reading.ranked(reading.last, topic, 0.6, 12)
        rows = (
            [
                for_html(reading.topics.vocabulary[word]),
                markup.bar(count / max(counts.max(), 1), theme.category(topic)),
                f"{count:,}",
            ]
            for word, count in zip(words, counts, strict=True)
        )
        own = TopicReading(reading.topics, topic + 1)
        examples = "".join(
            markup.note(for_html(each.about))
            + markup.text(own.coloured_text(each.text, each.spans, each.topics[-1]))
            for each in reading.topics.examples[topic][:2]
        )
        groups = (
            markup.folded(f"By {for_html(column)}", group_table(shares, topic)) if shares else ""
        )
        sections.append(
            f"<section><h2>{own.marked(for_html(reading.title(topic)), topic)} "
            f"<small>{reading.sizes[topic] / reading.sizes.sum():.1%} of the words</small></h2>"
            f"{markup.cards([markup.table(rows, ['word', '', 'count']), examples])}{groups}</section>"
        )
    stop_words = markup.folded(
        "The stop words", markup.text(for_html(", ".join(corpus.stop_words)))
    )
    return (
        f'<!doctype html><html><head><meta charset="utf-8"><title>{title}</title>'
        f'{theme.stylesheet()}<style>{_STYLE}</style></head><body class="below"><h1>{title}</h1>'
        f"{_map(reading)}"
        f"{markup.note('Topics with similar words lie close. A name with ? is a doubtful match.')}"
        f"{''.join(sections)}<h2>Methods</h2>"
        f"{markup.text(for_html(tables.methods(reading, corpus, name)))}{stop_words}</body></html>"
    )


def _map(reading: TopicReading) -> str:
    k = reading.n_topics
    radii = np.maximum(75 * np.sqrt(reading.sizes / reading.sizes.sum() * min(k / 6, 1)), 10)
    names = [spacing.shortened(", ".join(reading.lines(topic, 1)), 18) for topic in range(k)]
    boxes = np.column_stack(
        [np.maximum(2 * radii, [spacing.text_width(n, 13) for n in names]) + 8, 2 * radii + 22]
    )
    centres = spacing.push_apart(
        spacing.to_area(reading.last.positions, MAP_AREA, 40), boxes, MAP_AREA, k
    )
    parts = (
        f'<circle cx="{x:.0f}" cy="{y - 8:.0f}" r="{radius:.0f}" style="fill:{theme.category(topic)}"/>'
        + drawing.label(str(topic + 1), x, y - 8, f"fill:{theme.PAPER};font-weight:700")
        + drawing.label(name, x, y + radius + 1)
        for topic, ((x, y), radius, name) in enumerate(zip(centres, radii, names, strict=True))
    )
    return drawing.svg(*MAP_AREA, parts, "A map of the topics")
