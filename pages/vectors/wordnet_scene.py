"""One-hot vectors beside learned ones, and what WordNet knows of a word."""

import numpy as np

from engine.embeddings.wordnet import WordNet
from pages.vectors.runs import Training
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.scene import Scene
from ui.spacing import shortened

SENSES_SHOWN, WORDS_CHECKED = 6, 20_000


def wordnet_scene(training: Training, word: str, wordnet: WordNet | None) -> Scene:
    model = training.model()
    near = model.most_similar(word, 9)
    senses = wordnet.senses(word) if wordnet else []
    synonyms = list(
        dict.fromkeys(s for sense in senses for s in sense.synonyms if s != word.lower())
    )
    row = model.index_of(word)
    groups = {
        "Learned neighbours": [other for other, _ in near],
        "WordNet synonyms in the corpus": [other for other in synonyms if other in model][:9],
    }
    figure = figures.figure(margin={"l": 8, "r": 8, "t": 52, "b": 40}, annotations=[])
    scene = Scene(figure, "One word's cosines with its neighbours and its synonyms")
    for panel, (title, words) in enumerate(groups.items(), start=1):
        left = 0.13 + 0.5 * (panel - 1)
        axes = figures.on(panel)
        places = np.arange(len(words))
        others = np.array([model.index_of(other) for other in words], int)
        learned, one_hot = model.units_[others] @ model.units_[row], 1.0 * (others == row)
        across = figures.axis(
            f"cosine with “{for_plot(word)}”", (min([0, *learned]) - 0.04, 1), (left, left + 0.36)
        )
        ticks = figures.ticks([for_plot(shortened(other, 16)) for other in words])
        down = figures.axis("", (8.5, -0.5), showgrid=False, tickfont={"size": 16}, **ticks)
        figures.place_axes(figure, panel, across, down)
        scene.add(figures.bars(theme.BLUE, x=learned, y=places, orientation="h", width=0.6, **axes))
        scene.add(
            figures.scatter(
                "markers", x=one_hot, y=places, marker={"color": theme.HOT, "size": 13}, **axes
            )
        )
        figure["layout"]["annotations"].append(figures.caption(f"<b>{title}</b>", left, 1))
    legend = {
        "● One-hot vectors: every cosine is 0": (0.13, theme.HOT),
        "■ Learned vectors": (0.63, theme.BLUE),
    }
    figure["layout"]["annotations"] += [
        figures.caption(text, x, 1.07, colour) for text, (x, colour) in legend.items()
    ]
    size = len(training.vocabulary)
    scene.panel = [
        markup.note(
            f"As one-hot, it is a 1 at place {row + 1:,} of {size:,}, where all other words have 0."
        )
        + _senses(word, wordnet)
    ]
    if wordnet:
        checked = [other for other in training.vocabulary[:WORDS_CHECKED] if not other[0].isdigit()]
        lacking = [other for other in checked if other not in wordnet]
        listed = ", ".join(for_html(other) for other in lacking[:: max(len(lacking) // 25, 1)])
        scene.panel[0] += markup.title(
            f"It lacks {len(lacking):,} of {len(checked):,} corpus words"
        ) + markup.note(listed)
    return scene


def _senses(word: str, wordnet: WordNet | None) -> str:
    if wordnet is None:
        return markup.text(
            "WordNet is not on this computer. The button under the picture fetches it."
        )
    senses = wordnet.senses(word)
    rows = []
    for part, definition, synonyms in senses[:SENSES_SHOWN]:
        others = shortened(", ".join(other for other in synonyms if other != word.lower()), 36)
        opening = for_html(shortened(definition, 44))
        sense = f"{markup.symbol(f'<i>{part}</i>', definition)} <b>{for_html(others)}</b> {opening}"
        rows.append(markup.entry(markup.text(sense)))
    more = markup.note(f"And {len(senses) - SENSES_SHOWN} more.") * (len(senses) > SENSES_SHOWN)
    return (
        markup.title(f"Senses of “{for_html(word)}” in WordNet: {len(senses)}")
        + "".join(rows)
        + more
    )
