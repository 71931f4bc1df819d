"""What every view of the visitor's model does first: fetch the run, its names and its controls."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.topics import names, runs
from pages.topics.reading import TopicReading
from ui.corpora import store
from ui.owner import owner_key
from ui.view import View


class Visit:
    def __init__(self, view: View[Any]) -> None:
        self.view, self.source = view, view.corpus()
        self.run = runs.topics(self.source, view.settings)
        self._path = store.notes_path(self.source.id, owner_key(), "topic-names")
        given = []
        with view.explaining():
            given = names.load(self._path)
        topics = view.result(self.run)
        self.reading = TopicReading(topics, view.settings.topic, given) if topics else None
        if topics and topics.finished and (topic := self._followed()):
            view.state.change({"topic": topic, "step": view.settings.step})
            view.state.write_address()
            self.reading = TopicReading(topics, topic, given)
        if self.reading and self.reading.topics.finished:
            shown = names.Name("shown", self.reading.anchors[self.reading.chosen])
            st.session_state["topic_shown"] = (
                self.source.id,
                view.settings.topic,
                self.run.key,
                shown,
            )

    def controls(
        self,
        widths: Mapping[str, float],
        more: tuple[str, ...] = (),
        choices: Mapping[str, Mapping[Any, str]] | None = None,
        **automatic: Any,
    ) -> None:
        """The model's own settings go under More, unless they are in the row."""
        reading, settings = self.reading, self.view.settings
        automatic |= {
            "topic": reading.chosen + 1 if reading else 0,
            "k": settings.k or (reading.n_topics if reading else 12),
            "sweeps": settings.sweeps or (reading.model.n_sweeps if reading else 200),
            "beta": settings.beta or (reading.model.beta if reading else 0.01),
        }
        self.view.controls(
            widths,
            (*more, *(name for name in runs.MODEL_CONTROLS if name not in widths)),
            {"topic": reading.titles() if reading else {0: "…"}, **(choices or {})},
            {"name": self._name_box},
            **automatic,
        )

    def offer_to_confirm(self) -> None:
        match = self.reading and self.reading.matches.get(self.reading.chosen)
        if match and match.doubtful:
            st.button(
                "Keep this name", type="tertiary", on_click=self._rename, args=[match.name.text]
            )

    def _followed(self) -> int | None:
        """Retraining renumbers the topics, so the choice moves to the one most like the last shown."""
        corpus, topic, key, shown = st.session_state.get("topic_shown", (None,) * 4)
        if (
            not self.reading
            or (corpus, topic) != (self.source.id, self.view.settings.topic)
            or key == self.run.key
        ):
            return None
        return next((topic + 1 for topic in names.matched([shown], self.reading.anchors)), None)

    def _name_box(self) -> None:
        reading = self.reading
        match = reading.matches.get(reading.chosen) if reading else None
        text = match.name.text if match else ""
        key = f"name_{hash((self.run.key, reading and reading.chosen, text))}"

        def changed() -> None:
            if st.session_state[key] != text:
                self._rename(st.session_state[key])

        st.text_input(
            "Name this topic",
            text,
            max_chars=40,
            key=key,
            on_change=changed,
            disabled=not reading,
            help="Names are kept for this browser, and are in no link.",
        )

    def _rename(self, text: str) -> None:
        if reading := self.reading:
            self.view.attempt(
                names.rename,
                self._path,
                reading.anchors[reading.chosen],
                text,
                reading.matches.get(reading.chosen),
            )
