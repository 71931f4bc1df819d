"""A guided lesson: look, predict, and then see."""

from dataclasses import replace

import streamlit as st

from pages.lessons.settings import LessonSettings
from ui import markup, theme
from ui.escape import for_html
from ui.lessons import files
from ui.lessons.answers import Notebook
from ui.lessons.problems import Problem, exercises
from ui.owner import owner_key
from ui.sharing.classroom import classroom
from ui.view import View

view = View(
    LessonSettings,
    "Each step stops a real run just before something happens. Predict it, and then see.",
)
settings = view.settings
notebook = Notebook(owner_key(), settings.lesson, settings.seed)
lesson, problem, answers, name = None, None, {}, ""
with view.explaining():
    answers, name = notebook.answers, notebook.name
    lesson = files.find_lesson(settings.lesson)
    number = min(settings.number, len(lesson.steps))
    step = lesson.steps[number - 1]
    (lab, exercise), own = exercises()[step.exercise], step.settings
    own = own.changed({"seed": getattr(own, "seed", 0) + settings.seed})
    if (result := view.result(exercise.run(own)) if exercise.run else True) is not None and getattr(
        result, "finished", True
    ):
        problem = exercise.pose(own, result, step.pick + settings.seed)


def name_box() -> None:
    st.text_input(
        "Your name",
        name,
        max_chars=60,
        key="student",
        on_change=lambda: view.attempt(notebook.set_name, st.session_state["student"]),
    )


def record(posed: Problem, key: str) -> None:
    if given := (st.session_state[key] or "").strip():
        view.attempt(notebook.answer, number, posed, given)
        view.state.cue += 1


def load(key: str) -> None:
    if file := st.session_state[key]:
        view.attempt(lambda: view.state.change({"lesson": files.keep_lesson(file.getvalue())}))


titles = {key: each.title for key, each in files.built_in().items()} | (
    {settings.lesson: lesson.title} if lesson else {}
)
if list(titles.values()).count(titles.get(settings.lesson, "")) > 1:
    titles[settings.lesson] += " (loaded)"
marks = {str(n): "✓" if each["right"] else "✗" for n, each in answers.items()}
numbers = {
    n: f"{n}{marks.get(str(n), '')}" for n in range(1, len(lesson.steps) + 1 if lesson else 2)
}
view.controls(
    {"lesson": 3, "number": 4, "seed": 1.5, "name": 2.2},
    (),
    {"lesson": titles, "number": numbers},
    {"name": name_box},
)

if lesson and problem:
    marked, look = answers.get(str(number)), markup.text(for_html(step.look))
    question = markup.title(for_html(problem.question))
    if marked:
        verdict = "Right:" if marked["right"] else f"You said {for_html(marked['given'])}. It is"
        verdict = markup.coloured(
            f"{verdict} {for_html(problem.written_answer)}.",
            theme.BLUE if marked["right"] else theme.HOT,
        )
        told = question + markup.text(verdict) + markup.formula(problem.worked, small=True)
        scene = replace(
            problem.scene.without_clicks(),
            panel=[told + panel for panel in problem.scene.panel],
            opening=problem.after,
        )
    else:
        scene = problem.scene.frozen(
            problem.before, look + markup.formula(problem.given, small=True) + question
        )
    view.show(scene)
else:
    view.show(None)

with view.buttons():
    if lesson and problem and not marked:
        key = f"prediction {settings.lesson} {settings.seed} {number}"
        with (
            st.form(f"form {key}", border=False, width=520),
            st.container(horizontal=True, vertical_alignment="center"),
        ):
            if problem.choices:
                st.selectbox(
                    "Your prediction",
                    problem.choices,
                    None,
                    key=key,
                    placeholder="Your prediction",
                    label_visibility="collapsed",
                )
            else:
                st.text_input(
                    "Your prediction",
                    max_chars=30,
                    key=key,
                    placeholder="Your prediction",
                    label_visibility="collapsed",
                )
            st.form_submit_button("Check", type="primary", on_click=record, args=(problem, key))
    elif lesson and problem:
        if number < len(lesson.steps):
            st.button(
                "Next step",
                type="primary",
                on_click=view.state.change,
                args=[{"number": number + 1}],
            )
        st.page_link(
            lab.script(exercise.view),
            label="Open this in the lab",
            query_params={**own.to_address(), "step": str(problem.after)},
        )
with view.remark():
    if lesson and classroom() and answers:
        done = notebook.is_handed_in
        label = "Handed in" if done else f"Hand in {len(answers)} of {len(lesson.steps)}"
        st.button(label, disabled=done, on_click=view.attempt, args=(notebook.hand_in, lesson))
    with st.popover("Load a lesson", type="tertiary"):
        st.file_uploader(
            "A TOML file, as in docs/teaching.md",
            key="lesson_file",
            on_change=load,
            args=["lesson_file"],
        )
