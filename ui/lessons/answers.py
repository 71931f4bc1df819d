"""A student's name and marked answers, and what the class has handed in."""

import threading
from datetime import datetime
from typing import Any

import pandas as pd

from engine import InputError
from ui.corpora import store
from ui.lessons.files import Lesson
from ui.lessons.problems import Problem

MAX_ATTEMPTS = 100  # lessons and seeds, for one browser
_WRITING = threading.Lock()  # one browser may have two tabs open


class Notebook:
    """An attempt is a lesson under one seed. A step's first answer is the one that counts."""

    def __init__(self, key: str, lesson_id: str, seed: int) -> None:
        self._own, self._handed = (
            store.notes_path(kind, key, kind) for kind in ("answers", "handed-in")
        )
        self._attempt, self._lesson_id, self._seed = f"{lesson_id} {seed}", lesson_id, seed

    @property
    def name(self) -> str:
        return self._read()["name"]

    @property
    def answers(self) -> dict[str, dict[str, Any]]:
        """By step number, from "1": question, given, answer and right."""
        return self._read()["attempts"].get(self._attempt, {})

    @property
    def is_handed_in(self) -> bool:
        handed = (store.read_notes(self._handed) or {}).get(self._attempt, {})
        return (handed.get("name"), handed.get("answers")) == (self.name, self.answers)

    def set_name(self, name: str) -> None:
        with _WRITING:
            store.write_notes(self._own, self._read() | {"name": " ".join(name.split())})

    def answer(self, step: int, problem: Problem, given: str) -> None:
        marked = {
            "question": problem.question,
            "given": given,
            "answer": problem.written_answer,
            "right": problem.is_right(given),
        }
        with _WRITING:
            notes = self._read()
            notes["attempts"].setdefault(self._attempt, {}).setdefault(str(step), marked)
            if len(notes["attempts"]) > MAX_ATTEMPTS:
                raise InputError(
                    f"One browser can keep {MAX_ATTEMPTS} attempts, and this one has them all."
                )
            store.write_notes(self._own, notes)

    def hand_in(self, lesson: Lesson) -> None:
        if not self.name or not self.answers:
            raise InputError("Give your name and answer a step before you hand in.")
        work = {
            "name": self.name,
            "lesson": lesson.title,
            "lesson id": self._lesson_id,
            "seed": self._seed,
            "time": datetime.now().isoformat(" ", "seconds"),
            "steps": len(lesson.steps),
            "answers": self.answers,
        }
        with _WRITING:
            store.write_notes(
                self._handed, (store.read_notes(self._handed) or {}) | {self._attempt: work}
            )

    def _read(self) -> dict[str, Any]:
        return store.read_notes(self._own) or {"name": "", "attempts": {}}


def class_table() -> tuple[pd.DataFrame, int]:
    """A row for each hand-in, the newest first; and how many files could not be read."""
    rows, damaged = [], 0
    for path in store.notes_path("handed-in", "", "").parent.glob("*.json"):
        try:
            handed = store.read_notes(path)
        except InputError:
            handed, damaged = {}, damaged + 1
        for work in handed.values():
            answers = work.pop("answers")
            row = work | {"right": sum(each["right"] for each in answers.values())}
            for step in sorted(answers, key=int):
                each = answers[step]
                row[f"step {step}"] = (
                    f"✓ {each['given']}"
                    if each["right"]
                    else f"✗ {each['given']} (it is {each['answer']})"
                )
            rows.append(row)
    return pd.DataFrame(sorted(rows, key=lambda row: row["time"], reverse=True)).fillna(""), damaged
