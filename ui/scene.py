"""What the stage shows: a Plotly figure, what changes at each step, and the words beside it."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np

from engine.kernel import Array

MAX_ANIMATED_POINTS = 1500
Figure = dict[str, Any]  # Plotly's own schema; building graph objects would cost more than a rerun
Trace = dict[str, Any]


@dataclass(frozen=True)
class Track:
    """At step s, the attribute at `path` of a trace is `values[starts[s]:stops[s]]`.

    A heatmap's `z` is a square matrix, sent row after row.
    """

    trace: int
    path: str
    values: Array | list[Any]
    starts: Sequence[int]
    stops: Sequence[int]


@dataclass
class Scene:
    """`panel`, `below`, `tables` and `labels` have an entry for each step, or one for all steps.

    A trace whose `meta` is {"sets": name, "reach": pixels} can be clicked: the point's
    `customdata` becomes the value of that setting. Tracks may have more frames than there are
    steps, for `markup.lighting` to show.
    """

    figure: Figure
    description: str  # for screen readers
    panel: list[str] = field(default_factory=list)  # HTML
    below: list[str] = field(default_factory=list)  # HTML
    tables: list[str] = field(default_factory=list)  # HTML that fills the stage under a low figure
    labels: list[str] = field(default_factory=list)  # plain text; two or more bring the player
    tracks: list[Track] = field(default_factory=list)
    step_ms: int = 50
    opening: int | None = None  # the step that it opens on, if not the last
    painted: bool = False  # for speed: assets/paint.js draws the traces that move
    min_width: int = 0  # in pixels; a narrower stage scrolls
    gutter: str = ""  # HTML that stays at the left edge meanwhile
    in_sight: list[float] = field(
        default_factory=list
    )  # each step's place, as a share of the width

    @classmethod
    def of_html(cls, html: str, description: str) -> "Scene":
        """A stage with no plot."""
        return cls({"data": [], "layout": {"height": 0, "font": {}}}, description, tables=[html])

    def add(self, trace: Trace, **by_step: Sequence[Any] | Array) -> int:
        """Add a trace. Each keyword, such as `marker_color`, has an array for each step."""
        self.figure["data"].append(trace)
        for name, frames in by_step.items():
            self._track(name, *_laid_end_to_end(frames))
        return len(self.figure["data"]) - 1

    def add_moving(self, trace: Trace, places: Sequence[Array], **by_step: Sequence[Any]) -> None:
        """Add a trace whose points at step s are the rows (x, y) of `places[s]`."""
        self.add(
            trace, x=[step[:, 0] for step in places], y=[step[:, 1] for step in places], **by_step
        )

    def reveal(self, trace: Trace, counts: Sequence[int] | Array) -> None:
        """Add a trace of which step s shows the first `counts[s]` points."""
        self.add(trace)
        for name in ("x", "y", "text"):
            if name in trace:
                self._track(name, trace[name], [0] * len(counts), [int(n) for n in counts])

    def _track(self, name: str, values: Any, starts: list[int], stops: list[int]) -> None:
        trace, path = len(self.figure["data"]) - 1, name.replace("_", ".")
        self.tracks.append(Track(trace, path, values, starts, stops))

    def at(self, step: int) -> Figure:
        """The figure as the player shows it at one step."""
        data = [dict(trace) for trace in self.figure["data"]]
        for track in self.tracks:
            owner, (*parents, name) = data[track.trace], track.path.split(".")
            for parent in parents:
                owner[parent] = owner = dict(owner.get(parent, {}))
            owner[name] = track.values[track.starts[step] : track.stops[step]]
        return {"data": data, "layout": self.figure["layout"]}

    def frozen(self, step: int, panel: str) -> "Scene":
        """Only one step, with another panel, so that nothing later reaches the browser. -1 shows nothing."""
        if step < 0:
            return replace(Scene.of_html("", self.description), panel=[panel])
        tables = self.tables[min(step, len(self.tables) - 1) :][:1]
        still = Scene(
            self.at(step),
            self.description,
            [panel],
            tables=tables,
            min_width=self.min_width,
            gutter=self.gutter,
        )
        return still.without_clicks()

    def without_clicks(self) -> "Scene":
        """For a page that has not the settings that its marks would change."""
        data = [
            {name: value for name, value in trace.items() if name != "meta"}
            for trace in self.figure["data"]
        ]
        return replace(self, figure=self.figure | {"data": data})

    def to_json(self) -> dict[str, Any]:
        """HTML that is the same as at the step before is sent as null."""
        html = {
            name: [
                None if new == old else new for old, new in pairwise([None, *getattr(self, name)])
            ]
            for name in ("panel", "below", "tables")
        }
        return _packed(vars(self) | html | {"tracks": [vars(track) for track in self.tracks]})


def _laid_end_to_end(frames: Sequence[Any] | Array) -> tuple[Any, list[int], list[int]]:
    """A frame that is the same object as the one before it is sent once."""
    distinct: list[Any] = []
    starts, stops, size = [], [], 0
    for frame in frames:
        if not distinct or frame is not distinct[-1]:
            distinct.append(frame)
            size += len(frame)
        starts.append(size - len(frame))
        stops.append(size)
    if all(isinstance(frame, np.ndarray) for frame in distinct):
        return np.concatenate(distinct), starts, stops
    return [value for frame in distinct for value in frame], starts, stops


def _packed(value: Any) -> Any:
    """JSON in which arrays of numbers are base64 of float32 or uint8."""
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "fiub":
        kind = "u1" if value.dtype == np.uint8 else "f4"
        return {
            "packed": kind,
            "bytes": base64.b64encode(value.astype(f"<{kind}").tobytes()).decode(),
        }
    if isinstance(value, np.ndarray | np.generic):
        return _packed(value.tolist())
    if isinstance(value, dict):
        return {key: _packed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if type(item) in (str, int) else _packed(item) for item in value]
    return None if isinstance(value, float) and not np.isfinite(value) else value
