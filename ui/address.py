"""Keeps a view's settings, the visitor's session and the browser's address in step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Generic

import streamlit as st

from ui.corpora import sources
from ui.settings import S


def chosen_corpora() -> dict[str, str]:
    """The corpus that this visitor last chose, of each kind."""
    return st.session_state.setdefault("chosen_corpora", {})


def choose_corpus(kind: str, corpus_id: str) -> None:
    chosen_corpora().update({kind: corpus_id, "any": corpus_id})
    # The map of words takes a text or imported vectors, and shares a text with the other labs.
    if kind == "documents":
        chosen_corpora()["vectors"] = corpus_id
    elif kind == "vectors" and sources.holds(corpus_id, "documents"):
        chosen_corpora()["documents"] = corpus_id


def forget_corpus(corpus_id: str) -> None:
    for kind in [kind for kind, chosen in chosen_corpora().items() if chosen == corpus_id]:
        del chosen_corpora()[kind]


@dataclass
class LabMemory:
    """The `lab_wide` settings. Those of a corpus, such as its stop words, wait for a return to it."""

    settings: dict[str, object] = field(default_factory=dict)
    by_corpus: dict[str, dict[str, object]] = field(default_factory=dict)


class ViewState(Generic[S]):
    """One visitor's settings for one view. It outlives a visit to another page."""

    def __init__(self, kind: type[S], lab: LabMemory) -> None:
        self.settings, self._lab = kind(), lab
        self.cue = 0  # counts the times that the player was sent to `settings.step`
        self.warning = ""  # shown until the next change
        self.wants_script = False  # until its run has finished, or the next change
        self._written: dict[str, str] | None = None
        self._changed = False

    def change(self, changes: Mapping[str, object]) -> None:
        before, after = self.settings, self.settings.changed(changes)
        recued = "step" in changes
        for name, spec in after.specs().items():
            if getattr(before, name) == getattr(after, name):
                continue
            recued |= "step" in spec.clears
            cleared = {
                other: getattr(type(after), other)
                for other in spec.clears
                if other in after.specs()
            }
            after = after.changed({**cleared, **changes}) if cleared else after
            if spec.corpus_kind:
                after = after.reset("per_corpus").changed(
                    {**self._lab.by_corpus.get(getattr(after, name), {}), **changes}
                )
                choose_corpus(spec.corpus_kind, getattr(after, name))
        if "step" not in changes:
            after = replace(after, step=-1)
        self.cue += recued or before.for_run() != after.for_run()
        self.settings, self._changed, self.warning = after, True, ""
        self.wants_script = False
        shared = after.flagged("lab_wide")
        self._lab.settings.update(shared)
        for corpus in after.flagged("corpus_kind").values():
            own = {name: shared[name] for name in after.flagged("per_corpus") if name in shared}
            self._lab.by_corpus.setdefault(corpus, {}).update(own)

    def read_address(self, arriving: bool) -> None:
        """Follow a link or the Back button; on arrival by the menu, follow the lab and the corpus."""
        specs = self.settings.specs()
        query = {name: value for name, value in st.query_params.items() if name in specs}
        moved = {name: query[name] for name in query.keys() - {"step"}} != self._written
        if query if arriving else moved and not self._changed:
            self.change(vars(type(self.settings).from_address(query)))
        elif arriving:
            chosen = dict(chosen_corpora())
            shared = self.settings.flagged("lab_wide").keys() & self._lab.settings.keys()
            self.change({name: self._lab.settings[name] for name in shared})
            chosen_corpora().update(chosen)
            kinds = {name: spec.corpus_kind for name, spec in specs.items()}
            self.change({name: chosen[kind] for name, kind in kinds.items() if kind in chosen})
        self._changed = False

    def write_address(self) -> None:
        """The player writes `step` itself, so that stepping needs no rerun."""
        wanted = replace(self.settings, step=-1).to_address()
        if wanted != {name: value for name, value in st.query_params.items() if name != "step"}:
            st.query_params.from_dict(wanted)
        self._written, self._changed = wanted, False
