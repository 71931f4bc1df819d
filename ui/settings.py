"""A view's settings, declared once: they drive its widgets, its address and its cache key."""

import dataclasses
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Spec:
    label: str = ""
    help: str | None = None
    low: float = 0
    high: float = 0
    step: float | None = None
    choices: Mapping[Any, str] | None = None  # each allowed value and its label
    max_length: int = 200
    pattern: str = r"(?s).*"
    widget: str | None = None  # "number", "switch" or "area", where the usual one does not suit
    display_only: bool = False  # it changes the picture, and not the run behind it
    per_corpus: bool = False  # it goes back to its default when the corpus changes
    lab_wide: bool = False  # it follows the visitor to the lab's other views
    clears: tuple[str, ...] = ()  # settings that go back to their defaults when this one changes
    corpus_kind: str | None = None  # it names a corpus, and the choice follows from lab to lab

    def parse(self, text: str, kind: type) -> Any:
        """The value that `text` stands for. Raises ValueError if it is not allowed."""
        value = {"true": True, "false": False}.get(text.lower()) if kind is bool else kind(text)
        if self.choices is not None:
            allowed = value in self.choices
        elif kind is str:
            value = unicodedata.normalize("NFC", text)
            allowed = len(text) <= self.max_length and bool(re.fullmatch(self.pattern, text))
        else:
            allowed = value is not None and (kind is bool or self.low <= value <= self.high)
        if not allowed:
            raise ValueError(text)
        return value


def setting(default: T, label: str = "", **spec: Any) -> T:
    """A field of a `Settings` class. The keywords are those of `Spec`."""
    return dataclasses.field(default=default, metadata={"spec": Spec(label, **spec)})


def seed_setting(default: int = 0, **spec: Any) -> int:
    help_text = "The same seed gives the same run."
    return setting(default, "Seed", low=0, high=9999, widget="number", help=help_text, **spec)


def corpus_setting(kind: str, default: str, label: str = "Corpus", **spec: Any) -> str:
    return setting(default, label, pattern=r"[\w-]{1,40}", corpus_kind=kind, **spec)


@dataclass(frozen=True)
class Settings:
    step: int = setting(-1, low=-1, high=100_000, display_only=True)  # -1: the opening step

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        return {field.name: field.metadata["spec"] for field in dataclasses.fields(cls)}

    @classmethod
    def from_address(cls, query: Mapping[str, str]) -> Self:
        return cls().changed(query)

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Unknown names are ignored, and a value out of range falls back to its default."""
        values = {}
        for name, spec in self.specs().items():
            if name in changes:
                default = getattr(type(self), name)
                try:
                    values[name] = spec.parse(str(changes[name]), type(default))
                except ValueError:
                    values[name] = default
        return dataclasses.replace(self, **values).settled()

    def settled(self) -> Self:
        """A view whose settings depend on each other puts them in order here."""
        return self

    def written(self) -> dict[str, str]:
        values = {name: getattr(self, name) for name in self.specs()}
        return {
            name: str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in values.items()
        }

    def to_address(self) -> dict[str, str]:
        """The settings that differ from their defaults."""
        return {
            name: text
            for name, text in self.written().items()
            if getattr(self, name) != getattr(type(self), name)
        }

    def part(self, kind: type["S"]) -> "S":
        """Those of these settings that a class of settings has and that its run depends on."""
        return kind(**{name: getattr(self, name) for name in kind.specs()}).for_run()

    def flagged(self, flag: str) -> dict[str, Any]:
        """The settings whose `Spec` has this flag."""
        return {
            name: getattr(self, name) for name, spec in self.specs().items() if getattr(spec, flag)
        }

    def for_run(self) -> Self:
        """What a run depends on: these settings with the display-only ones at their defaults."""
        return self.reset("display_only")

    def reset(self, flag: str) -> Self:
        """With the default for every setting whose `Spec` has this flag."""
        return dataclasses.replace(
            self, **{name: getattr(type(self), name) for name in self.flagged(flag)}
        )


S = TypeVar("S", bound=Settings)
