"""Save one's work in a file, and load it again."""

from dataclasses import dataclass, field

import streamlit as st

from engine import InputError
from engine.corpus import NamedBytes
from engine.corpus.reading.notes import counted
from pages.work import replaying
from pages.work.file import Attempt
from pages.work.loading import Loaded, load
from pages.work.saving import corpora_of, save
from ui import visits
from ui.escape import for_html
from ui.lessons import files
from ui.lessons.answers import Notebook
from ui.lessons.widgets import name_box
from ui.owner import owner_key
from ui.routes import place_of
from ui.settings import Settings
from ui.view import View


@dataclass
class Replay:
    """It goes on over several reruns, one view or lesson at a time."""

    loaded: Loaded
    verdicts: dict[str, str] = field(default_factory=dict)  # by address
    n_marked: int = 0
    finished: bool = False


view = View(
    Settings,
    "One file keeps your settings, seeds, topic names and answers. Loading it runs everything again, "
    "and says if a result differs.",
)
key, turn = owner_key(), st.session_state.setdefault("work_turn", 0)
notebook = Notebook(key)


def take_file() -> None:
    file = st.session_state[f"work_{turn}"]
    st.session_state["work_turn"] += 1  # empties the input
    st.session_state["replay"] = None
    st.session_state["replay"] = Replay(load(NamedBytes(file.name, file.getvalue()), key))


def restore(loaded: Loaded, attempt: Attempt) -> None:
    try:
        lesson = replaying.lesson_of(loaded.work, attempt)
        answers = replaying.marked_again(lesson, attempt, view.finished)
        if attempt.lesson not in files.built_in() and attempt.lesson in loaded.work.lessons:
            files.keep_lesson(loaded.work.lessons[attempt.lesson].encode())
        notebook.add_answers(attempt.lesson, attempt.seed, answers)
    except InputError as error:
        loaded.notes.append(f"Some answers were not loaded. {error}")
        return
    if changed := [str(n) for n, answer in answers.items() if answer != attempt.answers[n]]:
        loaded.notes.append(
            f"“{lesson.title}” is now marked otherwise, at step {', '.join(changed)}."
        )


def go_on(replay: Replay) -> None:
    loaded, work = replay.loaded, replay.loaded.work
    if work.name and not notebook.name:
        notebook.set_name(work.name)
    for attempt in work.attempts[replay.n_marked :]:
        restore(loaded, attempt)
        replay.n_marked += 1
    for address, settings in loaded.settings.items():
        if address not in replay.verdicts:
            saved = work.views[address].numbers
            replay.verdicts[address] = replaying.verdict(address, settings, saved, view.finished)
    replay.finished = True


def summary(replay: Replay) -> str:
    work, n_same = replay.loaded.work, [*replay.verdicts.values()].count(replaying.SAME)
    if not replay.finished:
        return f"Replaying the work of {work.time}…"
    return (
        f"Loaded the work of {work.time}, from Lexiscope {work.version}. "
        f"The results are the same in {n_same} of {counted(len(work.views), 'view')}."
    )


replay: Replay | None = st.session_state.get("replay")
if replay:
    if not replay.finished:
        with view.explaining():
            go_on(replay)
    view.say(summary(replay))
    for note in replay.loaded.notes:
        view.say(note, "error")

left, right = st.columns(2, gap="large")
with left, st.container(border=True, height="stretch"), view.explaining():
    st.html('<div class="panel-title">Save</div>')
    names = [name for corpus in corpora_of(key).values() for name in corpus.topic_names]
    facts = {
        "view": len(visits.visits(key)),
        "answer": sum(map(len, notebook.attempts().values())),
        "topic name": sum(bool(name.text) for name in names),
    }
    cells = (f"<div><b>{n}</b>{noun}{'s' * (n != 1)}</div>" for noun, n in facts.items())
    st.html(f'<div class="facts">{"".join(cells)}</div>')
    name_box(view, notebook)
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.container(width="content")
        with_corpora = st.checkbox("Include the uploaded corpora, for another machine")
        # With corpora it is made at once, so that a refusal can be shown.
        place.download_button(
            "Save my work",
            save(key, True) if with_corpora else lambda: save(key, False),
            "work.lexiscope",
            on_click="ignore",
            type="primary",
        )
with right, st.container(border=True, height="stretch"):
    st.html('<div class="panel-title">Load</div>')
    st.file_uploader(
        "It adds to what you have, and replaces no name or answer.",
        key=f"work_{turn}",
        on_change=view.attempt,
        args=[take_file],
    )

verdicts = replay.verdicts if replay else {}
if visits.visits(key):
    st.html('<div class="panel-title">Your views, as you left them</div>')
for address, settings in visits.visits(key).items():
    lab, name = place_of(address)
    link, remark = st.columns(2, gap="large", vertical_alignment="center")
    link.page_link(
        lab.script(name),
        label=f"{lab.title}: {lab.views[name]}",
        query_params=settings.to_address(),
    )
    remark.html(for_html(verdicts.get(address, "")) or "<span></span>")
for address, reason in replay.loaded.lacking.items() if replay else ():
    st.html(f"✗ /{for_html(address)} was not replayed. {for_html(reason)}")
