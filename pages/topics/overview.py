"""The topic map, one topic's words, and the documents behind it."""

from pages.topics import runs
from pages.topics.downloads import offer_downloads
from pages.topics.overview_scene import overview_scene
from pages.topics.visit import Visit
from ui.view import View

view = View(
    runs.TopicSettings,
    "LDA gives every word a topic, at first at random. Sweep after sweep it redraws each one, "
    "favouring topics that its document and that same word already use.",
)
visit = Visit(view)
reading = visit.reading
visit.controls({"topic": 3, "name": 2.2, "relevance": 2, "k": 2})
view.show(overview_scene(reading, view.settings) if reading else None)

view.footer(
    {
        "Before the first sweep": {"step": 0},
        "Only a topic's own words": {"relevance": 0},
        "Force it into three topics": {"k": 3},
    },
    r"""
LDA assumes that each document is a mix of a few topics, and that each topic is a distribution over
words. Collapsed Gibbs sampling finds both by giving every word token a topic, and then redrawing
one token at a time with all the others fixed:

$$p(k) \propto (n_{dk} + \alpha) \times \frac{n_{wk} + \beta}{n_k + V\beta}$$

Here $n_{dk}$ counts topic $k$ in this document, $n_{wk}$ this word in topic $k$, $n_k$ all words in
topic $k$, and $V$ is the size of the vocabulary. The first factor pulls a document towards few
topics, and the second pulls a word towards few topics. Both are satisfied when words that occur
together share a topic, so the log-likelihood rises and then levels off.

On the map, topics with similar words lie close together; circles are nudged apart where they would
cover each other. Stop words and rare words get no topic. The Corpus page lists them.

A name that you give is kept for this browser. After retraining it goes to the topic with the most
similar words, and gets a question mark if that match is doubtful.
""",
)
with view.remark():
    if reading:
        visit.offer_to_confirm()
        offer_downloads(visit.source, reading)
        view.link_to_contexts(reading.top_words(reading.chosen, 1)[0])
    view.link_to_judge("topics")
