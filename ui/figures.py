"""The parts that all figures are made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.kernel import Array
from ui import theme
from ui.scene import Figure, Trace

HEIGHT = 452  # with the heading, the controls and the player, this fills a 768-pixel screen


Colours = str | Sequence[str]  # for the whole trace, or for each of its points
DASH_SIGNS = {"solid": "━━", "dash": "╍╍", "dot": "···", "dashdot": "╍·╍"}  # for legends
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])  # once round a square


def figure(height: int = HEIGHT, **layout: Any) -> Figure:
    base = {
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "font": {"size": 14, "color": theme.INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": theme.PAPER,
            "bordercolor": theme.FAINT,
            "font": {"color": theme.INK},
        },
        "dragmode": False,
    }
    return {"data": [], "layout": base | layout}


def axis(
    name: str, limits: Sequence[float] | Array, domain: Sequence[float] = (0, 1), /, **more: Any
) -> dict[str, Any]:
    """A named axis with fixed limits, so that it stays still during play."""
    return {
        "title": {"text": name, "font": {"size": 13, "color": theme.MUTED}, "standoff": 4},
        "range": [float(limit) for limit in limits],
        "domain": list(domain),
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": theme.GRID,
        "tickfont": {"size": 12, "color": theme.MUTED},
    } | more


LOG_SCALE = {"type": "log", "exponentformat": "power"}  # its limits are powers of ten


def ticks(names: Sequence[str], places: Array | None = None) -> dict[str, Any]:
    """Axis keywords that put these names at the places, or else at 0, 1, 2 and so on."""
    at = range(len(names)) if places is None else places.tolist()
    return {"tickvals": list(at), "ticktext": list(names)}


def log_ticks(counts: Sequence[int]) -> dict[str, Any]:
    """For an axis on which the logarithms of these counts are plotted."""
    return ticks([f"{count:,}" for count in counts], np.log(counts))


def bare_axis(
    limits: Sequence[float], domain: Sequence[float] = (0, 1), **more: Any
) -> dict[str, Any]:
    """For a direction whose numbers mean nothing, as on a map."""
    return axis("", limits, domain, visible=False, **more)


def padded(values: Array | Sequence[float], share: float = 0.06) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or abs(high) / 10 or 1
    return low - margin, high + margin


def on(panel: int) -> dict[str, str]:
    """The keywords that put a trace on the axes with this number."""
    suffix = str(panel) if panel > 1 else ""
    return {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}


def scatter(mode: str, /, **attributes: Any) -> Trace:
    hover = "text" if "hovertext" in attributes else "none" if "meta" in attributes else "skip"
    return {"type": "scatter", "mode": mode, "hoverinfo": hover} | attributes


def line(colour: str, width: float = 2, dash: str = "solid", /, **attributes: Any) -> Trace:
    return scatter("lines", line={"color": colour, "width": width, "dash": dash}, **attributes)


def bars(colour: Colours, **attributes: Any) -> Trace:
    hover = "x" if attributes.get("orientation") == "h" else "y"
    return {"type": "bar", "marker": {"color": colour}, "hoverinfo": hover} | attributes


def tiles(
    colour: Colours, opacity: Array, x: Array, y: Array, size: tuple[Any, float], **more: Any
) -> Trace:
    """Shaded rectangles of a width and a height, centred on the points."""
    width, height = size
    place = {"x": x, "y": np.full(len(x), height), "base": y - height / 2, "width": width}
    shade = {"color": colour, "opacity": opacity}
    return bars(colour, marker=shade, hoverinfo="skip", **place, **more)


def words(colour: Colours = theme.INK, size: int = 14, /, **attributes: Any) -> Trace:
    """Text at points. Users' text must come through `escape.for_plot`."""
    return scatter("text", textfont={"color": colour, "size": size}, cliponaxis=False, **attributes)


def caption(
    text: str, x: float, y: float, colour: str = theme.INK, /, **more: Any
) -> dict[str, Any]:
    """An annotation, placed in fractions of the plotting area."""
    return {
        "text": text,
        "x": x,
        "y": y,
        "xref": "paper",
        "yref": "paper",
        "xanchor": "left",
        "yanchor": "bottom",
        "showarrow": False,
        "font": {"color": colour, "size": 14},
    } | more


def heading(text: str, x: float, colour: str) -> dict[str, Any]:
    """The name of one of two rival pictures, centred over it."""
    return caption(f"<b>{text}</b>", x, 1, xanchor="center", font={"color": colour, "size": 17})


def key(text: str, x: float, y: float, colour: str) -> dict[str, Any]:
    """A line of a legend, with its top right corner at (x, y)."""
    return caption(text, x, y, xanchor="right", yanchor="top", font={"color": colour, "size": 13})


def place_axes(figure: Figure, panel: int, x: dict[str, Any], y: dict[str, Any]) -> None:
    """Give the figure the pair of axes that `on(panel)` names."""
    names = on(panel)
    figure["layout"][f"xaxis{names['xaxis'][1:]}"] = x | {"anchor": names["yaxis"]}
    figure["layout"][f"yaxis{names['yaxis'][1:]}"] = y | {"anchor": names["xaxis"]}


def two_panels(captions: tuple[str, str], *axes: tuple[dict[str, Any], dict[str, Any]]) -> Figure:
    layout = figure(margin={"l": 44, "r": 12, "t": 28, "b": 44}, annotations=[])
    for panel, (text, (x, y), domain) in enumerate(
        zip(captions, axes, ([0, 0.52], [0.6, 1]), strict=True), 1
    ):
        place_axes(layout, panel, x | {"domain": domain}, y)
        layout["layout"]["annotations"].append(caption(text, domain[0], 1))
    return layout


def legend(entries: Sequence[tuple[str, str]], x: float, y: float) -> list[dict[str, Any]]:
    """A line for each text and its colour, down from the top right corner (x, y)."""
    return [
        key(f"<b>{text}</b>", x, y, colour) | {"yshift": -18 * row}
        for row, (text, colour) in enumerate(entries)
    ]


def segments(starts: Array | Sequence[float], ends: Array | Sequence[float]) -> Array:
    """One coordinate of separate line segments, for a single trace."""
    return np.column_stack([starts, ends, np.full(len(starts), np.nan)]).ravel()


def links(starts: Array, ends: Array) -> Array:
    """Rows (x, y) for a single trace of separate lines between points."""
    return np.column_stack([segments(starts[:, axis], ends[:, axis]) for axis in (0, 1)])


def rectangle(across: Sequence[float], down: Sequence[float]) -> Array:
    """Rows (x, y) of the outline between two limits in each direction."""
    return np.where(CORNERS < 0, (across[0], down[0]), (across[1], down[1]))


def indexed_colours(colours: Sequence[str]) -> dict[str, Any]:
    """Marker keywords under which the colour i, sent as one byte, is `colours[i]`."""
    last = max(len(colours) - 1, 1)
    scale = [[i / last, colours[min(i, len(colours) - 1)]] for i in range(last + 1)]
    return {"colorscale": scale, "cmin": 0, "cmax": last}
