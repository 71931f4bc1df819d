"""Word and document vectors: making, mapping, scoring and exchanging them.

- `Word2Vec` trains word vectors, and `CountVectors` gets them from counts. Both, like any
  `Vectors`, answer `most_similar`, `analogy` and `word in model`.
- `ParagraphVectors` trains a vector for each document, which `neighbour_accuracy` judges.
- `project` maps vectors to two or three dimensions.
- `score` takes a test from `read_word_test`. `export_vectors` and `read_vectors` write and read
  other tools' files.

>>> sentences = [["cat", "purrs"], ["kitten", "purrs"], ["dog", "barks"]] * 5
>>> CountVectors().fit(sentences).most_similar("cat")[0][0]
'kitten'
"""

from engine.embeddings.counts import CountVectors
from engine.embeddings.evaluation import neighbour_accuracy, score
from engine.embeddings.files import export_vectors, read_vectors
from engine.embeddings.neighbours import Vectors
from engine.embeddings.paragraphs import ParagraphVectors
from engine.embeddings.projection import project
from engine.embeddings.word2vec import Word2Vec
from engine.embeddings.word_tests import read_word_test

__all__ = [
    "CountVectors",
    "ParagraphVectors",
    "Vectors",
    "Word2Vec",
    "export_vectors",
    "neighbour_accuracy",
    "project",
    "read_vectors",
    "read_word_test",
    "score",
]
