"""Lessons as TOML files: the built-in ones, and those that users load. docs/teaching.md has the format."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine import InputError
from ui import places
from ui.lessons.problems import exercises
from ui.settings import Settings

MAX_BYTES, MAX_STEPS, MAX_LOADED, MAX_SEED = 30_000, 20, 500, 999
LOADED_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Step:
    look: str  # what to look at
    exercise: str
    settings: Settings
    pick: int


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: list[Step]


def parse_lesson(content: bytes) -> Lesson:
    if len(content) > MAX_BYTES:
        raise InputError(f"A lesson file may have up to {MAX_BYTES:,} bytes.")
    try:
        fields = tomllib.loads(content.decode("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"The lesson is not TOML in UTF-8: {error}.") from error
    _check_fields("The lesson", fields, {"title": str, "step": list}, required=2)
    if not 1 <= len(fields["step"]) <= MAX_STEPS:
        raise InputError(f"A lesson has 1 to {MAX_STEPS} steps, each under [[step]].")
    return Lesson(
        fields["title"], [_step(f"Step {n}", step) for n, step in enumerate(fields["step"], 1)]
    )


@cache
def built_in() -> dict[str, Lesson]:
    """The number in front of a file's name only puts it in order."""
    paths = sorted((places.APP / "lessons").glob("*.toml"))
    return {path.stem.partition("-")[2]: parse_lesson(path.read_bytes()) for path in paths}


def id_of(content: bytes) -> str:
    """It cannot be guessed without the file."""
    return hashlib.sha256(content).hexdigest()[:32]


def keep_lesson(content: bytes) -> str:
    """Returns its id."""
    parse_lesson(content)
    folder, name = places.home() / "lessons", id_of(content)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / name).exists() and len(list(folder.iterdir())) >= MAX_LOADED:
        raise InputError(f"This server holds {MAX_LOADED} loaded lessons, which is its limit.")
    places.write_atomically(folder / name, content, durable=True)
    return name


def find_lesson(name: str) -> Lesson:
    if name in built_in():
        return built_in()[name]
    if text := loaded_text(name):
        return parse_lesson(text.encode())
    raise InputError("That lesson is not on this server.")


def loaded_text(name: str) -> str:
    """Empty unless a lesson of this id has been loaded."""
    path = places.home() / "lessons" / name
    return path.read_bytes().decode() if LOADED_ID.fullmatch(name) and path.exists() else ""


def _step(place: str, fields: Any) -> Step:
    _check_fields(
        place, fields, {"look": str, "exercise": str, "settings": dict, "pick": int}, required=2
    )
    if fields["exercise"] not in exercises():
        raise InputError(
            f"{place}: there is no exercise “{fields['exercise']}”. There are {', '.join(exercises())}."
        )
    kind, changes = exercises()[fields["exercise"]][1].settings, fields.get("settings", {})
    for name, value in changes.items():
        if name not in kind.specs():
            raise InputError(
                f"{place}: this view has no setting “{name}”. It has {', '.join(kind.specs())}."
            )
        try:
            kind.specs()[name].parse(str(value), type(getattr(kind, name)))
        except ValueError as error:
            raise InputError(f"{place}: {name} cannot be “{value}”.") from error
    return Step(fields["look"], fields["exercise"], kind().changed(changes), fields.get("pick", 0))


def _check_fields(place: str, fields: Any, kinds: dict[str, type], required: int) -> None:
    """The first `required` of the fields must be there."""
    named = {
        str: "text in quotes",
        int: "a whole number",
        dict: "a table in braces",
        list: "written [[step]]",
    }
    if not isinstance(fields, dict):
        raise InputError(f"{place} must be a table under [[step]].")
    for name in fields.keys() - kinds.keys():
        raise InputError(f"{place} has “{name}”, and can only have {', '.join(kinds)}.")
    for position, (name, kind) in enumerate(kinds.items()):
        if name not in fields and position < required:
            raise InputError(f"{place} has no {name}.")
        if name in fields and not isinstance(fields[name], kind):
            raise InputError(f"{place}: {name} must be {named[kind]}.")
