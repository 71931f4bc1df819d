"""Two sentences as products of factors, and what could have come next."""

import numpy as np

from engine.language import NGramModel
from engine.language.base import END, MARKS
from engine.language.ngrams import Level
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import exponential, fraction, number, symbol
from ui.scene import Scene
from ui.spacing import shortened, text_width

N_NEXT = 9
BAND, TALLEST = 215, 115  # pixels


def ngram_scene(model: NGramModel, sentences: list[list[str]], seed: int) -> Scene:
    columns = max(map(len, sentences)) + 1
    widest = max(
        80, *(text_width(shortened(word, 11), 19) + 12 for words in sentences for word in words)
    )
    layout = figures.figure(
        barmode="overlay",
        margin={"l": 4, "r": 8, "t": 26, "b": 40},
        annotations=[figures.caption("<b>What could come next</b>", 0.76, 1)],
    )
    figures.place_axes(
        layout,
        1,
        figures.bare_axis((-0.55, columns - 0.45), (0, 0.66)),
        figures.bare_axis((2 * BAND - 30, 0)),
    )
    scene = Scene(
        layout,
        "The chain rule on two sentences",
        step_ms=1200,
        min_width=int(widest * columns / 0.66),
    )
    factors = [model.factors(words) for words in sentences]
    chances = [np.array([levels[-1].probability for levels in own]) for own in factors]
    with np.errstate(divide="ignore"):
        logs = [np.log(own) for own in chances]
    floor = min(-1.0, *(own[np.isfinite(own)].min(initial=0) for own in logs)) - 1.5
    places = [(row, t) for row, own in enumerate(factors) for t in range(len(own))]
    for row, (words, own) in enumerate(zip(sentences, chances, strict=True)):
        x, base = np.arange(len(own)), BAND * row + 150
        heights = TALLEST * np.maximum(1 - logs[row] / floor, 0)
        scene.add(figures.bars(theme.BLUE, x=x, y=-heights, base=base, width=0.6, hoverinfo="skip"))
        numbers = figures.words(
            [theme.INK if p else theme.HOT for p in own],
            16,
            x=x,
            y=base - heights - 11,
            text=[f"{'× ' * bool(t)}{number(p, 2)}" for t, p in enumerate(own)],
        )
        scene.add(numbers)
        names = [f"<b>{for_plot(shortened(word, 11))}</b>" for word in words] + [MARKS[END]]
        clicks = {
            "customdata": [places.index((row, t)) for t in range(len(x))],
            "meta": {"sets": "step", "reach": 70},
        }
        scene.add(
            figures.words(theme.INK, 18, x=x, y=np.full(len(x), base + 17), text=names, **clicks)
        )
        total = f"P(sentence) = <b>{exponential(logs[row].sum())}</b>"
        scene.add(
            figures.words(
                theme.BLUE,
                18,
                x=[-0.4],
                y=[base - TALLEST - 28],
                text=[total],
                textposition="middle right",
            )
        )
    ring = figures.rectangle((-0.47, 0.47), (154, 182))
    scene.add_moving(figures.line(theme.INK, 2), [ring + (t, BAND * row) for row, t in places])

    following = [model.next_probabilities(sentences[row][:t]) for row, t in places]
    tops = [
        np.argsort(-own, kind="stable")[: min(N_NEXT, np.count_nonzero(own))] for own in following
    ]
    longest = max(1e-9, *(own.max() for own in following))
    figures.place_axes(
        layout,
        2,
        figures.axis("Probability", (0, 1.05 * longest), (0.8, 1), nticks=3),
        figures.bare_axis((N_NEXT - 0.4, -0.6)),
    )
    rows = [np.arange(len(top)) for top in tops]
    scene.add(
        figures.bars(theme.MUTED, orientation="h", width=0.7, **figures.on(2)),
        x=[own[top] for own, top in zip(following, tops, strict=True)],
        y=rows,
    )
    scene.add(
        figures.words(theme.INK, 16, textposition="middle left", **figures.on(2)),
        x=[0 * own for own in rows],
        y=rows,
        text=[
            [for_plot(shortened(model.vocabulary_[w], 12)) + "\u00a0" for w in top] for top in tops
        ],
    )
    written = [" ".join(model.generate(length=22, random_state=3 * seed + n)) for n in range(3)]
    samples = markup.title("Sentences that it draws") + "".join(
        markup.note(for_html(text)) for text in written if text
    )
    for row, t in places:
        words = [*sentences[row], MARKS[END]]
        scene.labels.append(f"Factor {t + 1}: {words[t]}")
        scene.panel.append(_factor(model, words, t, factors[row][t]) + samples)
    scene.opening = min(1, len(places) - 1)
    return scene


def _factor(model: NGramModel, words: list[str], t: int, levels: list[Level]) -> str:
    before = (["⟨start⟩", *words[:t]])[max(t + 2 - model.order, 0) :]
    level = levels[-1]
    context = for_html(" ".join(before))
    word = for_html(words[t])
    size = len(model.vocabulary_)
    count = symbol(f"{level.count:,}", "How often the word follows this context.")
    total = symbol(f"{level.total:,}", "How often the context occurs.")
    if model.smoothing == "none":
        rule = fraction(count, total)
        remark = "One count of 0 makes the whole sentence impossible." * (not level.count)
        remark += " This context never occurs, and 0/0 is taken as 0." * (not level.total)
    elif model.smoothing == "add-k":
        k = symbol(f"{model.k:g}", "k: added to every count.")
        v = symbol(f"{size:,}", "The size of the vocabulary.")
        rule = fraction(f"{count} + {k}", f"{total} + {k} × {v}")
        remark = "Every word of the vocabulary gets k counts for free."
    else:
        backoff = (
            "The same rule with one word less of context, counting the "
            "different words that come before."
        )
        shorter = symbol(
            number(levels[-2].probability if levels[1:] else 1 / size, 2),
            backoff if levels[1:] else "An equal share for each word.",
        )
        d = symbol(f"{model.discount:g}", "The discount.")
        kinds = symbol(f"{level.kinds:,}", "How many different words follow this context.")
        rule = (
            fraction(f"max({count} − {d}, 0) + {d} × {kinds} × {shorter}", total)
            if level.total
            else shorter
        )
        remark = (
            "A little is taken from each count, and shared out by the shorter context."
            if level.total
            else "This context was never seen, so the shorter one decides."
        )
    unknown = [
        each
        for each in dict.fromkeys(words[max(t + 1 - model.order, 0) : t + 1])
        if each not in model.vocabulary_
    ]
    return (
        markup.title(f"P({word}{f' | {context}' * bool(context)})")
        + markup.formula(
            f"{rule} = {markup.coloured(number(level.probability, 2), theme.BLUE)}", small=True
        )
        + markup.text(remark)
        + markup.note(f"Not in the corpus: {for_html(', '.join(unknown))}.") * bool(unknown)
        + markup.note("Bars are on a log scale. Click any word.")
    )
