"""word2vec. Its step is in `step`, its loop over the text in `sliding`."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Self

import numpy as np

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import TokenLists, encode
from engine.display import brief
from engine.embeddings.sliding import Log, new_log
from engine.embeddings.training import WindowModel
from engine.errors import InputError, check_count
from engine.kernel import Array
from engine.progress import Callback

MAX_TRACED_NUMBERS = 50_000_000


@dataclass(frozen=True)
class Update:
    """One window as the kernel trained on it. `scores` and `errors` are inputs × targets."""

    position: int  # of the centre word, among the words kept of its sentence
    context: Array
    targets: Array  # the centre word, then the others
    scores: Array
    errors: Array  # label - probability
    rate: float
    before: tuple[Array, Array]  # the input and output vectors of all words
    after: tuple[Array, Array]

    def __repr__(self) -> str:
        return brief(self)


@dataclass(eq=False)
class Word2Vec(WindowModel):
    """Skip-gram and CBOW (Mikolov et al. 2013). A window shares its negative samples.

    - `architecture`: "skipgram", in which each context word predicts the centre word, or "cbow",
      in which their mean does.
    - `vector_size`: the number of dimensions.
    - `min_count`: rarer words get no vector. A `Corpus`'s own count and stop words do not apply.
    - `window`: words on each side. With `shrink_windows`, each window draws its reach up to this.
    - `objective`: "negative sampling", with `negative` noise words drawn by frequency to the power
      0.75, or "softmax" over a vocabulary of up to 2,000 words.
    - `sample`: words with a larger share of the text than this are skipped at random; 0 keeps all.
    - `learning_rate`: it falls linearly to almost 0 over the `epochs`.
    - `n_jobs`: threads. More than one share the vectors without locks, so a seed no longer
      repeats a run exactly.
    - `traced_windows`: how many of the first windows `trace_` keeps, each with all vectors.

    After `fit`: `vocabulary_` (commonest first) with their `counts_`; `vectors_`, a row for each;
    `output_vectors_`, by which they are predicted; `trace_`; and `losses_`, the mean loss of a
    prediction in each chunk of training.

    >>> model = Word2Vec(vector_size=16, min_count=1).fit([["cats", "purr"], ["dogs", "bark"]])
    >>> model.vectors_[model.index_of("cats")].shape, "mice" in model
    ((16,), False)
    """

    architecture: str = "skipgram"
    _: KW_ONLY
    traced_windows: int = 0

    architectures: ClassVar[tuple[str, ...]] = ("skipgram", "cbow")

    def fit(self, sentences: Corpus | TokenLists, *, callback: Callback | None = None) -> Self:
        """Learn from a `Corpus` or lists of tokens. No window crosses the end of a sentence."""
        self._check_settings()
        check_count("traced_windows", self.traced_windows, minimum=0)
        text = encode(sentences, self.min_count, by_sentence=True)
        generator = self._start(text)
        if self.traced_windows and self.n_jobs > 1:
            raise InputError("traced_windows needs n_jobs=1.")
        if self.traced_windows * self._inputs.size > MAX_TRACED_NUMBERS:
            raise InputError("traced_windows is too large for this vocabulary.")
        log = new_log(self.traced_windows, self._scratch(), self._inputs, self._outputs)
        start = (self.vectors_.copy(), self.output_vectors_.copy()) if self.traced_windows else None
        self._train(text, generator, callback, log)
        self.trace_ = self._updates(log, start) if start else []
        return self

    def _updates(self, log: Log, before: tuple[Array, Array]) -> list[Update]:
        updates, n_targets, padded = [], self._n_others + 1, log.targets.shape[1]
        for at in range(log.filled[0]):
            context = log.rows[at][log.rows[at] >= 0]
            n_inputs = 1 if self.architecture == "cbow" else len(context)
            scores, steps = (
                flat[at, : n_inputs * padded].reshape(n_inputs, padded)[:, :n_targets]
                for flat in (log.scores, log.errors)
            )
            inputs, outputs = (
                np.reshape(flat[at], self._inputs.shape)[:, : self.vector_size]
                for flat in (log.inputs, log.outputs)
            )
            rate = float(log.rates[at])
            update = Update(
                position=int(log.centres[at]),
                context=context,
                targets=log.targets[at, :n_targets],
                scores=scores,
                errors=steps / rate,
                rate=rate,
                before=before,
                after=(inputs, outputs),
            )
            updates.append(update)
            before = update.after
        return updates
