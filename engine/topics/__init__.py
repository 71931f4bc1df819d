"""Topic models, and the measures by which people read them."""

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
