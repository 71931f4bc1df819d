"""Turn a reader's source into a flat list of files, unpacking archives within the limits."""

import gzip
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import TypeVar

from engine.corpus.reading.notes import Notes, listed
from engine.errors import InputError

MEGABYTE = 2**20
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
MAX_ARCHIVE_FILES = 50_000
MAX_NESTING = 3
MAX_CELLS = 20_000_000

ZIP_MAGIC = b"PK\x03\x04"
GZIP_MAGIC = b"\x1f\x8b"
ZIP_ENTRY_MAGIC = b"PK\x01\x02"
ZIP_ENCRYPTED_FLAG = 0x1
ZIP_UTF8_FLAG = 0x800
SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)")

Result = TypeVar("Result")


@dataclass(frozen=True)
class NamedBytes:
    """A file in memory, such as an upload. The ending of `name` tells the format of `data`."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        """The ending of `name` in lower case, with its dot."""
        return PurePosixPath(self.name).suffix.lower()


Source = str | PathLike[str] | NamedBytes | Sequence[str | PathLike[str] | NamedBytes]


class LimitError(InputError):
    """A limit was passed. Unlike one bad file among many, this stops the whole reading."""


@contextmanager
def refusing_damage(name: str, kind: str) -> Iterator[None]:
    """Parsers of binary formats raise all sorts of exceptions on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{name} is damaged or is not {kind}. Save or download it again."
        ) from error


def password_error(name: str) -> InputError:
    return InputError(f"{name} is encrypted. Save a copy without a password.")


def check_unpacked_size(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 2**30:g} GB. "
            "Use a part of it."
        )


def check_cell_count(name: str, height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise LimitError(
            f"{name} spans {height:,} rows by {width:,} columns, more than the limit of "
            f"{MAX_CELLS:,} cells. Clear stray cells, or keep only the columns that you need."
        )


def open_zip(file: NamedBytes) -> zipfile.ZipFile:
    """Open a zip, workbook or Word file whose directory keeps within the limits."""
    # Parsing a directory takes memory too. Folders and a Mac's shadow files add entries to it.
    if file.data.count(ZIP_ENTRY_MAGIC) > 4 * MAX_ARCHIVE_FILES:
        raise _too_many_files(file.name)
    archive = zipfile.ZipFile(io.BytesIO(file.data))
    entries = archive.infolist()
    check_unpacked_size(file.name, sum(entry.file_size for entry in entries))
    if any(entry.flag_bits & ZIP_ENCRYPTED_FLAG for entry in entries):
        raise password_error(file.name)
    # zipfile does not bound the output of the other methods while it unpacks.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError(f"{file.name} uses an unusual compression. Zip it again with Deflate.")
    return archive


def gather_files(source: Source, notes: Notes) -> list[NamedBytes]:
    """The non-empty files of `source`. Those from a zip are named by their path inside it."""
    items = [source] if isinstance(source, str | PathLike | NamedBytes) else source
    if not isinstance(items, Sequence) or not items:
        raise InputError("No file was given. Pass a path, a NamedBytes or a list of those.")
    given = [_load(item) for item in items]
    unpacker = _Unpacker(notes)
    files = [file for packed in given for file in unpacker.unpack(packed)]
    empty = [file.name for file in files if not file.data]
    if len(empty) == len(files):
        raise InputError(f"There is nothing to read in {names_of(given)}: it is empty.")
    notes.tally("Skipped {count} with no text: {examples}.", "file", empty)
    return [file for file in files if file.data]


def names_of(files: Sequence[NamedBytes]) -> str:
    return listed([file.name for file in files])


def read_each(
    files: Sequence[NamedBytes], read: Callable[[NamedBytes], Result], notes: Notes
) -> list[Result]:
    """Read every file. A bad one is skipped with its reason, unless none is good."""
    results: list[Result] = []
    failures: list[tuple[str, str]] = []
    for file in files:
        try:
            results.append(read(file))
        except LimitError:
            raise
        except InputError as error:
            if len(files) == 1:
                raise
            failures.append((file.name, str(error)))
    if not results:
        raise InputError(f"None of the {len(files):,} files can be read. {failures[0][1]}")
    for name, message in failures:
        reason = message.replace(name, "The file", 1)
        notes.tally(f"Skipped {{count}} ({{examples}}). {reason}", "file", [name])
    return results


def _load(item: object) -> NamedBytes:
    if isinstance(item, NamedBytes):
        _check_file_size(item.name, len(item.data))
        return item
    if not isinstance(item, str | PathLike):
        raise InputError(f"A file must be a path or a NamedBytes, not {type(item).__name__}.")
    path = Path(item)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Pass a list of its files, or zip it.")
        _check_file_size(path.name, path.stat().st_size)
        return NamedBytes(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error


def _check_file_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(
            f"{name} is larger than the limit of {MAX_FILE_BYTES / MEGABYTE:g} MB a file. "
            "Compress it as .zip or .gz, or use a part of it."
        )


def _too_many_files(name: str) -> LimitError:
    return LimitError(f"{name} holds more than the limit of {MAX_ARCHIVE_FILES:,} files.")


def is_office_package(file: NamedBytes) -> bool:
    """Workbooks and Word files are zips too, told by their entries whatever their name."""
    return (
        file.suffix != ".zip"
        and file.data.startswith(ZIP_MAGIC)
        and (b"[Content_Types].xml" in file.data or file.data[30:38] == b"mimetype")
    )


class _Unpacker:
    """Unpacks in memory, with one allowance for all the archives of a reading."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.bytes_unpacked = 0
        self.files_unpacked = 0

    def unpack(self, file: NamedBytes, depth: int = 0) -> Iterator[NamedBytes]:
        if file.data.startswith(GZIP_MAGIC):
            unpack = self._gunzip
        elif file.suffix == ".zip" or (
            file.data.startswith(ZIP_MAGIC)
            and file.suffix not in (".xlsx", ".docx")
            and not is_office_package(file)
        ):
            unpack = self._unzip
        else:
            # Browsers sometimes unpack a download and keep its name.
            yield NamedBytes(_without_gz(file.name), file.data)
            return
        if depth == MAX_NESTING:
            raise LimitError(f"{file.name} lies inside {MAX_NESTING} archives. Unpack it first.")
        with refusing_damage(file.name, "an archive"):
            members = unpack(file, depth)
        for member in members:
            yield from self.unpack(member, depth + 1)

    def _spend(self, name: str, size: int) -> None:
        self.bytes_unpacked += size
        check_unpacked_size(name, self.bytes_unpacked)

    def _gunzip(self, file: NamedBytes, depth: int) -> list[NamedBytes]:
        # A gzip's stated size wraps at 4 GB, so measure it without keeping anything.
        with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
            while chunk := stream.read(MEGABYTE):
                self._spend(file.name, len(chunk))
        return [NamedBytes(_without_gz(file.name), gzip.decompress(file.data))]

    def _unzip(self, file: NamedBytes, depth: int) -> list[NamedBytes]:
        archive = open_zip(file)
        named = [(_entry_name(entry), entry) for entry in archive.infolist()]
        named = [(name, entry) for name, entry in named if not name.endswith("/")]
        hidden = [name for name, _ in named if SYSTEM_FILE.search(name)]
        self.notes.tally("Skipped {count} that the system hides: {examples}.", "file", hidden)
        named = [(name, entry) for name, entry in named if not SYSTEM_FILE.search(name)]
        self.files_unpacked += len(named)
        if self.files_unpacked > MAX_ARCHIVE_FILES:
            raise _too_many_files(file.name)
        self._spend(file.name, sum(entry.file_size for _, entry in named))
        folder = f"{file.name.rpartition('.')[0] or file.name}/" if depth else ""
        members = []
        for name, entry in sorted(named, key=lambda pair: _natural_order(pair[0])):
            with archive.open(entry) as stream:
                # Asking for the stated size bounds an entry that understates it.
                members.append(NamedBytes(folder + name, stream.read(entry.file_size)))
        return members


def _without_gz(name: str) -> str:
    return re.sub(r"(?i)\.gz$", "", name)


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & ZIP_UTF8_FLAG:
        # A Mac writes UTF-8 names without the flag that says so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _natural_order(name: str) -> str:
    """Puts chapter 2 before chapter 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
