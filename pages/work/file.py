"""The file of saved work: a zip of `work.json` and any corpora. docs/architecture.md has the format."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import msgspec

from engine import InputError
from engine.corpus import NamedBytes, Preparation
from engine.corpus.reading.files import MAX_FILE_BYTES, open_zip, refusing_damage
from pages.topics.names import Name
from ui.lessons.marking import Answer

FORMAT = 1
INDEX = "work.json"
MAX_INDEX_BYTES = 20 * 2**20


@dataclass(frozen=True)
class SavedView:
    settings: dict[str, str]  # all of them, so that a later default changes nothing
    numbers: dict[str, Any]  # those of its script; none if the run had not finished


@dataclass(frozen=True)
class SavedCorpus:
    name: str
    kind: str
    digest: str
    preparation: Preparation
    topic_names: list[Name]
    # Of an upload that is in the file:
    options: dict[str, Any] = field(default_factory=dict)
    file_names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Attempt:
    lesson: str
    seed: int
    answers: dict[int, Answer]


@dataclass(frozen=True)
class Work:
    version: str  # of Lexiscope
    time: str
    name: str
    views: dict[str, SavedView]  # by address
    corpora: dict[str, SavedCorpus]  # by id
    attempts: list[Attempt]
    lessons: dict[str, str]  # the text of each loaded lesson, by id


def pack(work: Work, parts: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, json.dumps({"format": FORMAT} | asdict(work), indent=1))
        for name, data in parts.items():
            archive.writestr(name, data)
    if content.tell() > MAX_FILE_BYTES:
        raise InputError(
            f"With the corpora the file would take {content.tell() / 2**20:,.0f} MB, and only "
            f"{MAX_FILE_BYTES / 2**20:.0f} MB can be loaded again. Save it without them."
        )
    return content.getvalue()


def unpack(file: NamedBytes) -> tuple[Work, zipfile.ZipFile]:
    with refusing_damage(file.name, "a file of saved work"):
        archive = open_zip(file)
        if archive.getinfo(INDEX).file_size > MAX_INDEX_BYTES:
            raise InputError(f"{file.name} lists more than {MAX_INDEX_BYTES // 2**20} MB of work.")
        fields = json.loads(archive.read(INDEX))
        if fields["format"] > FORMAT:
            raise InputError(f"{file.name} was saved by a newer Lexiscope. Upgrade to open it.")
        try:
            return msgspec.convert(fields, Work, str_keys=True), archive
        except msgspec.ValidationError as error:
            raise InputError(f"{file.name} is damaged: {error}.") from error


def part_name(corpus_id: str, number: int | None = None) -> str:
    """Where a corpus's content, or one of its uploaded files, lies in the zip."""
    return f"corpora/{corpus_id}/{'content.json' if number is None else f'file-{number}'}"
