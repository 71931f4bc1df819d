import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from engine import InputError
from engine.corpus import NamedBytes, Preparation
from ui.corpora import sources, store
from ui.corpora.content import Content, read_content

FILES = [NamedBytes("../notes.csv", "id,text\n007,Việt Nam\n008,NA\n".encode())]
STORED = Path(__file__).parent / "stored"


def stored(key="owner", files=FILES):
    record = store.begin("Notes", key, "documents", files)
    return store.commit(record, read_content("documents", files, {}))


def test_a_corpus_comes_back_whole_and_only_its_owner_lists_it(home):
    record = stored()
    content = store.content(record.token)
    assert (content.texts, content.metadata) == (["Việt Nam", "NA"], {"id": ["007", "008"]})
    assert store.original_files(record) == FILES
    assert (store.owned("owner"), store.owned("someone else")) == ([record], [])
    assert {path.parent for path in home.rglob("*") if path.is_file()} == {
        home / "corpora" / record.token
    }
    assert sources.find(record.token).name == "Notes"


def test_changing_and_deleting_need_the_owners_key(home):
    record = stored()
    for key in ("someone else", record.token, record.owner):
        with pytest.raises(InputError, match="Only the browser that uploaded"):
            store.update(record.token, key, name="Mine")
        with pytest.raises(InputError, match="Only the browser that uploaded"):
            store.delete(record.token, key)
    preparation = Preparation(merges=(("a", "b"),), stop_words=("c",))
    store.update(record.token, "owner", preparation=preparation)
    assert store.get(record.token) == replace(record, preparation=preparation)
    store.delete(record.token, "owner")
    assert list((home / "corpora").iterdir()) == []


def test_a_full_store_refuses_and_drops_nothing(monkeypatch):
    record = stored()
    monkeypatch.setenv("LEXISCOPE_STORE_MB", "0.01")
    with pytest.raises(InputError, match="store is full"):
        stored(files=[NamedBytes("big.txt", b"word " * 3000)])
    assert store.owned("owner") == [record]


@pytest.mark.parametrize("failing", ["content-", "corpus.json"])
def test_a_write_that_fails_leaves_the_corpus_as_it_was(monkeypatch, failing):
    record, real = stored(), Path.replace

    def replace_file(path, target):
        if target.name.startswith(failing):
            raise OSError(28, "No space left on device")
        return real(path, target)

    monkeypatch.setattr(Path, "replace", replace_file)
    with pytest.raises(InputError, match="No space left"):
        store.commit(record, read_content("documents", FILES, {"text_columns": ["id"]}))
    assert store.content(record.token).texts == ["Việt Nam", "NA"]


def test_corpora_that_differ_in_one_word_have_different_digests():
    files = (
        [NamedBytes("a.txt", b"same\n" * 9000 + word + b"\nsame" * 9000)] for word in (b"a", b"b")
    )
    assert len({stored(files=each).digest for each in files}) == 2


@pytest.mark.parametrize("version", range(1, store.FORMAT + 1))
def test_a_corpus_of_each_format_version_opens(home, version):
    shutil.copytree(STORED / f"format-{version}", home / "corpora")
    (record,) = store.owned("owner")
    assert (record.name, record.preparation.merges) == ("Notes", (("colour", "color"),))
    content = store.content(record.token)
    assert (content.texts, content.metadata) == (["Việt Nam", "NA"], {"id": ["007", "008"]})
    assert store.original_files(record) == FILES


def test_a_corpus_of_a_newer_format_is_refused_and_kept(home):
    record = stored()
    path = home / "corpora" / record.token / "corpus.json"
    path.write_bytes(path.read_bytes().replace(b'"format": 1', b'"format": 99'))
    with pytest.raises(InputError, match="newer Lexiscope"):
        sources.find(record.token)
    store.discard_draft(record.token)
    assert path.exists()


def test_one_visitor_cannot_fill_a_shared_store(monkeypatch):
    monkeypatch.setenv("LEXISCOPE_VISITOR_MB", "1")
    files = [NamedBytes("a.txt", b"x" * 700_000)]
    for key in ("first", "second"):
        store.commit(
            store.begin("A", key, "documents", files), Content("documents", {"texts": ["x"]})
        )
    with pytest.raises(InputError, match="may take 1 MB"):
        store.begin("B", "first", "documents", files)
    assert len(store.owned("first")) == 1


def test_failed_uploads_give_way_to_their_owners_next_one(monkeypatch):
    monkeypatch.setenv("LEXISCOPE_VISITOR_MB", "1")
    files = [NamedBytes("a.txt", b"x" * 400_000)]
    kept, others = stored("mine"), store.begin("A", "theirs", "documents", files)
    first, second = (store.begin("A", "mine", "documents", files) for _ in range(2))
    assert store.original_files(first) == files, "two fit, as from two tabs"
    third = store.begin("A", "mine", "documents", files)
    with pytest.raises(InputError, match="deleted"):
        store.original_files(second)
    assert store.original_files(third) == store.original_files(others) == files
    assert store.original_files(kept) == FILES
