"""A student's name and marked answers, and what the class has handed in."""

import threading
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

import msgspec
import pandas as pd

from engine import InputError
from ui.corpora import store
from ui.lessons.files import Lesson
from ui.lessons.marking import Answer

MAX_ATTEMPTS = 100  # lessons and seeds, for one browser
MAX_NAME = 60
_WRITING = threading.Lock()  # one browser may have two tabs open


@dataclass(frozen=True)
class HandIn:
    name: str
    lesson: str
    lesson_id: str
    seed: int
    time: str
    steps: int
    answers: dict[int, Answer]


class Notebook:
    """An attempt is a lesson under one seed. A step's first answer is the one that counts."""

    def __init__(self, key: str) -> None:
        self._own = store.notes_path("answers", key, "answers")
        self._handed = store.notes_path("handed-in", key, "handed-in")

    @property
    def name(self) -> str:
        return self._read()["name"]

    def attempts(self) -> dict[tuple[str, int], dict[int, Answer]]:
        """By lesson and seed, and then by step."""
        found = {}
        for attempt, answers in self._read()["attempts"].items():
            lesson_id, seed = attempt.split()
            found[lesson_id, int(seed)] = {int(n): Answer(**each) for n, each in answers.items()}
        return found

    def answers(self, lesson_id: str, seed: int) -> dict[int, Answer]:
        return self.attempts().get((lesson_id, seed), {})

    def set_name(self, name: str) -> None:
        with _WRITING:
            store.write_notes(self._own, self._read() | {"name": " ".join(name.split())[:MAX_NAME]})

    def add_answers(self, lesson_id: str, seed: int, answers: Mapping[int, Answer]) -> None:
        with _WRITING:
            notes = self._read()
            kept = notes["attempts"].setdefault(f"{lesson_id} {seed}", {})
            for step, answer in answers.items():
                kept.setdefault(str(step), asdict(answer))
            if len(notes["attempts"]) > MAX_ATTEMPTS:
                raise InputError(
                    f"One browser can keep {MAX_ATTEMPTS} attempts, and this one has them all."
                )
            store.write_notes(self._own, notes)

    def hand_in(self, lesson_id: str, seed: int, lesson: Lesson) -> None:
        answers, time = self.answers(lesson_id, seed), datetime.now().isoformat(" ", "seconds")
        if not self.name or not answers:
            raise InputError("Give your name and answer a step before you hand in.")
        work = HandIn(self.name, lesson.title, lesson_id, seed, time, len(lesson.steps), answers)
        with _WRITING:
            before = store.read_notes(self._handed) or {}
            store.write_notes(self._handed, before | {f"{lesson_id} {seed}": asdict(work)})

    def is_handed_in(self, lesson_id: str, seed: int) -> bool:
        return any(
            (work.name, work.lesson_id, work.seed, work.answers)
            == (self.name, lesson_id, seed, self.answers(lesson_id, seed))
            for work in _hand_ins(store.read_notes(self._handed) or {})
        )

    def _read(self) -> dict[str, Any]:
        return store.read_notes(self._own) or {"name": "", "attempts": {}}


def handed_in() -> tuple[list[HandIn], int]:
    """Everyone's hand-ins, and how many files could not be read."""
    found, damaged = [], 0
    for path in store.notes_path("handed-in", "", "").parent.glob("*.json"):
        try:
            found += _hand_ins(store.read_notes(path))
        except (InputError, msgspec.ValidationError):
            damaged += 1
    return found, damaged


def class_table(hand_ins: list[HandIn]) -> pd.DataFrame:
    """A row for each, the newest first."""
    steps = sorted({step for work in hand_ins for step in work.answers})
    return pd.DataFrame(
        {
            "name": work.name,
            "lesson": work.lesson,
            "seed": work.seed,
            "right": sum(answer.right for answer in work.answers.values()),
            "of": work.steps,
            **{f"step {step}": _cell(work.answers.get(step)) for step in steps},
            "time": work.time,
            "lesson id": work.lesson_id,
        }
        for work in sorted(hand_ins, key=lambda work: work.time, reverse=True)
    )


def _cell(answer: Answer | None) -> str:
    if answer is None:
        return ""
    return f"✓ {answer.given}" if answer.right else f"✗ {answer.given} (it is {answer.answer})"


def _hand_ins(notes: Any) -> list[HandIn]:
    return list(msgspec.convert(notes, dict[str, HandIn], str_keys=True).values())
