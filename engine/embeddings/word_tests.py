"""Read tests of word vectors: pairs that people have rated, or analogies."""

import re
from typing import NamedTuple

from engine.corpus.reading.cells import ID_NAMES, is_named, number_count
from engine.corpus.reading.decimals import to_numbers
from engine.corpus.reading.files import Source, gather_files
from engine.corpus.reading.notes import Notes
from engine.corpus.reading.table import Table, TableOptions, parse_table
from engine.corpus.reading.text import decode
from engine.display import brief
from engine.errors import InputError


class WordTest(NamedTuple):
    """Pairs with their `ratings`, or analogies of four words with none."""

    questions: list[list[str]]
    ratings: list[float]

    def __repr__(self) -> str:
        return brief(self, "questions", "ratings")


def read_word_test(source: Source) -> WordTest:
    """Read a table of two words and a rating, or lines of four words. # and : lines are skipped."""
    notes, test = Notes(), WordTest([], [])
    for file in gather_files(source, notes):
        lines = [
            "" if line.startswith(("#", ":")) else line
            for line in decode(file, None, notes).split("\n")
        ]
        rows = {
            n: re.split(r"\t" if "\t" in line else "[ ,;]+", line.strip())
            for n, line in enumerate(lines, 1)
            if line.strip()
        }
        odd = [n for n, words in rows.items() if len(words) != 4 or not all(map(_is_word, words))]
        if 2 * len(odd) >= len(rows):
            _add_rated_pairs(test, parse_table(file, "\n".join(lines), TableOptions(), notes))
        elif odd:
            raise InputError(
                f"Line {odd[0]:,} of {file.name} is not four words, as the others are."
            )
        else:
            test.questions.extend(rows.values())
    if 0 < len(test.ratings) < len(test.questions):
        raise InputError("Rated pairs and analogies are separate tests. Give one kind at a time.")
    return test


def _add_rated_pairs(test: WordTest, table: Table) -> None:
    columns = {
        name: cells
        for name, cells in table.columns.items()
        if any(cells) and not is_named(name, ID_NAMES)
    }
    numeric = [name for name, cells in columns.items() if 2 * number_count(cells) > len(cells)]
    words = [cells for name, cells in columns.items() if name not in numeric]
    if len(words) < 2 or not numeric:
        raise InputError(
            f"{table.name} has neither two words and a rating in each line, nor the four words of an analogy."
        )
    test.ratings.extend(to_numbers(table, numeric[:1])[:, 0].tolist())
    test.questions.extend([first, second] for first, second in zip(words[0], words[1], strict=True))


def _is_word(text: str) -> bool:
    return any(map(str.isalpha, text))
