"""Language models and translation."""

from engine.language.ngrams import NGramModel
from engine.language.recurrent import RecurrentModel
from engine.language.scoring import translation_scores
from engine.language.translator import Translator

__all__ = ["NGramModel", "RecurrentModel", "Translator", "translation_scores"]
