"""Files of saved work as hand-ins, for a room with no network."""

import streamlit as st

from engine import InputError
from engine.corpus import NamedBytes
from pages.work import replaying
from pages.work.file import unpack
from ui.lessons.answers import HandIn
from ui.lessons.widgets import show_hand_ins
from ui.settings import Settings
from ui.view import View

view = View(
    Settings,
    "Without a network, students save their work and give you the files. The engine marks every "
    "answer again here, and keeps nothing.",
)
uploads = st.file_uploader("The students' files", accept_multiple_files=True)
# By file, so that each is marked once. A text says why a file has no hand-in.
marked: dict[str, list[HandIn] | str] = st.session_state.setdefault("marked_files", {})


def mark(file: NamedBytes) -> list[HandIn] | str:
    try:
        work, hand_ins = unpack(file)[0], []
    except InputError as error:
        return str(error)
    try:
        for attempt in work.attempts:
            lesson = replaying.lesson_of(work, attempt)
            answers = replaying.marked_again(lesson, attempt, view.finished)
            hand_ins.append(
                HandIn(
                    work.name or file.name,
                    lesson.title,
                    attempt.lesson,
                    attempt.seed,
                    work.time,
                    len(lesson.steps),
                    answers,
                )
            )
    except InputError as error:
        return f"{file.name} cannot be marked. {error}"
    return hand_ins or f"{file.name} holds no answers."


for gone in marked.keys() - {upload.file_id for upload in uploads}:
    del marked[gone]
with view.explaining():
    for upload in uploads:
        if upload.file_id not in marked:
            marked[upload.file_id] = mark(NamedBytes(upload.name, upload.getvalue()))
for found in marked.values():
    if isinstance(found, str):
        view.say(found, "error")
if uploads:
    show_hand_ins(
        [each for found in marked.values() if not isinstance(found, str) for each in found]
    )
