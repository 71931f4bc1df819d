"""Running saved work again. Nothing that the file says of a result or a mark is taken on trust."""

from collections.abc import Mapping
from typing import Any

from engine import InputError
from pages.work.file import Attempt, Work
from ui.jobs.run import ResultOf
from ui.lessons import files
from ui.lessons.files import Lesson
from ui.lessons.marking import Answer, pose
from ui.routes import place_of
from ui.scripts.script import agree, brief, script_of
from ui.settings import Settings

SAME = "✓ The same results"
SHOWN_CHARACTERS = 60


def verdict(address: str, settings: Settings, saved: Mapping[str, Any], result: ResultOf) -> str:
    try:
        found = script_of(*place_of(address), settings, result).numbers
    except InputError as error:
        return f"✗ It does not run: {error}"
    if not saved:
        return "It had no result when it was saved."
    differences = [
        f"{label} was {brief(value, SHOWN_CHARACTERS)}, and is "
        + (brief(found[label], SHOWN_CHARACTERS) if label in found else "missing")
        for label, value in saved.items()
        if not agree(value, found.get(label))
    ]
    return f"✗ It differs. {'; '.join(differences)}." if differences else SAME


def lesson_of(work: Work, attempt: Attempt) -> Lesson:
    if attempt.lesson not in work.lessons or attempt.lesson in files.built_in():
        return files.find_lesson(attempt.lesson)
    content = work.lessons[attempt.lesson].encode()
    if files.id_of(content) != attempt.lesson:
        raise InputError("A lesson in the file is not the one that was answered.")
    return files.parse_lesson(content)


def marked_again(lesson: Lesson, attempt: Attempt, result: ResultOf) -> dict[int, Answer]:
    if not 0 <= attempt.seed <= files.MAX_SEED:
        raise InputError(f"A lesson's seed is from 0 to {files.MAX_SEED}, and not {attempt.seed}.")
    answers = {}
    for number, saved in attempt.answers.items():
        if not 1 <= number <= len(lesson.steps):
            raise InputError(f"“{lesson.title}” has no step {number}.")
        problem = pose(lesson.steps[number - 1], attempt.seed, result)
        answers[number] = Answer.marked(problem, saved.given)
    return answers
