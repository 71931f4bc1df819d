"""The frame of every view: question, controls, stage, things to try and an explanation."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InputError
from ui import figures, visits
from ui.address import LabMemory, ViewState, forget_corpus
from ui.controls import control
from ui.corpora import sources
from ui.corpora.sources import Source
from ui.escape import for_html
from ui.jobs import waiting
from ui.jobs.run import Run, Unfinished
from ui.owner import owner_key
from ui.routes import CORPUS, LABS, lab_at
from ui.scene import Scene
from ui.scripts.dialog import show_script
from ui.scripts.script import script_of
from ui.settings import S, Settings
from ui.sharing.classroom import classroom, network_origins
from ui.stage import stage

T = TypeVar("T")
SHARING_NOTE = "Anyone who has this link can read this corpus. Only its owner can change it."


def notice(text: str, kind: str = "info") -> None:
    """A message that may quote users' text. `kind` is "info" or "error"."""
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="notice {kind}" role="{role}">{for_html(text)}</div>')


class View(Generic[S]):
    """Parts have fixed places, so a page may fill them in any order and nothing jumps."""

    def __init__(self, kind: type[S], summary: str) -> None:
        self.lab, name = st.session_state["place"]
        self.name, self._view = f"{self.lab.folder}_{name}", name
        memory = st.session_state.setdefault(f"{self.lab.folder}_memory", LabMemory())
        self.state: ViewState[S] = st.session_state.setdefault(
            f"{self.name}_state", ViewState(kind, memory)
        )
        self.state.read_address(arriving=st.session_state["came_from"] != (self.lab, name))
        self.state.write_address()
        self.source: Source | None = None

        if len(self.lab.views) > 1:
            with st.container(horizontal=True, key="views", gap=None):
                for other, question in self.lab.views.items():
                    st.page_link(
                        self.lab.script(other), label=question, icon="", disabled=other == name
                    )
        with st.container(horizontal=True, vertical_alignment="center", key="heading"):
            st.html(f"<h1>{self.lab.views[name]}</h1><p>{summary}</p>")
            self._picker = st.container(width=270 if self._corpus_fields() else "content")
        self._controls = st.container(key="controls")
        self._messages = st.container(key="messages")
        self._stage = st.container()
        self._tries = st.container(horizontal=True, vertical_alignment="center", key="tries")
        st.html(f'<div class="below" id="below-{self.name}"></div>')
        self._progress = st.container(key="progress")
        if self.state.warning:
            self.say(self.state.warning, "error")

    @property
    def settings(self) -> S:
        return self.state.settings

    def corpus(self) -> Source:
        """The chosen corpus. Its picker goes in the heading."""
        (name,) = self._corpus_fields()
        kind = str(self.settings.specs()[name].corpus_kind)
        try:
            self.source = sources.find(getattr(self.settings, name), kind)
        except InputError as error:
            forget_corpus(getattr(self.settings, name))
            self.state.change({name: getattr(type(self.settings), name)})
            self.state.write_address()
            self.state.warning = f"{error} This is the default corpus instead."
            self.source = sources.find(getattr(self.settings, name), kind)
            self.say(self.state.warning, "error")
        choices = sources.labels([*sources.offered(kind, owner_key()), self.source])
        with self._picker:
            control(self.state, name, choices, self.source.id)
        return self.source

    def controls(
        self,
        widths: Mapping[str, float],
        more: tuple[str, ...] = (),
        choices: Mapping[str, Mapping[Any, str]] | None = None,
        own: Mapping[str, Callable[[], object]] | None = None,
        **automatic: Any,
    ) -> None:
        """A row of controls with these relative widths, and the `more` ones folded away.

        `own` draws the controls that are not settings. Each further keyword is the value that a
        setting left on automatic came to.
        """
        choices = choices or {}
        if not widths:
            return
        shares = [*widths.values(), *([sum(widths.values()) / 9] if more else [])]
        columns = self._controls.columns(shares, vertical_alignment="bottom", gap="medium")
        for name, column in zip(widths, columns, strict=False):
            with column:
                if own and name in own:
                    own[name]()
                    continue
                control(self.state, name, choices.get(name), automatic.get(name))
        if more:
            with columns[-1], st.popover("More", width="stretch"):
                for name in more:
                    control(self.state, name, choices.get(name), automatic.get(name))

    def say(self, text: str, kind: str = "info") -> None:
        with self._messages:
            notice(text, kind)

    def result(self, run: Run[T], activity: str = "") -> T | None:
        """The run's result, or its latest snapshot, or None while there is neither."""
        with self.explaining(), self._progress:
            return waiting.result(run, activity)
        return None

    def finished(self, run: Run[T]) -> T:
        """The run's final result. Until there is one, it ends the `explaining` block that it is in."""
        with self._progress:
            return waiting.finished(run)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Bad input ends the block, and its cause is shown above the picture."""
        try:
            yield
        except Unfinished:
            pass
        except InputError as error:
            self.say(str(error), "error")

    def attempt(self, action: Callable[..., object], *arguments: object) -> None:
        """For a widget's callback: the cause of a refusal is shown until the next change."""
        self.state.warning = ""
        try:
            action(*arguments)
        except InputError as error:
            self.state.warning = str(error)

    def show(self, scene: Scene | None, here: bool = False) -> None:
        """Put a scene on the stage, or `here` in the page.

        Without one, the last picture of the same corpus stays, dimmed.
        """
        last, corpus = f"{self.name}_scene", self.source and self.source.id
        if scene is not None:
            height = figures.HEIGHT if scene.tables else scene.figure["layout"]["height"]
            st.session_state[last] = {
                "scene": scene.to_json(),
                "height": height,
                "cue": self.state.cue,
                "of": corpus,
            }
        if last not in st.session_state or st.session_state[last]["of"] != corpus:
            self._stage.html(_placeholder(waiting.is_waiting()))
            return
        data = st.session_state[last] | {
            "step": self.settings.step,
            "below_id": f"below-{self.name}",
            "origin": network_origins()[0] if classroom() else "",
            "stale": scene is None,
            "has_script": self.lab in LABS,
            "sharing": SHARING_NOTE if self.source and self.source.uploaded else "",
        }
        with st.container() if here else self._stage:
            self.state.wants_script |= stage(f"{self.name}_stage", data, self.state.change)

    def footer(self, tries: Mapping[str, Mapping[str, object]], why: str) -> None:
        """Buttons that each set up something worth seeing, and "Why this works" in Markdown."""
        kept = self.settings.flagged("corpus_kind") | self.settings.flagged("lab_wide")
        start = vars(type(self.settings)()) | kept
        with self._tries:
            st.html("<b>Try this</b>", width="content")
            for label, changes in tries.items():
                st.button(label, on_click=self.state.change, args=({**start, **changes},))
        with st.expander("Why this works"):
            st.markdown(why)
        if self.lab in LABS:
            visits.remember(owner_key(), self.lab.address_of(self._view), self.settings)
        if self.state.wants_script:
            self._open_script()

    def buttons(self) -> DeltaGenerator:
        """The footer's row, for a view that has no things to try."""
        return self._tries

    def remark(self) -> DeltaGenerator:
        """The place at the end of the footer's row of buttons."""
        return self._tries.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="center"
        )

    def button(self, label: str, /, **changes: object) -> None:
        st.button(label, type="tertiary", on_click=self.state.change, args=[changes])

    def link_to_contexts(self, word: str) -> None:
        if self.source and word:
            st.page_link(
                CORPUS.script("contexts"),
                label="See the word in context",
                icon=":material/manage_search:",
                query_params={"corpus": self.source.id, "word": word},
            )

    def link_to_judge(self, method: str) -> None:
        """Send this run to the Rand index lab, with its settings in the link."""
        if self.source:
            run = urlencode(self.settings.for_run().to_address())
            st.page_link(
                lab_at("rand-index").script("judge"),
                label="Judge it by the Rand index",
                query_params={"data": self.source.id, "method": method, "run": run},
            )

    def link_to_classifier(self, training: Settings) -> None:
        """Send word vectors to the classifier lab, with their settings in the link."""
        if self.source:
            query = {
                "start": "retrained",
                "texts": self.source.id,
                "run": urlencode(training.to_address()),
            }
            st.page_link(
                lab_at("classifier").script("train"), label="Tag with them", query_params=query
            )

    def _open_script(self) -> None:
        try:
            show_script(script_of(self.lab, self._view, self.settings, self.finished), self.name)
        except Unfinished:
            self.say("The script will open when the run has finished.")
            return
        except InputError as error:
            self.say(f"These settings have no script. {error}", "error")
        self.state.wants_script = False

    def _corpus_fields(self) -> list[str]:
        return list(self.settings.flagged("corpus_kind"))


def _placeholder(working: bool) -> str:
    text = (
        "The picture will appear here as it is computed. The very first run also compiles the "
        "algorithm; finished runs are kept."
    )
    return (
        f'<div class="placeholder" style="height:{figures.HEIGHT + 44}px">'
        f"{text if working else 'There is nothing to show with these settings.'}</div>"
    )
