"""A script under construction: its code, the data that it reads, and the numbers that it prints."""

import io
import json
import math
import zipfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import cleandoc
from typing import Any, get_type_hints

import numpy as np

import engine
from engine.corpus import Corpus
from ui.corpora import store
from ui.corpora.sources import Source
from ui.jobs.run import ResultOf
from ui.routes import Lab
from ui.scripts.code import LINE_LENGTH, imports_for, keywords
from ui.settings import Settings
from ui.spacing import shortened

TOLERANCE = 1e-6
ONE_THREAD = "threadpool_limits(1)  # as in the lab: more threads would add in another order"


class Script:
    """A lab's `scripts.py` has a function for each view, which fills in one of these."""

    def __init__(self, title: str, result: ResultOf) -> None:
        self.title, self.result = title, result
        self.numbers: dict[str, Any] = {}  # what the lab's own run gave, by label
        self._blocks: list[str] = []
        self._prints: list[str] = []
        self._files: dict[str, Callable[[], bytes]] = {}
        self._has_corpus = False

    def add(self, *lines: str) -> None:
        """A paragraph of code. Users' text goes in only as its `repr`."""
        self._blocks.append("\n".join(lines))

    def define(self, code: str) -> None:
        """A paragraph written as an indented string."""
        self.add(cleandoc(code))

    def use_one_thread(self) -> None:
        """For a run with large matrix products."""
        if ONE_THREAD not in self._blocks:
            self._blocks.insert(0, ONE_THREAD)

    def report(self, label: str, code: str, value: Any) -> None:
        """Print `code`, which must come to `value`."""
        self.numbers[label] = plain(value)
        known = brief(self.numbers[label], LINE_LENGTH - 12)
        self._prints.append(f"# The lab: {known}\nprint({label + ':'!r}, {code})")

    def attach(self, name: str, value: Any) -> None:
        """The script gets `value` under this name, from a JSON file beside it."""
        self._files[f"{name}.json"] = lambda: json.dumps(value).encode()
        self.add(f"{name} = json.loads(Path(__file__).with_name('{name}.json').read_bytes())")

    def attach_content(self, name: str, source: Source, tag_column: str = "") -> None:
        """What was read from the source's files, so that no choice of the reader is made again."""
        content = self.result(source.content(tag_column))
        self.attach(name, content.data | {"metadata": content.metadata})
        self._blocks[-1] = f"# {f'{source.name}. {source.credit}'.strip()!r}\n{self._blocks[-1]}"

    def attach_files(self, name: str, source: Source) -> str:
        """Returns the code for an upload's files, as a reader takes them."""
        record, parts = store.require(source.id), []
        for number, file_name in enumerate(record.file_names):
            self._files[f"{name}-{number}"] = partial(store.original_file, record, number)
            content = f"Path(__file__).with_name('{name}-{number}').read_bytes()"
            parts.append(f"NamedBytes({file_name!r}, {content})")
        return f"[{', '.join(parts)}]"

    def corpus(self, source: Source) -> Corpus:
        """Defines `corpus`, once."""
        if not self._has_corpus:
            self._has_corpus = True
            lines = ["texts, metadata = state_of_the_union()"]
            if source.id != "sotu":
                self.attach_content("documents", source)
                texts = {
                    "tagged": "[' '.join(words) for words in documents['sentences']]",
                    "pairs": "documents['sources']",
                }.get(source.kind, "documents['texts']")
                lines = [f"texts, metadata = {texts}, documents['metadata']"]
            arguments = ", ".join(filter(None, ["texts, metadata", keywords(source.preparation)]))
            self.add(*lines, f"corpus = Corpus.from_texts({arguments})")
        return self.result(source.corpus())

    def text(self) -> str:
        body = "\n\n".join([*self._blocks, "\n".join(self._prints)])
        head = f'"""{self.title} A run of Lexiscope {engine.__version__}, on its engine alone."""'
        return "\n\n".join([head, "\n".join(imports_for(body)), body]) + "\n"

    @property
    def has_data(self) -> bool:
        return bool(self._files)

    def content(self, name: str) -> bytes:
        """The script, or a zip of it and its data."""
        if not self.has_data:
            return self.text().encode()
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(f"{name}.py", self.text())
            for file_name, make in self._files.items():
                archive.writestr(file_name, make())
        return content.getvalue()


def script_of(lab: Lab, view: str, settings: Settings, result: ResultOf) -> Script:
    script = Script(lab.views[view], result)
    _writer(lab, view)(script, settings)
    return script


def settings_of(lab: Lab, view: str) -> type[Settings]:
    return get_type_hints(_writer(lab, view))["settings"]


def _writer(lab: Lab, view: str) -> Callable[[Script, Any], None]:
    return getattr(import_module(f"pages.{lab.folder}.scripts"), view)


def plain(value: Any) -> Any:
    """As JSON holds it. A number that is not finite becomes its name."""
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def agree(first: Any, second: Any) -> bool:
    """Of two `plain` values."""
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(agree, first, second))
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=TOLERANCE, abs_tol=1e-12)
    return bool(first == second)


def brief(value: Any, length: int) -> str:
    """A `plain` value on one line."""

    def written(item: Any) -> str:
        if isinstance(item, list):
            return f"[{', '.join(map(written, item[:length]))}]"
        return f"{item:.7g}" if isinstance(item, float) else repr(item)

    return shortened(written(value), length)
