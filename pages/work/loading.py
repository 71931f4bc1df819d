"""Taking saved work in. It only ever adds to what the browser has."""

import hashlib
import json
import zipfile
from dataclasses import dataclass, field, replace

import msgspec

from engine import InputError
from engine.corpus import NamedBytes
from engine.corpus.reading.files import refusing_damage
from pages.topics import names
from pages.work.file import SavedCorpus, Work, part_name, unpack
from ui import visits
from ui.corpora import sources, store
from ui.corpora.content import KINDS, Content
from ui.routes import place_of
from ui.scripts.script import settings_of
from ui.settings import Settings


@dataclass
class Loaded:
    work: Work
    settings: dict[str, Settings] = field(default_factory=dict)  # by address
    lacking: dict[str, str] = field(default_factory=dict)  # why a view cannot be replayed
    notes: list[str] = field(default_factory=list)


def load(file: NamedBytes, key: str) -> Loaded:
    """Stores the corpora and topic names, and makes the settings the browser's own."""
    work, archive = unpack(file)
    loaded, here = Loaded(work), {}
    for corpus_id, corpus in work.corpora.items():
        found = _find(corpus_id, corpus, key)
        if found is None and part_name(corpus_id) in archive.namelist():
            found = _restore(file.name, archive, corpus_id, corpus, key)
        if found is None:
            loaded.notes.append(
                f"“{corpus.name}” is neither here nor in the file. Upload it on the Corpus page, "
                "and load this file again."
            )
            continue
        here[corpus_id] = found
        if sources.find(found).digest != corpus.digest:
            loaded.notes.append(f"“{corpus.name}” has changed since this work was saved.")
        names.add(names.path_of(found, key), corpus.topic_names)
    for address, view in work.views.items():
        absent = [
            work.corpora[v].name for v in view.settings.values() if v in work.corpora.keys() - here
        ]
        try:
            if absent:
                raise InputError(f"It needs “{absent[0]}”.")
            query = {name: here.get(value, value) for name, value in view.settings.items()}
            loaded.settings[address] = settings_of(*place_of(address)).from_address(query)
            visits.remember(key, address, loaded.settings[address])
        except InputError as error:
            loaded.lacking[address] = str(error)
    return loaded


def _find(corpus_id: str, corpus: SavedCorpus, key: str) -> str | None:
    """The id of the same corpus here. An upload is known by its digest, under whatever name."""
    if not store.TOKEN.fullmatch(corpus_id):
        return corpus_id if sources.holds(corpus_id, "any") else None
    records = [record for record in (store.get(corpus_id), *store.owned(key)) if record]
    same = [record for record in records if record.digest == corpus.digest]
    for record in same:
        if record.preparation == corpus.preparation:
            return record.token
    if not same:
        return None
    return _store(corpus, key, [], store.content(same[0].token))  # a copy, prepared as it was


def _restore(
    name: str, archive: zipfile.ZipFile, corpus_id: str, corpus: SavedCorpus, key: str
) -> str:
    with refusing_damage(name, "a file of saved work"):
        text = archive.read(part_name(corpus_id))
        if hashlib.sha256(text).hexdigest() != corpus.digest or corpus.kind not in KINDS:
            raise InputError(f"{name} is damaged: “{corpus.name}” does not match its digest.")
        content = msgspec.convert(json.loads(text), Content)
        files = [
            NamedBytes(file_name, archive.read(part_name(corpus_id, number)))
            for number, file_name in enumerate(corpus.file_names)
        ]
    return _store(corpus, key, files, content)


def _store(corpus: SavedCorpus, key: str, files: list[NamedBytes], content: Content) -> str:
    draft = store.begin(corpus.name, key, corpus.kind, files)
    try:
        record = replace(draft, options=corpus.options, preparation=corpus.preparation)
        return store.commit(record, content).token
    finally:
        store.discard_draft(draft.token)
