"""Topics in a text: a document of the corpus, a newly typed text, or a single word."""

import numpy as np

from engine import InputError
from engine.corpus import Corpus
from engine.kernel import Array
from engine.topics.lda import INFERENCE_SWEEPS
from pages.topics.reading import TopicReading
from pages.topics.runs import opening_of, strongest_documents
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import number, percent
from ui.scene import Scene
from ui.spacing import shortened

DOCUMENT_TOKENS = 3_000
DOCUMENTS_A_PAGE = 8
TOPICS_LISTED = 6
WORD_BARS = 14


def chosen_document(reading: TopicReading, wanted: int) -> int:
    """`wanted` counts from 1, and 0 stands for the chosen topic's strongest document."""
    lengths = reading.topics.lengths
    if wanted > len(lengths):
        raise InputError(f"There is no document {wanted:,}: the corpus has {len(lengths):,}.")
    ranked = strongest_documents(reading.model.doc_topic_counts_, reading.chosen)
    return wanted - 1 if wanted else int(ranked[0] if len(ranked) else lengths.argmax())


def divided_document(reading: TopicReading) -> int:
    """One of some twenty words that are about half in the chosen topic, so that its draws are in doubt."""
    lengths, own = reading.topics.lengths, reading.model.doc_topic_counts_[:, reading.chosen]
    return int(np.where(lengths, np.abs(own - 9) + np.abs(lengths - 20), np.inf).argmin())


def document_scene(reading: TopicReading, corpus: Corpus, document: int, page: int) -> Scene:
    model, topic = reading.model, reading.chosen
    text, spans = opening_of(corpus, model, document, DOCUMENT_TOKENS)
    first, mixes = model.text_.offsets[document], model.doc_topic_
    empty = markup.note(
        markup.coloured("Empty:", theme.HOT)
        + " it has only stop words and rare words, so its mix is "
        "the prior. It is kept out of averages."
    )
    scene = _text_stage(
        markup.title(f"Document {document + 1:,}: {for_html(corpus.describe(document))}")
        + empty * (not reading.topics.lengths[document]),
        reading,
        mixes[document],
        reading.coloured_text(text, spans, model.token_topics_[first : first + len(spans)]),
    )
    shown, pager = markup.paged(
        strongest_documents(model.doc_topic_counts_, topic).tolist(), page, DOCUMENTS_A_PAGE
    )
    rows = (
        [
            markup.choice(
                for_html(shortened(" ".join(corpus.texts[d][:200].split()), 62)),
                d == document,
                document=d + 1,
            ),
            percent(mixes[d, topic], 0),
        ]
        for d in shown
    )
    scene.panel = [
        markup.title(f"Behind {reading.marked(for_html(reading.title(topic)), topic)}")
        + pager
        + markup.tight(markup.table(rows))
        + markup.note("Of two documents with the same share, the longer comes first.")
    ]
    return scene


def new_text_scene(reading: TopicReading, corpus: Corpus, text: str) -> Scene:
    typed, model = corpus.of_text(text), reading.model
    (mix,), (topics,) = model.infer(typed)
    words = np.flatnonzero(typed.form_words[typed.tokens.form_ids] >= 0)
    spans = [typed.tokens.span(token) for token in words[topics >= 0]]
    known = int((topics >= 0).sum())
    prior = markup.note(
        markup.coloured("This is only the prior.", theme.HOT)
        + " Every word is a stop word, or too rare in the corpus to have been modelled."
    )
    coloured = reading.coloured_text(typed.texts[0], spans, topics[topics >= 0])
    scene = _text_stage(markup.title("Your text") + prior * (not known), reading, mix, coloured)
    top, alpha = int(mix.argmax()), model.alpha_
    count = mix[top] * (known + alpha.sum()) - alpha[top]
    n = markup.symbol(
        "n<sub>k</sub>",
        f"Its words in this topic, as a mean over {INFERENCE_SWEEPS // 2} sweeps.",
    )
    a = markup.symbol("α<sub>k</sub>", "The prior.")
    scene.panel = [
        markup.title(f"{known} of its {len(words)} words are in the model")
        + markup.text(
            "They are sampled like any document's, with the topics held fixed. "
            "The colours are the last sweep's."
        )
        + markup.formula(
            f"share = {markup.fraction(f'{n} + {a}', 'n + Σα')}",
            f"{reading.marked(str(top + 1), top)}: "
            + markup.fraction(
                f"{markup.fixed(count, 1)} + {number(alpha[top], 2)}",
                f"{known} + {number(alpha.sum(), 2)}",
            )
            + f" = {percent(mix[top], 0)}",
        )
    ]
    return scene


def word_scene(reading: TopicReading, corpus: Corpus, typed: str) -> Scene:
    word, model = corpus.word_for(typed.strip()), reading.model
    if word not in model.word_numbers_:
        reason = "it does not occur in the corpus as one word"
        if word.lower() in (*corpus.stop_words, *map(str.lower, model.stop_words)):
            reason = "it is a stop word"
        elif word in corpus.vocabulary:
            reason = f"it is rarer than the minimum count of {corpus.min_count}"
        raise InputError(f"“{typed}” has no topic: {reason}.")
    counts = reading.last.counts[:, [model.word_numbers_[word]]].toarray().ravel()
    order = np.argsort(-counts, kind="stable")[:WORD_BARS]
    y = np.arange(len(order))
    names = [for_plot(shortened(reading.title(topic), 34)) for topic in order]
    layout = figures.figure(
        margin={"l": 270, "r": 12, "t": 8, "b": 44},
        xaxis=figures.axis(
            f"Occurrences of “{for_plot(word)}” in each topic", (0, 1.12 * counts.max())
        ),
        yaxis=figures.axis(
            "",
            (max(len(y), 6) - 0.4, -0.6),
            **figures.ticks(names),
            tickfont={"size": 15},
            showgrid=False,
        ),
    )
    scene = Scene(layout, "A word's spread over the topics")
    colours = [reading.colours[topic] for topic in order]
    scene.add(figures.bars(colours, x=counts[order], y=y, orientation="h"))
    shares = [f"\u00a0{share:.0%}" for share in counts[order] / counts.sum()]
    scene.add(
        figures.words(theme.INK, 15, x=counts[order], y=y, text=shares, textposition="middle right")
    )
    spread = "".join(
        markup.text(
            f"{reading.button(topic)}<br>{for_html(', '.join(reading.top_words(topic, 8)))}"
        )
        for topic in order[: min(3, np.count_nonzero(counts))].tolist()
    )
    scene.panel = [
        markup.title(f"“{for_html(word)}” is in {np.count_nonzero(counts)} of {len(counts)} topics")
        + markup.text(
            f"Each of its {counts.sum():,} occurrences has a topic of its own, which the "
            "rest of its document helps to choose."
        )
        + spread
    ]
    return scene


def most_divided_word(reading: TopicReading) -> str:
    """A word of the chosen topic that another topic also claims."""
    words, counts = reading.ranked(reading.last, reading.chosen, 1, 30)
    others = np.delete(reading.last.counts[:, words].toarray(), reading.chosen, axis=0).max(
        axis=0, initial=0
    )
    return reading.topics.vocabulary[words[np.minimum(counts, others).argmax()]]


def _text_stage(heading_html: str, reading: TopicReading, mix: Array, text_html: str) -> Scene:
    order = np.argsort(-mix, kind="stable").tolist()
    parts = "".join(
        f'<span style="flex:{mix[k]:.4f} 0 0;background:{reading.colours[k]}'
        f'">{k + 1 if mix[k] > 0.03 else ""}</span>'
        for k in order
    )
    listed = " ".join(
        f"{reading.button(k)}{percent(mix[k], 0)}" for k in order[:TOPICS_LISTED] if mix[k] > 0.03
    )
    html = f'{heading_html}<div class="mix">{parts}</div>{markup.text(listed)}{markup.prose(text_html)}'
    scene = Scene.of_html(markup.scrolling(html), "A text with its words coloured by topic")
    scene.below = [reading.legend]
    return scene
