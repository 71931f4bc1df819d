"""Sequence taggers: three ways to score the same lattice, and two networks."""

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
