"""A run as one visitor reads it: the chosen topic, and each topic's words, name and colour."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.corpus.languages import best_names
from engine.embeddings.neighbours import largest
from engine.kernel import Array
from engine.topics import relevance
from pages.topics.names import Name, Words, matched
from pages.topics.runs import Moment, Topics
from ui import markup, theme
from ui.escape import for_html

NAMING_WEIGHT = 0.6
ANCHOR_WORDS = 50
N_COLOURED = 5


class TopicReading:
    """Topics count from 0 here, and from 1 wherever they are shown."""

    def __init__(self, topics: Topics, topic: int = 0, names: Sequence[Name] = ()) -> None:
        self.topics, self.model, self.last = topics, topics.model, topics.moments[-1]
        self.sizes = self.last.counts.sum(axis=1)
        self.n_topics = len(self.sizes)
        self.word_shares = topics.word_counts / topics.word_counts.sum()
        self.chosen = topic - 1 if 0 < topic <= self.n_topics else self._most_distinctive()
        self._relevant = [
            self.ranked(self.last, k, NAMING_WEIGHT, 12)[0] for k in range(self.n_topics)
        ]
        self.matches = matched(names, self.anchors) if names else {}
        placed = {match.name.text for match in self.matches.values()}
        self.homeless = sorted({name.text for name in names if name.text} - placed)
        self.colours = self._colours()

    def ranked(self, moment: Moment, topic: int, weight: float, count: int) -> tuple[Array, Array]:
        """A topic's most relevant words, and how often each is in it."""
        cells = slice(*moment.counts.indptr[topic : topic + 2])
        words, counts = moment.counts.indices[cells], moment.counts.data[cells]
        if not len(words):
            return np.zeros(1, int), np.zeros(1, int)
        shares = (counts + moment.beta) / (counts.sum() + moment.beta * len(self.word_shares))
        best = largest(relevance(shares, self.word_shares[words], weight), count)
        return words[best], counts[best]

    @cached_property
    def anchors(self) -> list[Words]:
        """What a name is tied to, for each topic."""
        found: list[Words] = []
        for topic in range(self.n_topics):
            words, counts = self.ranked(self.last, topic, 1, ANCHOR_WORDS)
            shares = (counts + 1e-9) / (counts + 1e-9).sum()
            found.append(
                {self.topics.vocabulary[w]: float(s) for w, s in zip(words, shares, strict=True)}
            )
        return found

    def top_words(self, topic: int, count: int) -> list[str]:
        return best_names([self.topics.vocabulary[word] for word in self._relevant[topic]], count)

    def lines(self, topic: int, count: int) -> list[str]:
        """The topic's name, or else this many of its words."""
        match = self.matches.get(topic)
        return (
            [match.name.text + "?" * match.doubtful][:count]
            if match
            else self.top_words(topic, count)
        )

    def title(self, topic: int) -> str:
        return f"{topic + 1}: {', '.join(self.lines(topic, 3))}"

    def titles(self) -> dict[int, str]:
        return {topic + 1: self.title(topic) for topic in range(self.n_topics)}

    def marked(self, html: str, topic: int) -> str:
        return markup.mark(html, self.colours[topic], f"Topic {topic + 1}")

    def coloured_text(self, text: str, spans: Sequence[tuple[int, int]], topics: Array) -> str:
        """Words of other topics than the chosen one carry its number too."""
        pieces, done = [], 0
        for (start, end), topic in zip(spans, topics.tolist(), strict=True):
            number = "" if topic == self.chosen else f"<sub>{topic + 1}</sub>"
            pieces += [
                for_html(text[done:start]),
                self.marked(for_html(text[start:end]) + number, topic),
            ]
            done = end
        return "".join(pieces) + for_html(text[done:])

    def button(self, topic: int) -> str:
        return markup.choice(
            self.marked(for_html(self.title(topic)), topic), topic == self.chosen, topic=topic + 1
        )

    @cached_property
    def legend(self) -> str:
        homeless = f"No topic of this run matches these names of yours: {for_html(', '.join(self.homeless))}."
        buttons = " ".join(map(self.button, range(self.n_topics)))
        return markup.text(buttons) + markup.note(homeless) * bool(self.homeless)

    def doubt(self) -> str:
        match = self.matches.get(self.chosen)
        if not match or not match.doubtful:
            return ""
        return markup.note(
            f"{markup.coloured('A doubtful match.', theme.HOT)} “{for_html(match.name.text)}” was given to "
            f"a topic whose words overlap this one's by {match.overlap:.0%}."
        )

    def _most_distinctive(self) -> int:
        """The topic whose words say most about where they are: a good one to open on."""
        cells = self.last.counts.tocoo()
        lift = np.log(cells.data / self.sizes[cells.row] / self.word_shares[cells.col])
        return int(np.bincount(cells.row, cells.data / self.sizes[cells.row] * lift).argmax())

    def _colours(self) -> list[str]:
        """With more topics than colours, all are grey but the chosen one and those beside it."""
        if self.n_topics <= len(theme.CATEGORIES):
            return theme.CATEGORIES[: self.n_topics]
        seen = np.zeros(self.n_topics)
        for example in self.topics.examples[self.chosen]:
            seen += np.bincount(example.topics[-1], minlength=self.n_topics)
        seen[self.chosen] = np.inf
        colours = [theme.MUTED] * self.n_topics
        for topic in largest(seen, self.n_topics).tolist():
            if theme.category(topic) not in colours and len(set(colours)) <= N_COLOURED:
                colours[topic] = theme.category(topic)
        return colours
