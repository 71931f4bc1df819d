"""Sequence taggers: three ways to score the same lattice, and two networks.

- `HMM`, `MEMM` and `CRF` find the best path through a `Lattice`. `TableHMM` does so with
  probabilities that you type in.
- `WindowClassifier` and `RecurrentTagger` are networks that tag each word.
- `evaluate` judges predicted tags, and `to_conllu` writes a tagged corpus.

Sentences and their tags are lists of lists of strings, as from `engine.corpus.read_tagged`.
`engine.corpus.split_sentences` prepares a new text.

>>> sentences, tags = [["dogs", "race"], ["the", "race"]], [["NOUN", "VERB"], ["DET", "NOUN"]]
>>> model = CRF().fit(sentences, tags)
>>> evaluate(sentences, tags, model.predict(sentences)).accuracy
1.0
"""

from engine.tagging.conllu import to_conllu
from engine.tagging.evaluation import Evaluation, evaluate
from engine.tagging.hmm import HMM
from engine.tagging.lattice import Lattice
from engine.tagging.loglinear import CRF, MEMM
from engine.tagging.recurrent import RecurrentTagger
from engine.tagging.tables import TableHMM
from engine.tagging.window import WindowClassifier

__all__ = [
    "CRF",
    "HMM",
    "MEMM",
    "Evaluation",
    "Lattice",
    "RecurrentTagger",
    "TableHMM",
    "WindowClassifier",
    "evaluate",
    "to_conllu",
]
