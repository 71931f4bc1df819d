"""Gathering what one browser has done."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import engine
from engine import InputError
from pages.topics import names
from pages.work.file import Attempt, SavedCorpus, SavedView, Work, pack, part_name
from ui import visits
from ui.corpora import sources, store
from ui.corpora.sources import Source
from ui.jobs.board import board
from ui.jobs.run import Unfinished
from ui.lessons import files
from ui.lessons.answers import Notebook
from ui.routes import place_of
from ui.scripts.script import script_of
from ui.settings import Settings


def gather(key: str) -> Work:
    views = {
        address: SavedView(settings.written(), _numbers(address, settings))
        for address, settings in visits.visits(key).items()
    }
    notebook = Notebook(key)
    attempts = [Attempt(*attempt, answers) for attempt, answers in notebook.attempts().items()]
    lessons = {
        attempt.lesson: text for attempt in attempts if (text := files.loaded_text(attempt.lesson))
    }
    time = datetime.now().isoformat(" ", "seconds")
    return Work(engine.__version__, time, notebook.name, views, corpora_of(key), attempts, lessons)


def corpora_of(key: str) -> dict[str, SavedCorpus]:
    """Those that a view has used, or that have topic names."""
    corpora, used = {}, {source.id: source for source in _used(key)}
    for source in [*used.values(), *sources.offered("documents", key)]:
        topic_names = names.load(names.path_of(source.id, key))
        if topic_names or source.id in used:
            corpora[source.id] = SavedCorpus(
                source.name, source.kind, source.digest, source.preparation, topic_names
            )
    return corpora


def save(key: str, with_corpora: bool) -> bytes:
    work, parts = gather(key), {}
    for corpus_id, corpus in work.corpora.items():
        if with_corpora and (record := store.get(corpus_id)):
            parts[part_name(corpus_id)] = store.content_json(corpus_id)
            if record.owned_by(key):  # a link shares what was read, and not the rest of the files
                corpus.options.update(record.options)
                for number, file in enumerate(store.original_files(record)):
                    corpus.file_names.append(file.name)
                    parts[part_name(corpus_id, number)] = file.data
    return pack(work, parts)


def _numbers(address: str, settings: Settings) -> dict[str, object]:
    with suppress(Unfinished, InputError):
        return script_of(*place_of(address), settings, board().finished).numbers
    return {}


def _used(key: str) -> Iterator[Source]:
    """Besides a view's corpus, other settings may name uploads, such as a word test."""
    for settings in visits.visits(key).values():
        chosen = settings.flagged("corpus_kind").values()
        for value in settings.written().values():
            if (value in chosen or store.TOKEN.fullmatch(value)) and sources.holds(value, "any"):
                yield sources.find(value)
