"""Topic models, and the measures by which people read them.

- `LDA` finds the topics of a `Corpus` or of lists of tokens.
- `relevance`, `topic_map` and `shares_by_group` help to read them.
- `coherence`, `diversity`, `completion_perplexity` and `match_topics` judge them.
- `generate_corpus` writes documents from known topics.

>>> documents = [["cat", "cat", "purr"], ["dog", "dog", "bark"]] * 20
>>> sorted(LDA(2, random_state=0).fit(documents).top_words(2))
[['cat', 'purr'], ['dog', 'bark']]
"""

from engine.topics.groups import shares_by_group
from engine.topics.lda import LDA
from engine.topics.quality import coherence, completion_perplexity, diversity, match_topics
from engine.topics.reading import relevance, topic_map
from engine.topics.story import generate_corpus

__all__ = [
    "LDA",
    "coherence",
    "completion_perplexity",
    "diversity",
    "generate_corpus",
    "match_topics",
    "relevance",
    "shares_by_group",
    "topic_map",
]
