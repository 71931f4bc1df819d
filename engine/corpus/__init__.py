r"""From files to texts, and from texts to the tokens that every model trains on.

- `read_documents` reads spreadsheets, CSV, JSON, text, PDF, Word files and archives of them.
  `state_of_the_union` is a ready-made set of texts.
- `Corpus.from_texts` finds the words, in English, Vietnamese or Chinese. Models take the result.
- `tokenize` and `split_sentences` do so for one text, and `concordance` searches a corpus.
- `read_tagged`, `read_pairs`, `read_points` and `read_labels` read what taggers, translators,
  clusterers and the Rand index need.

A reader takes a path, a `NamedBytes` or a list of those. Its `notes` say what it skipped or chose.

>>> documents = read_documents(NamedBytes("pets.csv", b"kind,text\ncat,It purrs.\ndog,It barks."))
>>> corpus = Corpus.from_texts(documents.texts, documents.metadata)
>>> list(corpus), list(corpus.metadata["kind"])
([['it', 'purrs'], ['it', 'barks']], ['cat', 'dog'])
"""

from engine.corpus.addresses import state_of_the_union
from engine.corpus.concordance import concordance
from engine.corpus.corpus import Corpus, split_sentences, tokenize
from engine.corpus.languages import LANGUAGES
from engine.corpus.preparation import Preparation
from engine.corpus.reading import (
    NamedBytes,
    read_documents,
    read_labels,
    read_pairs,
    read_points,
    read_tagged,
)

__all__ = [
    "LANGUAGES",
    "Corpus",
    "NamedBytes",
    "Preparation",
    "concordance",
    "read_documents",
    "read_labels",
    "read_pairs",
    "read_points",
    "read_tagged",
    "split_sentences",
    "state_of_the_union",
    "tokenize",
]
