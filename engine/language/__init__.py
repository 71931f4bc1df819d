"""Language models and translation.

- `NGramModel` counts and `RecurrentModel` trains a network. Both take a `Corpus` or lists of
  tokens, or strings with `unit="character"`, and have `perplexity` and `generate`.
- `Translator` learns from pairs of token lists, and `translation_scores` judges it.

>>> model = NGramModel(2).fit([["cats", "purr"], ["dogs", "bark"]])
>>> model.generate(["dogs"], temperature=0)
['bark']
"""

from engine.language.ngrams import NGramModel
from engine.language.recurrent import RecurrentModel
from engine.language.scoring import translation_scores
from engine.language.translator import Translator

__all__ = ["NGramModel", "RecurrentModel", "Translator", "translation_scores"]
