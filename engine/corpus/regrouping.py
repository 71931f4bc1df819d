"""Changes to tokenised texts that need no second pass of the segmenter."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.corpus.languages import normal_word
from engine.corpus.tokens import Tokens
from engine.kernel import Array
from engine.ragged import offsets_of


def select_texts(tokens: Tokens, keep: Array) -> Tokens:
    lengths = np.diff(tokens.offsets)
    kept = keep.repeat(lengths)
    offsets = offsets_of(lengths[keep])
    return Tokens(
        tokens.forms,
        tokens.form_ids[kept],
        tokens.starts[kept],
        tokens.sentence_ends[kept],
        offsets,
    )


def find_phrases(tokens: Tokens, phrases: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """The text, first token and last token of each run of several tokens that spells a phrase.

    Case and spaces are ignored, so it does not matter where a segmenter has cut the phrase.
    """
    targets = {_letters(phrase) for phrase in phrases}
    prefixes = {target[:length] for target in targets for length in range(1, len(target) + 1)}
    letters = [_letters(form) for form in tokens.forms]
    opens = np.array([piece in prefixes for piece in letters], np.bool_)
    candidates, taken_to = np.flatnonzero(opens[tokens.form_ids]), -1
    for first, text in zip(candidates.tolist(), tokens.document_of(candidates), strict=True):
        spelled, last = "", first
        for token in range(first, tokens.offsets[text + 1]):
            spelled += letters[tokens.form_ids[token]]
            if spelled not in prefixes:
                break
            last = token if spelled in targets else last
        if last > first > taken_to:
            taken_to = last
            yield text, first, last


def join_phrases(texts: Sequence[str], tokens: Tokens, phrases: Sequence[str]) -> Tokens:
    numbers = {form: number for number, form in enumerate(tokens.forms)}
    form_ids, sentence_ends = tokens.form_ids.copy(), tokens.sentence_ends.copy()
    kept = np.ones(len(form_ids), np.bool_)
    for text, first, last in find_phrases(tokens, phrases):
        form = texts[text][tokens.starts[first] : tokens.span(last)[1]]
        form_ids[first] = numbers.setdefault(form, len(numbers))
        sentence_ends[first] = sentence_ends[last]
        kept[first + 1 : last + 1] = False
    offsets = np.searchsorted(np.flatnonzero(kept), tokens.offsets)
    return Tokens(list(numbers), form_ids[kept], tokens.starts[kept], sentence_ends[kept], offsets)


def _letters(text: str) -> str:
    return normal_word(text).replace(" ", "")


def split_passages(
    texts: Sequence[str], tokens: Tokens, size: int
) -> tuple[list[str], Tokens, Array]:
    """Cut texts into passages of about `size` words, and say which text each came from."""
    words_before = np.append(0, tokens.is_word[tokens.form_ids].cumsum())
    sentence_starts = np.flatnonzero(tokens.sentence_ends) + 1
    passages, sources, offsets, starts = [], [], [0], tokens.starts.copy()
    for index, text in enumerate(texts):
        first, last = tokens.offsets[index : index + 2]
        cuts = _passage_cuts(words_before, sentence_starts, first, last, size)
        edges = [0, *tokens.starts[cuts].tolist(), len(text)]
        for stop, begin, end in zip([*cuts, last], edges, edges[1:], strict=False):
            passages.append(text[begin:end].rstrip())
            starts[offsets[-1] : stop] -= begin
            offsets.append(stop)
            sources.append(index)
    regrouped = Tokens(
        tokens.forms, tokens.form_ids, starts, tokens.sentence_ends, np.array(offsets)
    )
    return passages, regrouped, np.array(sources, np.int64)


def _passage_cuts(
    words_before: Array, sentence_starts: Array, first: int, last: int, size: int
) -> list[int]:
    """The sentence start nearest to each `size`-th word; the word itself where none is near."""
    cuts: list[int] = []
    while words_before[last] - words_before[first] >= 1.5 * size:
        goal = words_before[first] + size
        exact = int(np.searchsorted(words_before, goal, side="right")) - 1
        after = int(np.searchsorted(sentence_starts, exact))
        near = [
            int(start)
            for start in sentence_starts[max(after - 1, 0) : after + 1]
            if first < start < last and -size / 2 <= words_before[start] - goal <= size
        ]
        first = min(near, key=lambda start: abs(words_before[start] - goal), default=exact)
        cuts.append(first)
    return cuts
