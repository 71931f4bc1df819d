import math
import re

import pytest

from engine import InputError
from tests.app.checking import check
from ui.lessons import files
from ui.lessons.answers import Notebook, class_table, handed_in
from ui.lessons.marking import Answer, pose
from ui.lessons.problems import Problem, exercises, read_number
from ui.places import APP
from ui.routes import LABS

MANUAL = (APP / "docs" / "teaching.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]


def by_hand(worked):
    """The arithmetic at the end of a worked answer, if it has any."""
    text = re.split("[=:]", worked)[-1].replace("<sup>", "**(").replace("</sup>", ")")
    text = text.translate(str.maketrans({"−": "-", "×": "*", "²": "**2"}))
    return (
        eval(text, {"exp": math.exp})
        if re.fullmatch(r"(?:[-+*/(),. \de]|exp|max)+", text)
        else None
    )


@pytest.mark.parametrize("name", files.built_in())
@pytest.mark.parametrize("seed", [0, 1])
def test_each_step_is_posed_and_its_worked_answer_is_marked_right(result, name, seed):
    lesson, questions = files.built_in()[name], set()
    assert 5 <= len(lesson.steps) <= 8
    for step in lesson.steps:
        problem = pose(step, seed, result)
        assert not check(problem.scene.frozen(problem.before, "")).tracks
        assert problem.before <= problem.after < max(len(problem.scene.labels), 1)
        assert problem.is_right(problem.written_answer)
        if not problem.choices:
            assert not problem.is_right(str(problem.answer * 1.1 + 0.01))
            if (value := by_hand(problem.worked)) is not None:
                assert problem.is_right(str(value)), problem.worked
        questions.add((problem.given, problem.question, problem.answer))
    assert len(questions) == len(lesson.steps)


def test_every_lab_has_a_lesson_and_the_manual_lists_every_exercise():
    used = {step.exercise for lesson in files.built_in().values() for step in lesson.steps}
    assert used == set(exercises()) == set(re.findall(r"`([\w-]+/\w+)`", MANUAL)) - {"1/4"}
    assert {name.partition("/")[0] for name in used} == {lab.address for lab in LABS}


def test_a_loaded_lesson_is_found_by_its_id_however_it_was_saved():
    name = files.keep_lesson(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert files.find_lesson(name) == files.parse_lesson(EXAMPLE.encode())
    assert files.find_lesson(name).steps[0].settings.temperature == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pick = 2", "pick = ", "line 7"),
        ("pick = 2", 'pick = "2"', "Step 1: pick must be a whole number"),
        ("look", "lok", "Step 1 has “lok”"),
        ("acceptance", "accept", "Step 1: there is no exercise"),
        ("temperature", "heat", "Step 1: this view has no setting “heat”"),
        ("= 3", "= 30", "Step 1: temperature cannot be “30”"),
        ('title = "A hot start"', "", "has no title"),
    ],
)
def test_a_mistake_in_a_lesson_is_reported_with_its_place(old, new, message):
    with pytest.raises(InputError, match=message):
        files.parse_lesson(EXAMPLE.replace(old, new).encode())


def test_the_first_answer_counts_and_only_what_is_handed_in_is_listed():
    assert {read_number(text) for text in ("0.25", " 0,25", "1/4", "25 %", "2.5e−1")} == {0.25}
    problem, lesson = Problem(None, 0, 0, "", "How many?", 24, ""), files.built_in()["rand-index"]
    mine, theirs = Notebook("a"), Notebook("b")
    for notebook, given in ((mine, "23"), (mine, "24"), (theirs, "24")):
        notebook.add_answers("rand-index", 0, {1: Answer.marked(problem, given)})
    mine.set_name("An")
    mine.hand_in("rand-index", 0, lesson)
    assert mine.is_handed_in("rand-index", 0)
    mine.add_answers("rand-index", 0, {2: Answer.marked(problem, "24")})
    assert not mine.is_handed_in("rand-index", 0)
    assert class_table(handed_in()[0])[["name", "right", "step 1"]].to_numpy().tolist() == [
        ["An", 0, "✗ 23 (it is 24)"]
    ]
    mine.hand_in("rand-index", 0, lesson)
    assert class_table(handed_in()[0])["right"].tolist() == [1]
    assert mine.answers("rand-index", 1) == {}
