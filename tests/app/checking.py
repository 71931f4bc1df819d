"""What every scene must satisfy."""

import json
import math
import re

import numpy as np
import plotly.graph_objects as go


def check(scene):
    """Plotly accepts the first and the last step, and no step has a broken number."""
    n_steps = max(len(scene.labels), 1)
    for step in {0, n_steps - 1} if scene.figure["data"] else ():
        figure = scene.at(step)
        for trace in figure["data"]:
            if np.ndim(trace.get("z")) == 1:
                trace["z"] = trace["z"].reshape(math.isqrt(len(trace["z"])), -1)
        go.Figure(figure)
    assert len(scene.panel) in (0, 1, n_steps)
    assert all(len(track.starts) >= n_steps for track in scene.tracks)
    json.dumps(scene.to_json(), allow_nan=False)
    assert not re.search(r"\bnan\b", " ".join(scene.panel + scene.labels + scene.below))
    for name, axis in scene.figure["layout"].items():
        if "axis" in name:
            assert np.isfinite(axis["range"]).all()
            assert axis["range"][0] != axis["range"][1]
    return scene
