import io
import json
import secrets
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from engine import InputError
from engine.corpus import NamedBytes, Preparation
from pages.topics import names, runs
from pages.work import replaying, saving
from pages.work.file import FORMAT, unpack
from pages.work.loading import load
from ui import visits
from ui.corpora import sources, store
from ui.corpora.content import read_content
from ui.lessons import files
from ui.lessons.answers import Notebook
from ui.lessons.marking import Answer, pose

TABLE = NamedBytes("pets.csv", ("kind,text\n" + "cat,Mèo purrs\ndog,Dogs bark\n" * 9).encode())
LESSON = b'\xef\xbb\xbftitle = "Mine"\r\n[[step]]\r\nlook = "x"\r\nexercise = "rand-index/index"'
NAME = names.Name("=Mèo", {"mèo": 0.5, "purrs": 0.5})


def upload(key, **changes):
    record = replace(store.begin("Pets", key, "documents", [TABLE]), **changes)
    return store.commit(record, read_content("documents", [TABLE], {})).token


@pytest.fixture
def key():
    return secrets.token_hex(8)


@pytest.fixture
def worker(result, monkeypatch):
    """A browser that has named a topic of its own corpus, and answered a lesson of its own."""
    monkeypatch.setattr("ui.jobs.board.Board.finished", lambda _, run: result(run))
    key, lesson = secrets.token_hex(8), files.keep_lesson(LESSON)
    token = upload(key, preparation=Preparation(stop_words=("bark",)))
    visits.remember(key, "topics", runs.TopicSettings(corpus=token, k=2, sweeps=10, seed=7))
    names.add(names.path_of(token, key), [NAME])
    problem = pose(files.find_lesson(lesson).steps[0], 1, result)
    Notebook(key).set_name("An")
    Notebook(key).add_answers(lesson, 1, {1: Answer.marked(problem, "0.1")})
    return key


def saved_elsewhere(worker, with_corpora, monkeypatch, home):
    file = NamedBytes("work.lexiscope", saving.save(worker, with_corpora))
    monkeypatch.setenv("LEXISCOPE_HOME", str(home / "another machine"))
    return file


def edited(file, change=lambda work: None, **parts):
    archive, content = zipfile.ZipFile(io.BytesIO(file.data)), io.BytesIO()
    change(work := json.loads(archive.read("work.json")))
    with zipfile.ZipFile(content, "w") as copy:
        for name in archive.namelist():
            data = json.dumps(work) if name == "work.json" else archive.read(name)
            copy.writestr(name, parts.get(Path(name).stem, data))
    return NamedBytes(file.name, content.getvalue())


def verdict(loaded, result):
    numbers = loaded.work.views["topics"].numbers
    return replaying.verdict("topics", loaded.settings["topics"], numbers, result)


def test_work_comes_back_whole_on_another_machine(worker, key, result, monkeypatch, home):
    file = saved_elsewhere(worker, True, monkeypatch, home)
    assert worker not in zipfile.ZipFile(io.BytesIO(file.data)).read("work.json").decode()
    load(file, key)
    loaded = load(file, key)  # twice makes no second copy
    (record,) = store.owned(key)
    assert (store.original_files(record), record.preparation.stop_words) == ([TABLE], ("bark",))
    assert names.load(names.path_of(record.token, key)) == [NAME]
    assert visits.visits(key) == {
        "topics": runs.TopicSettings(corpus=record.token, k=2, sweeps=10, seed=7)
    }
    assert (verdict(loaded, result), loaded.notes) == (replaying.SAME, [])
    (attempt,) = loaded.work.attempts
    lesson = replaying.lesson_of(loaded.work, attempt)
    assert replaying.marked_again(lesson, attempt, result) == attempt.answers


def test_without_its_corpus_the_file_has_no_text_and_finds_it_by_digest(
    worker, key, result, monkeypatch, home
):
    file = saved_elsewhere(worker, False, monkeypatch, home)
    assert zipfile.ZipFile(io.BytesIO(file.data)).namelist() == ["work.json"]
    assert load(file, key).lacking == {"topics": "It needs “Pets”."}
    upload(key)  # prepared otherwise
    assert verdict(load(file, key), result) == replaying.SAME


def test_a_link_does_not_give_away_the_owners_files(worker, key):
    visits.remember(key, "topics", visits.visits(worker)["topics"])
    parts = zipfile.ZipFile(io.BytesIO(saving.save(key, True))).namelist()
    assert [Path(name).name for name in parts] == ["work.json", "content.json"]


def test_a_result_that_differs_is_named_and_a_forged_mark_is_undone(worker, key, result):
    def forge(work):
        work["views"]["topics"]["numbers"]["Log-likelihood a token"] = -9.5
        work["attempts"][0]["answers"]["1"]["right"] = True

    loaded = load(edited(NamedBytes("w", saving.save(worker, False)), forge), key)
    assert "differs. Log-likelihood a token was -9.5, and is -" in verdict(loaded, result)
    (attempt,) = loaded.work.attempts
    lesson = replaying.lesson_of(loaded.work, attempt)
    assert not replaying.marked_again(lesson, attempt, result)[1].right


def test_loading_replaces_no_topic_name(worker):
    file = NamedBytes("w", saving.save(worker, False))
    path = names.path_of(store.owned(worker)[0].token, worker)
    names.rename(path, NAME.words, "Cats", None)
    load(file, worker)
    assert [name.text for name in names.load(path)] == ["Cats"]


def test_a_bad_file_is_refused_with_its_cause(worker, key, monkeypatch, home):
    file = saved_elsewhere(worker, True, monkeypatch, home)
    for bad, cause in [
        (NamedBytes("a.txt", b"hello"), "a.txt is damaged or is not a file of saved work"),
        (NamedBytes("w", file.data[:-40]), "is damaged"),
        (edited(file, lambda work: work.update(format=FORMAT + 1)), "newer Lexiscope"),
        (edited(file, lambda work: work.update(attempts=[{"lesson": 1}])), r"attempts\[0\].lesson"),
        (edited(file, content=b"{}"), "“Pets” does not match its digest"),
    ]:
        with pytest.raises(InputError, match=cause):
            load(bad, key)
    assert store.owned(key) == []


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_work_of_each_format_version_opens(version, key):
    path = Path(__file__).parent / "stored" / f"work-{version}.lexiscope"
    loaded = load(NamedBytes(path.name, path.read_bytes()), key)
    source = sources.find(loaded.settings["topics"].corpus)
    assert (loaded.work.name, loaded.settings["topics"].seed) == ("An", 7)
    assert store.content(source.id).texts[0] == "Mèo purrs"
    assert names.load(names.path_of(source.id, key)) == [NAME]
    assert unpack(NamedBytes("w", path.read_bytes()))[0].attempts[0].answers[1].given == "0.1"
