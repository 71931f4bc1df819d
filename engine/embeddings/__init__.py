"""Word and document vectors: making, mapping, scoring and exchanging them."""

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
