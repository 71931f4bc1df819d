"""Word vectors in other tools' formats."""

import io
import re
import zipfile

import numpy as np

from engine.corpus.reading.files import NamedBytes, Source, gather_files
from engine.corpus.reading.notes import Notes
from engine.corpus.reading.text import decode
from engine.embeddings.neighbours import Vectors, WordVectors
from engine.errors import InputError, check_choice

FORMATS = ("text", "binary", "projector")
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d{1,9}) (\d{1,5}) ?\r?\n")
_FIELD_GAP = re.compile(r"[ \t]+")


def export_vectors(model: WordVectors, form: str = "text") -> bytes:
    r"""A word2vec file, "text" or "binary", or for "projector" a zip of two TSV files.

    word2vec files end a word at a space, so "học sinh" is written học_sinh.

    >>> export_vectors(Vectors(["học sinh"], np.array([[0.5, -1]]))).decode()
    '1 2\nhọc_sinh 0.5 -1\n'
    """
    check_choice("form", form, FORMATS)
    vectors = np.asarray(model.vectors_, "<f4")

    def lines(gap: str) -> list[str]:
        pattern = gap.join(["%.9g"] * vectors.shape[1]) + "\n"
        return [pattern % tuple(row) for row in vectors.tolist()]

    if form == "projector":
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("vectors.tsv", "".join(lines("\t")))
            # With one column of metadata, the Embedding Projector wants no header.
            archive.writestr(
                "metadata.tsv", "".join(f"{' '.join(w.split())}\n" for w in model.vocabulary_)
            )
        return packed.getvalue()
    if form == "text":
        rows = [line.encode() for line in lines(" ")]
    else:
        rows = [row.tobytes() + b"\n" for row in vectors]
    words = _unspaced(model.vocabulary_)
    body = (word.encode() + b" " + row for word, row in zip(words, rows, strict=True))
    return f"{len(vectors)} {vectors.shape[1]}\n".encode() + b"".join(body)


def read_vectors(source: Source) -> Vectors:
    """Read one word2vec file, text or binary, or one GloVe file, which is text without a header."""
    files = gather_files(source, Notes())
    if len(files) > 1:
        raise InputError(f"Vectors come from one file, and these are {len(files)}.")
    file, header = files[0], _HEADER.match(files[0].data)
    if header and _is_binary(file.data[header.end() :][:20_000], int(header[2])):
        words, vectors = _read_binary(file, header.end(), int(header[1]), int(header[2]))
    else:
        words, vectors = _read_text(file)
    if not np.isfinite(vectors).all():
        word = words[np.flatnonzero(~np.isfinite(vectors).all(axis=1))[0]]
        raise InputError(f"{file.name} has a number that is not finite in the vector of “{word}”.")
    return Vectors(words, vectors)


def _unspaced(words: list[str]) -> list[str]:
    taken, result = set(words), []
    for word in words:
        joined = "_".join(word.split()) or "_"
        while joined != word and joined in taken:
            joined += "_"
        taken.add(joined)
        result.append(joined)
    return result


def _is_binary(opening: bytes, size: int) -> bool:
    first_numbers = opening.lstrip().partition(b" ")[2][: 4 * size].splitlines()[:1]
    return not re.fullmatch(rb"[-+.,0-9eEnaif \t]{%d,}" % (2 * size - 1), b"".join(first_numbers))


def _read_binary(file: NamedBytes, at: int, count: int, size: int) -> tuple[list[str], np.ndarray]:
    words: list[str] = []
    rows = []
    while len(words) < count:
        space = file.data.find(b" ", at)
        if not size or space < 0 or space + 1 + 4 * size > len(file.data):
            raise InputError(f"{file.name} ends after {len(words):,} of its {count:,} vectors.")
        words.append(file.data[at:space].lstrip(b"\n").decode("utf-8", "replace"))
        at = space + 1 + 4 * size
        rows.append(file.data[space + 1 : at])
    if not words:
        raise InputError(f"{file.name} has no vectors.")
    return words, np.frombuffer(b"".join(rows), "<f4").reshape(count, size)


def _read_text(file: NamedBytes) -> tuple[list[str], np.ndarray]:
    lines = [
        (n, line)
        for n, line in enumerate(decode(file, None, Notes()).split("\n"), 1)
        if line.strip()
    ]
    header = re.fullmatch(r"\s*(\d{1,9})\s+(\d{1,5})\s*", lines[0][1]) if lines else None
    if header:
        lines, count, size = lines[1:], int(header[1]), int(header[2])
        if count != len(lines):
            raise InputError(f"{file.name} announces {count:,} vectors and has {len(lines):,}.")
    else:
        size = len(_FIELD_GAP.split(lines[0][1].strip())) - 1 if lines else 0
    if not size or not lines:
        raise InputError(f"{file.name} has no vectors: each line should be a word and its numbers.")
    words, rows = [], []
    for number, line in lines:
        fields = (
            _FIELD_GAP.split(line.strip(" \t"))
            if "\t" in line or "  " in line
            else line.strip(" ").split(" ")
        )
        try:
            with np.errstate(over="ignore"):
                rows.append(np.array(fields[-size:], np.float32))
        except ValueError:
            fields = []
        if len(fields) <= size:
            raise InputError(f"Line {number:,} of {file.name} is not a word and {size} numbers.")
        words.append(" ".join(fields[:-size]))  # some GloVe words hold spaces
    return words, np.array(rows)
