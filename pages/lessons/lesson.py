"""A guided lesson: look, predict, and then see."""

import streamlit as st

from pages.lessons.problem_scene import problem_scene
from pages.lessons.settings import LessonSettings
from ui.lessons import files
from ui.lessons.answers import Notebook
from ui.lessons.marking import Answer, pose, settings_at
from ui.lessons.problems import Problem, exercises
from ui.lessons.widgets import name_box
from ui.owner import owner_key
from ui.routes import WORK
from ui.sharing.classroom import classroom
from ui.view import View

view = View(
    LessonSettings,
    "Each step stops a real run just before something happens. Predict it, and then see.",
)
settings, notebook = view.settings, Notebook(owner_key())
attempt = settings.lesson, settings.seed
titles = {key: each.title for key, each in files.built_in().items()}
lesson, problem, answers = None, None, {}
with view.explaining():
    answers, lesson = notebook.answers(*attempt), files.find_lesson(settings.lesson)
    titles.setdefault(
        settings.lesson, lesson.title + " (loaded)" * (lesson.title in titles.values())
    )
    number = min(settings.number, len(lesson.steps))
    step = lesson.steps[number - 1]
    problem = pose(step, settings.seed, view.finished)


def record(posed: Problem, key: str) -> None:
    if given := (st.session_state[key] or "").strip():
        notebook.add_answers(*attempt, {number: Answer.marked(posed, given)})
        view.state.cue += 1


def load() -> None:
    if file := st.session_state["lesson_file"]:
        view.state.change({"lesson": files.keep_lesson(file.getvalue())})


def ask_for_prediction(posed: Problem) -> None:
    key, label = f"prediction {attempt} {number}", "Your prediction"
    with (
        st.form(f"form {key}", border=False, width=520),
        st.container(horizontal=True, vertical_alignment="center"),
    ):
        if posed.choices:
            st.selectbox(
                label, posed.choices, None, key=key, placeholder=label, label_visibility="collapsed"
            )
        else:
            st.text_input(
                label, max_chars=30, key=key, placeholder=label, label_visibility="collapsed"
            )
        st.form_submit_button(
            "Check", type="primary", on_click=view.attempt, args=(record, posed, key)
        )


marks = {n: "✓" if answer.right else "✗" for n, answer in answers.items()}
n_steps = len(lesson.steps) if lesson else 1
view.controls(
    {"lesson": 3, "number": 4, "seed": 1.5, "name": 2.2},
    choices={
        "lesson": titles,
        "number": {n: f"{n}{marks.get(n, '')}" for n in range(1, n_steps + 1)},
    },
    own={"name": lambda: name_box(view, notebook)},
)
view.show(problem_scene(step.look, problem, answers.get(number)) if problem else None)

with view.buttons():
    if problem and number not in answers:
        ask_for_prediction(problem)
    elif problem:
        if number < n_steps:
            st.button(
                "Next step",
                type="primary",
                on_click=view.state.change,
                args=[{"number": number + 1}],
            )
        lab, exercise = exercises()[step.exercise]
        query = settings_at(step, settings.seed).to_address() | {"step": str(problem.after)}
        st.page_link(lab.script(exercise.view), label="Open this in the lab", query_params=query)
with view.remark():
    if lesson and answers and classroom():
        done = notebook.is_handed_in(*attempt)
        label = "Handed in" if done else f"Hand in {len(answers)} of {n_steps}"
        st.button(
            label, disabled=done, on_click=view.attempt, args=(notebook.hand_in, *attempt, lesson)
        )
    elif answers:
        st.page_link(WORK.script(WORK.headline), label="Save my answers, to hand in")
    with st.popover("Load a lesson", type="tertiary"):
        st.file_uploader(
            "A TOML file, as in docs/teaching.md",
            key="lesson_file",
            on_change=view.attempt,
            args=[load],
        )
