"""Lexiscope's algorithms, as Numba kernels behind scikit-learn-like classes.

Import the package that you need. Each one's docstring leads to its main names.

- `engine.corpus`: read files, and turn texts into a `Corpus` of tokens.
- `engine.clustering`: k-means, simulated annealing and the Rand index.
- `engine.embeddings`: word vectors, document vectors and their maps.
- `engine.tagging`: the HMM, MEMM and CRF, a window classifier and a recurrent tagger.
- `engine.topics`: LDA, and measures of its topics.
- `engine.language`: n-gram and recurrent language models, and a translator.
- `engine.neural`: the autodiff on which the networks are built.
- `engine.sweeps`: one model under many settings.

Settings are keywords, `fit` returns the model, and learned values end in `_`. A whole number as
`random_state` makes a run repeatable. Bad input raises `InputError`. Every `fit` takes a
`callback`, which is given a `Progress` now and then, and stops the fit by returning True.
A model's first use takes a few seconds more, while its kernels compile.
"""

from engine.errors import InputError
from engine.progress import Callback, Progress

__version__ = "0.1.0"
__all__ = ["Callback", "InputError", "Progress"]
