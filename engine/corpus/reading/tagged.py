"""Read tagged sentences from CoNLL-U, column files and word/TAG text."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.corpus.reading.cells import numbered_column
from engine.corpus.reading.files import NamedBytes, Source, gather_files, read_each
from engine.corpus.reading.formats import format_of
from engine.corpus.reading.header import commonest, has_usual_names
from engine.corpus.reading.notes import Notes, quoted
from engine.corpus.reading.table import find_name
from engine.corpus.reading.text import decode
from engine.display import brief
from engine.errors import InputError

SAMPLE_ROWS = 2000
CONLLU_WIDTH = 10
CONLLU_TAGS = {"UPOS": 3, "XPOS": 4}
SLASH_TAG = "TAG"
DOCUMENT_MARKER = "-DOCSTART-"
NO_TAG = {"", "_", "-"}
TOKEN_ID = re.compile(r"\d+(?:[-.]\d+)?")
SPAN_TAG = re.compile(r"O|[BIESLUM]-.+")
METADATA_COMMENT = re.compile(r"# ?(?:new(?:doc|par)\b|[^\s=]+(?: \S+)? =(?: |$))")
ALL_QUOTED = re.compile(r'"[^\t]*"(?:\t"[^\t]*")+\s*')
WORD_NAMES = {"word", "token", "form"}
LAST_WORD = re.compile(r" \w+[.!?]$")
# Not str.split, which would also cut a word at a no-break space.
SPACES = re.compile(r"[ \t]+")
FORMATS = "CoNLL-U, a word and its tags on each line, or word/TAG text"


@dataclass(frozen=True)
class Tagged:
    """`tags[i][j]` is the tag of `sentences[i][j]`, from `tag_column`, one of `tag_columns`."""

    sentences: list[list[str]]
    tags: list[list[str]]
    notes: list[str]
    tag_columns: list[str]
    tag_column: str

    def __repr__(self) -> str:
        return brief(self)


@dataclass(frozen=True)
class _Layout:
    """How the lines of a column file are laid out."""

    tabs: bool
    width: int
    numbered: bool
    has_header: bool
    tag_positions: dict[str, int]
    default: str


def read_tagged(
    source: Source, *, tag_column: str | None = None, encoding: str | None = None
) -> Tagged:
    """Read the sentences of one or more files, all with the same `tag_column`.

    A file is CoNLL-U, has a word and its tags on each line, or is word/TAG text. The result's
    `tag_columns` lists the choices, such as "UPOS" and "XPOS". A tagger's `fit` takes its
    `sentences` and `tags`.

    >>> tagged = read_tagged(NamedBytes("pasted.txt", b"Add/VERB 1/2/NUM cup/NOUN"))
    >>> tagged.sentences, tagged.tags
    ([['Add', '1/2', 'cup']], [['VERB', 'NUM', 'NOUN']])
    """
    notes = Notes()

    def read(file: NamedBytes) -> Tagged:
        nonlocal tag_column
        if format_of(file) not in ("text", "delimited"):
            raise _not_tagged(file.name)
        lines = decode(file, encoding, notes).split("\n")
        sample = _sample(lines)
        if sample and all(map(ALL_QUOTED.fullmatch, sample)):  # as R and spreadsheets can save it
            lines = ["\t".join(next(csv.reader([line], delimiter="\t"))) for line in lines]
            sample = _sample(lines)
        if _is_slashed(sample):
            part = _read_slashed(file.name, lines, notes)
        else:
            layout = _layout(file.name, sample)
            part = _read_columns(file.name, lines, layout, tag_column, notes)
            # Later files may lack this one's header, so they go by the column's place.
            place = numbered_column(layout.tag_positions[part.tag_column])
            tag_column = place if layout.has_header else part.tag_column
        if not part.sentences:
            raise _not_tagged(file.name)
        return part

    parts = read_each(gather_files(source, notes), read, notes)
    return Tagged(
        sentences=[sentence for part in parts for sentence in part.sentences],
        tags=[tags for part in parts for tags in part.tags],
        notes=notes.sentences(),
        tag_columns=parts[0].tag_columns,
        tag_column=parts[0].tag_column,
    )


def _not_tagged(name: str) -> InputError:
    return InputError(f"{name} does not hold tagged sentences. They must be {FORMATS}.")


def _sample(lines: list[str]) -> list[str]:
    """The first lines that surely hold words, or failing those the ones that start with #."""
    filled = [line.strip() for line in lines[: 5 * SAMPLE_ROWS] if line.strip()]
    filled = [line for line in filled if not line.startswith(DOCUMENT_MARKER)]
    return ([line for line in filled if line[0] != "#"] or filled)[:SAMPLE_ROWS]


def _has_slash_tag(token: str) -> bool:
    word, _, tag = token.rpartition("/")
    return bool(word and tag)


def _is_slashed(sample: list[str]) -> bool:
    tokens = [token for line in sample for token in SPACES.split(line)]
    return 2 * sum(map(_has_slash_tag, tokens)) > len(tokens)


def _read_slashed(name: str, lines: list[str], notes: Notes) -> Tagged:
    sentences: list[list[str]] = []
    comments = []
    breaks = []
    for number, line in enumerate(lines, 1):
        tokens = SPACES.split(line.strip())
        if tokens == [""]:
            breaks.append(len(sentences))
        elif tokens[0].startswith("#") and not _has_slash_tag(tokens[0]):
            comments.append(number)
        elif untagged := [token for token in tokens if not _has_slash_tag(token)]:
            raise InputError(
                f"{name} has no tag for {quoted(untagged[0])} in line {number:,}. Write each word "
                "as word/TAG, with _ for a space inside a word."
            )
        else:
            sentences.append(tokens)
    notes.tally(f"{name}: skipped {{count}} (line {{examples}}).", "comment", comments)
    if all(len(tokens) == 1 for tokens in sentences):
        # With a word on each line, it is the blank lines that end sentences.
        bounds = pairwise(sorted({0, *breaks, len(sentences)}))
        sentences = [[tokens[0] for tokens in sentences[start:end]] for start, end in bounds]
    words = [[token.rpartition("/")[0] for token in tokens] for tokens in sentences]
    tags = [[token.rpartition("/")[2] for token in tokens] for tokens in sentences]
    return Tagged(words, tags, [], [SLASH_TAG], SLASH_TAG)


def _fields(line: str, tabs: bool) -> list[str]:
    return line.split("\t") if tabs else SPACES.split(line.strip())


def _layout(name: str, sample: list[str]) -> _Layout:
    tabs = 2 * sum("\t" in line for line in sample) > len(sample)
    rows = [[field.strip() for field in _fields(line, tabs)] for line in sample]
    width = commonest(map(len, rows)) if rows else 0
    has_header = len(rows) > 1 and has_usual_names(rows[0]) and rows[0] not in rows[1:]
    has_header = has_header and all(field.lower() != field.upper() for field in rows[0])
    regular = [row for row in rows[has_header:] if len(row) >= width]
    uneven = not tabs and 2 * sum(len(row) == width for row in rows) <= len(rows)
    prose = 2 * sum(bool(LAST_WORD.search(line)) for line in sample) > len(sample)
    if width < 2 or uneven or prose or not regular:
        raise _not_tagged(name)
    ids = [row[0] for row in regular if TOKEN_ID.fullmatch(row[0])]
    numbered = width > 2 and 2 * len(ids) > len(regular) and "1" in ids
    head = [field.lower() for field in rows[0]] * has_header
    if not WORD_NAMES.isdisjoint(head) and head[numbered] not in WORD_NAMES:
        raise InputError(
            f"In {name}, the words must come before their tags. Move that column to the left."
        )
    if numbered and width == CONLLU_WIDTH:
        positions = CONLLU_TAGS
    else:
        named = has_header and len({*rows[0]}) == len(rows[0]) == width
        name_of = rows[0].__getitem__ if named else numbered_column
        positions = {name_of(index): index for index in range(1 + numbered, width)}
    columns = {label: [row[index] for row in regular] for label, index in positions.items()}
    columns = {label: tags for label, tags in columns.items() if not NO_TAG.issuperset(tags)}
    if not columns:
        raise InputError(f"{name} has words but no tags: its tag columns are blank.")
    default = _default_column(columns, [row[numbered] for row in regular])
    positions = {label: positions[label] for label in columns}
    return _Layout(tabs, width, numbered, has_header, positions, default)


def _default_column(columns: dict[str, list[str]], words: Sequence[str]) -> str:
    """The last column of spans, which is the task in CoNLL-2000 and 2003, or the first of tags."""

    def holds_lemmas(label: str) -> bool:
        pairs = zip(words, columns[label], strict=True)
        return 2 * sum(word.lower() == tag.lower() for word, tag in pairs) > len(words)

    spans = [label for label, tags in columns.items() if all(map(SPAN_TAG.fullmatch, tags))]
    return spans[-1] if spans else min(columns, key=holds_lemmas)


def _is_comment(line: str, layout: _Layout) -> bool:
    """Whether a line that starts with # is a comment, since # and #tag can be words."""
    if layout.numbered or METADATA_COMMENT.match(line):
        return True
    return "\t" not in line if layout.tabs else len(_fields(line, False)) != layout.width


def _read_columns(
    name: str, lines: list[str], layout: _Layout, wanted: str | None, notes: Notes
) -> Tagged:
    choices = list(layout.tag_positions)
    by_place = {numbered_column(index): label for label, index in layout.tag_positions.items()}
    label = find_name(
        name, by_place.get(wanted or "", wanted or layout.default), choices, "tags in", "Tag column"
    )
    word_position, tag_position = int(layout.numbered), layout.tag_positions[label]
    sentences: list[list[str]] = [[]]
    tags: list[list[str]] = [[]]
    headers: list[int] = []
    markers, not_words, joined = [], [], []
    for number, line in enumerate(lines, 1):
        if not line or line.isspace() or line.startswith(DOCUMENT_MARKER):
            if line.strip():
                markers.append(number)
            if sentences[-1]:
                sentences.append([])
                tags.append([])
            continue
        if line[0] == "#" and _is_comment(line, layout):
            continue
        if layout.has_header and not headers:
            headers.append(number)
            continue
        fields = _fields(line, layout.tabs)
        if layout.numbered and not fields[0].isdigit() and TOKEN_ID.fullmatch(fields[0]):
            not_words.append(number)
            continue
        if not layout.tabs and len(fields) > layout.width:
            end = word_position + 1 + len(fields) - layout.width
            fields[word_position:end] = [" ".join(fields[word_position:end])]
            joined.append(number)
        tag = fields[tag_position].strip() if tag_position < len(fields) else ""
        if not tag or not (word := fields[word_position].strip()):
            raise InputError(
                f"{name} lacks a word or its tag ({label}) in line {number:,}: "
                f"{quoted(line.strip())}. Complete the line, or choose another Tag column."
            )
        sentences[-1].append(word)
        tags[-1].append(tag)
    for template, noun, numbers in [
        ("skipped {count}", "header", headers),
        ("skipped {count}", f"{DOCUMENT_MARKER} marker", markers),
        ("skipped {count} with an id such as 3-4 or 5.1, which marks no word", "line", not_words),
        ("read {count} with extra fields as a word that holds a space", "line", joined),
    ]:
        notes.tally(f"{name}: {template} (line {{examples}}).", noun, numbers)
    return Tagged(list(filter(None, sentences)), list(filter(None, tags)), [], choices, label)
