"""Posing a lesson's step on its run, and marking what a student predicted."""

from dataclasses import dataclass

from ui.jobs.run import ResultOf
from ui.lessons.files import Step
from ui.lessons.problems import Problem, exercises
from ui.settings import Settings


@dataclass(frozen=True)
class Answer:
    question: str
    given: str
    answer: str
    right: bool

    @classmethod
    def marked(cls, problem: Problem, given: str) -> "Answer":
        return cls(problem.question, given, problem.written_answer, problem.is_right(given))


def settings_at(step: Step, seed: int) -> Settings:
    return step.settings.changed({"seed": getattr(step.settings, "seed", 0) + seed})


def pose(step: Step, seed: int, result: ResultOf) -> Problem:
    exercise, settings = exercises()[step.exercise][1], settings_at(step, seed)
    found = result(exercise.run(settings)) if exercise.run else None
    return exercise.pose(settings, found, step.pick + seed)
