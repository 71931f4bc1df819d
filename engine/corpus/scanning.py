"""The kernels of the tokeniser. They see text as an array of code points, in any script."""

from functools import cache

import numpy as np
import regex

from engine.kernel import Array, borrowing

# What a character is. A word is a run of letters and digits; any other sign stands alone.
SIGN, SPACE, NEWLINE, LETTER, DIGIT, MARK, HAN, APOSTROPHE, DECIMAL = range(9)
_CLASS_PATTERNS = {
    SPACE: r"[\s\p{Cc}\p{Cf}]",
    NEWLINE: r"\n",
    LETTER: r"[\p{L}\p{Nl}]",
    DIGIT: r"\p{Nd}",
    MARK: r"[\p{M}\u00ad\u200c\u200d]",  # with the soft hyphen and the joiners
    HAN: r"\p{Han}",
    APOSTROPHE: "['’]",
    DECIMAL: "[.,]",
}

# What lies before a token.
TOUCHING, SPACED, NEW_PARAGRAPH = range(3)

# What a token means for the end of a sentence.
PLAIN, ABBREVIATION, PERIOD, STOP, WIDE_STOP, CLOSER = range(6)


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


@cache
def character_classes() -> Array:
    everything = np.arange(0x110000, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.full(len(everything), SIGN, np.uint8)
    for kind, pattern in _CLASS_PATTERNS.items():
        for run in regex.finditer(pattern + "+", everything):
            classes[run.start() : run.end()] = kind
    return classes


def find_tokens(classes: Array, han_cuts: Array) -> tuple[Array, Array, Array]:
    """The start, end and preceding gap of each token. `classes` must end with a space.

    A run of Chinese characters is divided before each position that `han_cuts` marks.
    """
    n = len(classes)
    starts, ends, gaps = np.empty(n, np.int32), np.empty(n, np.int32), np.empty(n, np.uint8)
    count = _find_tokens(classes, han_cuts, starts, ends, gaps)
    return starts[:count], ends[:count], gaps[:count]


@borrowing
def _find_tokens(classes: Array, han_cuts: Array, starts: Array, ends: Array, gaps: Array) -> int:
    i = count = newlines = previous_end = 0
    while i < len(classes):
        first = classes[i]
        start, i = i, i + 1
        if first in (SPACE, NEWLINE, MARK):
            newlines += first == NEWLINE
            continue
        while True:
            kind = classes[i]
            if kind == MARK:
                goes_on = True
            elif first == HAN:
                goes_on = kind == HAN and not han_cuts[i]
            elif first != LETTER and first != DIGIT:
                goes_on = False
            elif kind == APOSTROPHE:  # don't
                goes_on = classes[i + 1] == LETTER
            elif kind == DECIMAL:  # 3.14 and 1,000
                goes_on = classes[i - 1] == DIGIT and classes[i + 1] == DIGIT
            else:
                goes_on = kind in (LETTER, DIGIT)
            if not goes_on:
                break
            i += 1
        starts[count], ends[count] = start, i
        gaps[count] = NEW_PARAGRAPH if newlines > 1 else SPACED if start > previous_end else 0
        count, newlines, previous_end = count + 1, 0, i
    return count


def number_forms(codes: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """A number for each token, equal for equal spellings, and the first token of each number."""
    slots = np.zeros(2 ** (2 * len(starts)).bit_length(), np.int32)
    numbers, firsts = np.empty((2, len(starts)), np.int32)
    count = _number_forms(codes, starts, ends, slots, numbers, firsts)
    return numbers, firsts[:count]


@borrowing
def _number_forms(
    codes: Array, starts: Array, ends: Array, slots: Array, numbers: Array, firsts: Array
) -> int:
    """Open addressing in `slots`, whose size is a power of two. A slot holds a number plus one."""
    size, count = len(slots), 0
    for token in range(len(starts)):
        start, length = starts[token], ends[token] - starts[token]
        digest = np.uint64(length)
        for i in range(length):
            digest = (digest ^ codes[start + i]) * np.uint64(0x9E3779B97F4A7C15)
        slot = np.int64(digest >> np.uint64(33)) & (size - 1)
        while slots[slot]:
            other = firsts[slots[slot] - 1]
            same, i = ends[other] - starts[other] == length, 0
            while same and i < length:
                same, i = codes[starts[other] + i] == codes[start + i], i + 1
            if same:
                break
            slot = (slot + 1) & (size - 1)
        if not slots[slot]:
            firsts[count] = token
            count += 1
            slots[slot] = count
        numbers[token] = slots[slot] - 1
    return count


def find_sentence_ends(roles: Array, gaps: Array) -> Array:
    """Whether each token ends a sentence: a stop with the quotes that close it, or a paragraph."""
    ends = np.zeros(len(roles), np.bool_)
    _mark_sentence_ends(roles, gaps, ends)
    return ends


@borrowing
def _mark_sentence_ends(roles: Array, gaps: Array, ends: Array) -> None:
    stop = PLAIN
    for i in range(len(roles)):
        abbreviated = i > 0 and roles[i - 1] == ABBREVIATION and gaps[i] == TOUCHING
        if roles[i] in (STOP, WIDE_STOP) or (roles[i] == PERIOD and not abbreviated):
            stop = roles[i]
        elif roles[i] != CLOSER:
            stop = PLAIN
        if i + 1 == len(roles) or gaps[i + 1] == NEW_PARAGRAPH:
            ends[i] = True
        elif gaps[i + 1] == SPACED:
            ends[i] = stop != PLAIN
        else:
            ends[i] = stop == WIDE_STOP and roles[i + 1] < PERIOD
        if ends[i]:
            stop = PLAIN
