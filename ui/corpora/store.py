"""Uploaded corpora on disk. docs/architecture.md describes the format."""

import gzip
import hashlib
import json
import math
import os
import re
import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from engine import InputError
from engine.corpus import NamedBytes, Preparation
from ui import places
from ui.corpora.content import Content
from ui.sharing.classroom import SHARE_VARIABLE

FORMAT = 1
DEFAULT_LIMIT_MB = 5000
DEFAULT_VISITOR_MB = 150
DRAFT_SECONDS = 24 * 3600
TOKEN = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Record:
    """A corpus exists once its record does. Everything else is written before it."""

    token: str
    name: str
    owner: str  # the hash of the owner's key
    kind: str
    file_names: list[str]
    options: dict[str, Any] = field(default_factory=dict)  # for the reader
    preparation: Preparation = field(default_factory=Preparation)
    digest: str = ""  # of the content
    created: float = field(default_factory=time.time)

    def owned_by(self, key: str) -> bool:
        return secrets.compare_digest(self.owner, _hash(key.encode()))


def begin(name: str, key: str, kind: str, files: Sequence[NamedBytes]) -> Record:
    """Keep the files as they came, so that they can be read again with other options."""
    _make_room(size := sum(len(file.data) for file in files))
    room = _room_in_share(owner := _hash(key.encode()), size)
    _trim_drafts(owner, room)
    record = Record(secrets.token_hex(16), name, owner, kind, [f.name for f in files])
    _folder(record.token).mkdir(parents=True, mode=0o700)
    _write(_folder(record.token) / f"draft-{owner}", b"")
    for number, file in enumerate(files):
        _write(_folder(record.token) / f"file-{number}", file.data)
    return record


def original_files(record: Record) -> list[NamedBytes]:
    names = enumerate(record.file_names)
    return [NamedBytes(name, original_file(record, number)) for number, name in names]


def original_file(record: Record, number: int) -> bytes:
    if not _folder(record.token).exists():
        raise InputError("This corpus has been deleted.")
    return (_folder(record.token) / f"file-{number}").read_bytes()


def commit(record: Record, content: Content) -> Record:
    text = json.dumps(vars(content), ensure_ascii=False).encode("utf-8", "surrogatepass")
    packed, record = gzip.compress(text, compresslevel=1), replace(record, digest=_hash(text))
    _make_room(len(packed))
    if not record.file_names:  # a copy counts by its content
        _room_in_share(record.owner, len(packed))
    _write(_content_path(record), packed)
    if current := get(record.token):  # it may have been renamed or prepared meanwhile
        record = replace(current, kind=record.kind, options=record.options, digest=record.digest)
    _write_record(record)
    (_folder(record.token) / f"draft-{record.owner}").unlink(missing_ok=True)
    for old in _folder(record.token).glob("content-*.json.gz"):
        if old != _content_path(record):
            old.unlink(missing_ok=True)
    return record


def get(token: str) -> Record | None:
    if not TOKEN.fullmatch(token) or not (path := _folder(token) / "corpus.json").exists():
        return None
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("format") > FORMAT:
            raise InputError("This corpus was stored by a newer Lexiscope. Upgrade to open it.")
        preparation = {name: _tuples(value) for name, value in fields["preparation"].items()}
        return Record(**fields | {"preparation": Preparation(**preparation)})
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
        raise InputError("The record of this corpus is damaged on the disk.") from error


def require(token: str) -> Record:
    record = get(token)
    if record is None:
        raise InputError("This corpus has been deleted.")
    return record


def content(token: str) -> Content:
    return Content(**json.loads(content_json(token)))


def content_json(token: str) -> bytes:
    """Its hash is the corpus's digest."""
    return gzip.decompress(_content_path(require(token)).read_bytes())


def owned(key: str) -> list[Record]:
    """Newest first."""
    return _owned_by(_hash(key.encode()))


def _owned_by(owner: str) -> list[Record]:
    records = []
    for path in _folder().glob("*/corpus.json"):
        with suppress(InputError, FileNotFoundError):  # opening it by its link gives the reason
            records.append(get(path.parent.name))
    mine = [record for record in records if record and record.owner == owner]
    return sorted(mine, key=lambda record: -record.created)


def require_owner(token: str, key: str) -> Record:
    record = get(token)
    if record is None or not record.owned_by(key):
        raise InputError("Only the browser that uploaded a corpus can change or delete it.")
    return record


def update(token: str, key: str, **changes: Any) -> None:
    _write_record(replace(require_owner(token, key), **changes))


def delete(token: str, key: str) -> None:
    require_owner(token, key)
    (_folder(token) / "corpus.json").unlink()
    discard_draft(token)


def notes_path(corpus_id: str, key: str, kind: str) -> Path:
    """Where one visitor's notes on a corpus are kept. Those on an upload are deleted with it."""
    folder = (
        _folder(corpus_id) if TOKEN.fullmatch(corpus_id) else places.home() / "notes" / corpus_id
    )
    return folder / f"{kind}-{_hash(key.encode())[:32]}.json"


def write_notes(path: Path, notes: Any) -> None:
    if not TOKEN.fullmatch(path.parent.name):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    _write(path, json.dumps({"format": FORMAT, "notes": notes}).encode())


def read_notes(path: Path) -> Any:
    """None if there are none."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise InputError("Your notes on this corpus were stored by a newer Lexiscope.")
        return stored["notes"]
    except FileNotFoundError:
        return None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
        raise InputError("Your notes on this corpus are damaged on the disk.") from error


def discard_draft(token: str) -> None:
    """Remove files that no record stands for."""
    if not (_folder(token) / "corpus.json").exists():
        shutil.rmtree(_folder(token), ignore_errors=True)


def _make_room(needed: int) -> None:
    for folder in _folder().glob("*"):
        if time.time() - folder.stat().st_mtime > DRAFT_SECONDS:
            discard_draft(folder.name)
    limit = float(os.environ.get("LEXISCOPE_STORE_MB") or DEFAULT_LIMIT_MB)
    used = sum(path.stat().st_size for path in _folder().glob("*/*") if path.suffix != ".partial")
    if used + needed > limit * 2**20:
        raise InputError(
            f"The store is full: it holds {used / 2**20:,.0f} MB of at most {limit:,g} MB. "
            "Delete a corpus, or raise LEXISCOPE_STORE_MB. Nothing stored was dropped."
        )


def _room_in_share(owner: str, needed: int) -> float:
    """The bytes left over. On a shared server, no one browser may fill the store."""
    usual = DEFAULT_VISITOR_MB if os.environ.get(SHARE_VARIABLE) else math.inf
    limit = float(os.environ.get("LEXISCOPE_VISITOR_MB") or usual)
    used = sum(
        path.stat().st_size
        for record in _owned_by(owner)
        for path in _folder(record.token).glob("file-*" if record.file_names else "content-*")
    )
    if used + needed > limit * 2**20:
        raise InputError(
            f"Your uploads may take {limit:g} MB on this server, and with this one they would take "
            f"{(used + needed) / 2**20:,.1f} MB. Delete a corpus first. Nothing stored was dropped."
        )
    return limit * 2**20 - used - needed


def _trim_drafts(owner: str, room: float) -> None:
    """Uploads that failed are in no list, so their owner could not delete them to make room."""
    drafts = [mark.parent for mark in _folder().glob(f"*/draft-{owner}")]
    if sum(path.stat().st_size for draft in drafts for path in draft.glob("file-*")) > room:
        for draft in drafts:
            discard_draft(draft.name)


def _folder(token: str = "") -> Path:
    return places.home() / "corpora" / token


def _content_path(record: Record) -> Path:
    return _folder(record.token) / f"content-{record.digest[:16]}.json.gz"


def _write_record(record: Record) -> None:
    fields = {"format": FORMAT} | asdict(record)
    _write(_folder(record.token) / "corpus.json", json.dumps(fields, indent=1).encode())


def _write(path: Path, data: bytes) -> None:
    try:
        places.write_atomically(path, data, durable=True)
    except OSError as error:
        raise InputError(f"The corpus could not be stored: {error.strerror}.") from error


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
