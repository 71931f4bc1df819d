"""Read sentences and their translations from a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from engine.corpus.reading.cells import ID_NAMES, SOURCE_NAMES, TARGET_NAMES, is_named, prose_amount
from engine.corpus.reading.files import NamedBytes, Source, gather_files, read_each
from engine.corpus.reading.notes import Notes
from engine.corpus.reading.table import Table, TableChoices, TableOptions, read_table
from engine.corpus.reading.two_columns import choose_two
from engine.display import brief
from engine.errors import InputError

ROLES = {"sources": SOURCE_NAMES, "targets": TARGET_NAMES}


@dataclass(frozen=True)
class Pairs:
    """`targets[i]` is a translation of `sources[i]`."""

    sources: list[str]
    targets: list[str]
    notes: list[str]
    table: TableChoices

    def __repr__(self) -> str:
        return brief(self)


def read_pairs(
    source: Source,
    *,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Pairs:
    r"""Read a pair from each row, by default from the first two columns of text.

    `columns` names the two; the other keywords are those of `read_documents`. The result's
    `sources` and `targets` are strings, which a `Translator` needs tokenised.

    >>> pairs = read_pairs(NamedBytes("pasted.txt", b"Thanks.\tMerci.\nCome in!\tEntrez !\n"))
    >>> pairs.sources, pairs.targets
    (['Thanks.', 'Come in!'], ['Merci.', 'Entrez !'])
    """
    options = TableOptions(sheet, header_row, delimiter, encoding)
    notes = Notes()

    def read(file: NamedBytes) -> Pairs:
        table = read_table(file, options, prose_amount, notes)
        chosen = choose_two(table, columns, _likely_columns(table), ROLES, notes)
        sources, targets = (table.columns[name] for name in chosen)
        whole = [all(pair) for pair in zip(sources, targets, strict=True)]
        if not any(whole):
            raise InputError(f"{file.name} has no row with both sides. Choose other Columns.")
        notes.tally(
            f"{file.name}: skipped {{count}} with an empty side (row {{examples}}).",
            "row",
            table.rows_where(not is_whole for is_whole in whole),
        )
        sources, targets = list(compress(sources, whole)), list(compress(targets, whole))
        return Pairs(sources, targets, [], table.choices(chosen))

    parts = read_each(gather_files(source, notes), read, notes)
    return Pairs(
        sources=[sentence for part in parts for sentence in part.sources],
        targets=[sentence for part in parts for sentence in part.targets],
        notes=notes.sentences(),
        table=parts[0].table,
    )


def _likely_columns(table: Table) -> list[str]:
    """Columns of text, leaving out ids and those that mostly repeat, such as language codes."""
    return [
        name
        for name, cells in table.columns.items()
        if (prose_amount(cells) or is_named(name, SOURCE_NAMES | TARGET_NAMES))
        and not is_named(name, ID_NAMES)
        and len(set(cells)) > min(len(cells) - 1, max(1, len(cells) // 10))
    ]
