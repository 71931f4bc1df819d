"""Paragraph vectors: word2vec with one more input, the document."""

import zlib
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Self

import numpy as np

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import TokenLists, encode, renumbered
from engine.embeddings.training import WindowModel, in_pieces
from engine.kernel import Array, aligned_zeros, new_stream
from engine.progress import Callback
from engine.ragged import unflattened


@dataclass(eq=False)
class ParagraphVectors(WindowModel):
    """A vector for each document (Le and Mikolov 2014). The other settings are `Word2Vec`'s.

    With the `architecture` "dbow" the document's vector alone predicts each of its words, and the
    words' `vectors_` stay random. With "dm" the mean of it and the context words does.

    After `fit`, `document_vectors_` has a row for each document; a zero row if it had no word.
    """

    architecture: str = "dbow"
    _: KW_ONLY
    epochs: int = 10

    architectures: ClassVar[tuple[str, ...]] = ("dbow", "dm")

    def fit(self, documents: Corpus | TokenLists, *, callback: Callback | None = None) -> Self:
        """Learn from a `Corpus`, or a list of tokens for each document."""
        self._check_settings()
        text = encode(documents, self.min_count)
        generator = self._start(text, n_documents=len(text.offsets) - 1)
        self.document_vectors_ = self._inputs[len(text.vocabulary) :, : self.vector_size]
        self.document_vectors_[np.diff(text.offsets) == 0] = 0
        self._train(text, generator, callback)
        return self

    def transform(self, documents: Corpus | TokenLists) -> Array:
        """Train a vector for each new document, with all else frozen.

        Its random numbers come from its own words, so the same text always gets the same vector.
        """
        rows, offsets = renumbered(documents, self.vocabulary_)
        inputs = aligned_zeros(len(self.vocabulary_) + 1, self._inputs.shape[1])
        inputs[:-1] = self._inputs[: len(self.vocabulary_)]
        vectors = np.zeros((len(offsets) - 1, self.vector_size), np.float32)
        for document, own in enumerate(unflattened(rows, offsets)):
            known = own[own >= 0].astype(np.uint32)
            if len(known):
                generator = np.random.default_rng(zlib.crc32(known.tobytes()))
                inputs[-1, : self.vector_size] = self._random_rows(generator, 1)
                # All passes at once: the text is repeated, and each piece is of document 0.
                pieces, owners = in_pieces(np.arange(self.epochs + 1) * len(known))
                repeated, shares = np.tile(known, self.epochs), np.array([0.0, 1.0])
                self._slide(
                    repeated,
                    pieces,
                    0 * owners,
                    inputs,
                    shares,
                    new_stream(generator),
                    learns_words=False,
                )
                vectors[document] = inputs[-1, : self.vector_size]
        return vectors
