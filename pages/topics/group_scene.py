"""One topic's share in each group of documents, or over time."""

import numpy as np
import pandas as pd

from engine.topics.groups import GroupShares, shares_by_group
from pages.topics.reading import TopicReading
from ui import figures, markup, theme
from ui.corpora.columns import as_periods, class_column, period_places
from ui.escape import for_html, for_plot
from ui.markup import percent
from ui.scene import Scene
from ui.spacing import first_that_fit, shortened

MAX_DRAWN = 20
MAX_LISTED = 60


def default_column(metadata: pd.DataFrame, wanted: str = "") -> str:
    return class_column(metadata, wanted or "year") if len(metadata.columns) else ""


def grouped(reading: TopicReading, column: pd.Series) -> tuple[GroupShares, bool]:
    """The shares, and whether the groups are periods."""
    periods = as_periods(column)
    groups = column if periods is None else periods
    shares = shares_by_group(reading.model.doc_topic_, groups, reading.topics.lengths)
    return shares, periods is not None


def group_table(shares: GroupShares, topic: int) -> str:
    listed = np.sort(np.argsort(-shares.sizes, kind="stable")[:MAX_LISTED])
    rows = (
        [
            for_html(shortened(shares.names[g], 24)),
            f"{shares.sizes[g]:,}",
            percent(shares.means[g, topic]),
            f"{100 * shares.low[g, topic]:.1f}–{100 * shares.high[g, topic]:.1f}",
        ]
        for g in listed
    )
    cut = markup.note(f"The {len(listed)} largest of {len(shares.names):,} groups.")
    table = markup.table(rows, ["", "n", "mean", "95% interval"])
    return table + cut * (len(listed) < len(shares.names))


def group_scene(reading: TopicReading, column: pd.Series) -> Scene:
    shares, in_time = grouped(reading, column)
    name, topic = str(column.name), reading.chosen
    scene = (_over_time if in_time else _by_group)(reading, shares, for_plot(name))
    n_empty = int((reading.topics.lengths == 0).sum())
    mean = markup.symbol("mean", "The mean over a group's documents of their share of this topic.")
    scene.panel = [
        markup.title(f"{reading.marked(for_html(reading.title(topic)), topic)} by {for_html(name)}")
        + markup.note(
            f"Each document counts once in the {mean}. Left out: {n_empty:,} empty documents, and "
            f"{len(column) - n_empty - shares.sizes.sum():,} with no value. Documents from one source are "
            "not independent, which makes the intervals too narrow."
        )
        + markup.tight(group_table(shares, topic))
    ]
    scene.below = [reading.legend]
    return scene


def _share_axis(highest: float) -> dict[str, object]:
    return figures.axis(
        "Mean share of the topic, with its 95% interval", (0, 1.05 * highest), tickformat=".0%"
    )


def _over_time(reading: TopicReading, shares: GroupShares, name_html: str) -> Scene:
    x = period_places(shares.names)
    topic = reading.chosen
    colour = reading.colours[reading.chosen]
    x = (x - x[0]) / (np.ptp(x) or 1)
    named = first_that_fit(np.column_stack([800 * x, 0 * x]), np.tile([92, 1], (len(x), 1)))
    ticks = figures.ticks([for_plot(shares.names[g]) for g in named], x[named])
    layout = figures.figure(
        margin={"l": 56, "r": 30, "t": 8, "b": 44},
        xaxis=figures.axis(
            f"{name_html}; grey lines are the other topics",
            (-0.045, 1.02),
            **ticks,
        ),
        yaxis=_share_axis(max(shares.high[:, topic].max(), np.median(shares.means.max(axis=0)))),
    )
    scene = Scene(layout, "The chosen topic's share over time")
    for other in range(reading.n_topics):
        marks = {"customdata": [other + 1] * len(x), "meta": {"sets": "topic", "reach": 14}}
        marks["hovertext"] = [for_plot(reading.title(other))] * len(x)
        scene.add(figures.line(theme.FAINT, 1.2, x=x, y=shares.means[:, other], **marks))
    band = {
        "x": np.append(x, x[::-1]),
        "y": np.append(shares.high[:, topic], shares.low[::-1, topic]),
    }
    scene.add(figures.line(colour, 0, fill="toself", fillcolor=colour, opacity=0.25, **band))
    hover = [
        f"{for_plot(name)}: n = {n:,}" for name, n in zip(shares.names, shares.sizes, strict=True)
    ]
    scene.add(
        figures.line(
            colour, 3.5, mode="lines+markers", x=x, y=shares.means[:, topic], hovertext=hover
        )
    )
    return scene


def _by_group(reading: TopicReading, shares: GroupShares, name_html: str) -> Scene:
    topic, colour = reading.chosen, reading.colours[reading.chosen]
    drawn = np.argsort(-shares.sizes, kind="stable")[:MAX_DRAWN]
    drawn = drawn[np.argsort(-shares.means[drawn, topic], kind="stable")]
    y = np.arange(len(drawn))
    means, low, high = (side[drawn, topic] for side in (shares.means, shares.low, shares.high))
    names = [f"{for_plot(shortened(shares.names[g], 22))} (n = {shares.sizes[g]:,})" for g in drawn]
    cut = f": the {len(drawn)} largest of {len(shares.names):,}" * (len(drawn) < len(shares.names))
    layout = figures.figure(
        margin={"l": 250, "r": 12, "t": 24, "b": 44},
        xaxis=_share_axis(high.max()),
        yaxis=figures.axis("", (len(y) - 0.4, -0.6), **figures.ticks(names), tickfont={"size": 14}),
        annotations=[figures.caption(f"<b>{name_html}</b>{cut}", 0, 1)],
    )
    scene = Scene(layout, "The chosen topic's share in each group")
    scene.add(
        figures.line(
            colour, 4, x=figures.segments(low, high), y=figures.segments(y, y), opacity=0.6
        )
    )
    scene.add(figures.scatter("markers", x=means, y=y, marker={"color": colour, "size": 13}))
    return scene
