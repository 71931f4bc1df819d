"""Two clusterings of the same points, side by side."""

import numpy as np

from engine.clustering import Step
from engine.kernel import Array
from pages.annealing import data as points
from pages.annealing.data import PointSet
from pages.annealing.history import add_history
from pages.annealing.runs import Race
from pages.annealing.verdict import race_panel
from ui import figures, markup, spacing, theme
from ui.escape import for_html, for_plot
from ui.markup import number
from ui.scene import MAX_ANIMATED_POINTS, Scene

MOST_SPOKES = 400
PANEL_PIXELS = (410.0, 225.0)
Limits = tuple[tuple[float, float], tuple[float, float]]


def race_scene(race: Race, limits: Limits | None = None) -> Scene:
    """`limits` fix the view; without them it fits the points."""
    model, data = race.annealing, race.data
    times, kmeans, annealing = _frames(race)
    drawn = np.sort(
        np.random.default_rng(0).permutation(len(data.points))[: MAX_ANIMATED_POINTS // 2]
    )
    plane, remarks = _plane(race)
    origin = 0 if limits else data.points.mean(axis=0)  # the browser gets only float32

    def flat(rows: Array) -> Array:
        return (rows - origin) @ plane

    xy = flat(data.points[drawn])
    limits = limits or (figures.padded(xy[:, 0]), figures.padded(xy[:, 1]))
    scene = _two_panels(limits, same_scale=data.points.shape[1] == 2)
    parts = model.steps_per_temperature
    scene.step_ms = 45 if parts > 1 else 400
    scene.labels = [
        f"Step {-(-i // parts)} · T = {number(step.temperature)}" if i else "The same start"
        for i, step in zip(times[:-1], annealing, strict=False)
    ] + ["The best state seen"]
    for panel, steps in enumerate((kmeans, annealing), start=1):
        _add_clusters(scene, panel, steps, xy, drawn, {id(s): flat(s.centers) for s in steps})
    moved = [flat(data.points[[step.move.point] if step.move else []]) for step in annealing]
    ring = {"symbol": "circle-open", "size": 20, "color": theme.HOT}
    scene.add_moving(figures.scatter("markers", marker=ring, **figures.on(2)), moved)
    if race.names:
        _add_names(scene, race.names, flat(model.cluster_centers_), limits)
    add_history(scene, race, np.array(times))

    if len(drawn) < len(data.points):
        remarks += f" All {len(data.points):,} are clustered; {len(drawn)} a side are animated."
    if model.trace_.thinned:
        remarks += f" One frame in {model.trace_.stride} was kept."
    scene.panel = [
        race_panel(race, left, right, last=right is annealing[-1]) + markup.note(remarks)
        for left, right in zip(kmeans, annealing, strict=True)
    ]
    return scene


def drawing_scene(data: PointSet, race: Race | None) -> Scene:
    """The race on a sheet that takes clicks. With too few points to cluster, only the sheet."""
    width, height = points.COLUMNS * points.CELL, points.ROWS * points.CELL
    limits = ((-0.2, width + 0.1), (-0.2, height + 0.1))
    scene = race_scene(race, limits) if race else _two_panels(limits, same_scale=True)
    places = [f"{x:02}{y:02}" for x in range(points.COLUMNS) for y in range(points.ROWS)]
    x, y = np.array([points.place_of(place) for place in places]).T
    edge = figures.rectangle(*limits)
    for axes in (figures.on(1), figures.on(2)):
        scene.add(figures.line(theme.FAINT, 2, x=edge[:, 0], y=edge[:, 1], **axes))
        if not race:
            dots = {
                "x": data.points[:, 0],
                "y": data.points[:, 1],
                "marker": {"color": theme.MUTED},
            }
            scene.add(figures.scatter("markers", **dots, **axes))
        grid = {"customdata": places, "meta": {"sets": "place", "reach": 20}, "visible": False}
        scene.add(figures.scatter("markers", x=x, y=y, **grid, **axes))
    scene.panel = scene.panel or [
        markup.text("Click in a frame. The race starts once there are k points.")
    ]
    return scene


def _frames(race: Race) -> tuple[list[int], list[Step], list[Step]]:
    """For each frame: its step of the annealing trace, and the state of each method."""
    kmeans, model = race.kmeans, race.annealing
    times = [i for i, step in enumerate(model.trace_.steps) if step.labels is not None]
    settled = Step(kmeans.inertia_, kmeans.cluster_centers_, kmeans.labels_)
    iterations = [step for step in kmeans.trace_.steps[:-1] if step.labels is not None]
    turns = [-(-i // model.steps_per_temperature) for i in times]  # an iteration a temperature
    left = [iterations[turn] if turn < len(iterations) else settled for turn in turns]
    right = [model.trace_.steps[i] for i in times]
    best = Step(model.inertia_, model.cluster_centers_, model.labels_)
    return [*times, len(model.trace_.steps) - 1], [*left, settled], [*right, best]


def _plane(race: Race) -> tuple[Array, str]:
    """The two directions to draw, and a remark that says what they are."""
    data, dimensions = race.data, race.data.points.shape[1]
    if dimensions <= 2 and not data.words:
        names = " and ".join(map(for_html, data.axis_names))
        return np.eye(dimensions, 2), f"The axes are {names}. Crosses are centres."
    centres = race.annealing.cluster_centers_
    plane = np.linalg.svd(centres - centres.mean(axis=0))[2][:2].T
    remark = (
        f"Clustered in {dimensions} dimensions, and drawn in the two where centres differ most."
    )
    if data.words:
        empty = len(data.metadata) - len(data.points)
        remark = f"A point is a document's TF-IDF, reduced by SVD. {remark}"
        remark += f" {empty:,} documents have no word to weigh." * bool(empty)
    return np.pad(plane, ((0, 0), (0, 2 - plane.shape[1]))), remark


def _two_panels(limits: Limits, same_scale: bool) -> Scene:
    figure = figures.figure(margin={"l": 58, "r": 10, "t": 26, "b": 36}, annotations=[])
    for panel, (name, colour) in enumerate([("k-means", theme.MUTED), ("Annealing", theme.INK)], 1):
        left = (panel - 1) * 0.52
        scale = {"scaleanchor": figures.on(panel)["xaxis"]} if same_scale else {}
        across = figures.bare_axis(limits[0], (left, left + 0.48))
        figures.place_axes(figure, panel, across, figures.bare_axis(limits[1], (0.41, 1), **scale))
        figure["layout"]["annotations"].append(figures.heading(name, left + 0.24, colour))
    return Scene(
        figure, "k-means and annealing side by side, over cost and temperature", painted=True
    )


def _add_clusters(
    scene: Scene, panel: int, steps: list[Step], xy: Array, drawn: Array, centres: dict[int, Array]
) -> None:
    """Frames that show the same step share their arrays, which are then sent once."""
    axes, k = figures.on(panel), len(steps[0].centers)
    labels = {id(step): np.asarray(step.labels)[drawn] for step in steps}

    def by_step(arrays: dict[int, Array]) -> list[Array]:
        return [arrays[id(step)] for step in steps]

    def add_moving(trace: dict[str, object], places: dict[int, Array]) -> None:
        x, y = ({key: each[:, axis] for key, each in places.items()} for axis in (0, 1))
        scene.add(trace | axes, x=by_step(x), y=by_step(y))

    for cluster in range(k if len(xy) <= MOST_SPOKES and k <= 20 else 0):
        stars = {key: _star(centres[key][cluster], xy[labels[key] == cluster]) for key in labels}
        add_moving(figures.line(theme.category(cluster), 1, opacity=0.45), stars)
    dots = {"size": 7 if len(xy) <= MOST_SPOKES else 5} | figures.indexed_colours(theme.CATEGORIES)
    shades = {key: (each % len(theme.CATEGORIES)).astype(np.uint8) for key, each in labels.items()}
    scene.add(
        figures.scatter("markers", x=xy[:, 0], y=xy[:, 1], marker=dots, **axes),
        marker_color=by_step(shades),
    )
    cross = {"symbol": "x", "size": 8 if k <= 30 else 5, "color": theme.INK}
    add_moving(figures.scatter("markers", marker=cross), centres)


def _star(centre: Array, members: Array) -> Array:
    """One line that runs from the centre to each member and back."""
    path = np.repeat(centre[None], 2 * len(members), axis=0)
    path[1::2] = members
    return path


def _add_names(scene: Scene, names: list[list[str]], centres: Array, limits: Limits) -> None:
    """The finished clusters' words: the first on the picture, and all of them under it."""
    low, extent = np.array(limits)[:, 0], np.ptp(limits, axis=1)
    firsts = [spacing.shortened(words[0], 14) for words in names[: len(theme.CATEGORIES)]]
    sizes = np.array([(spacing.text_width(word, 15) + 8, 19) for word in firsts])
    pixels = (centres[: len(firsts)] - low) / extent * PANEL_PIXELS + [0, 13]
    spots = (
        low + spacing.push_apart(pixels, sizes, PANEL_PIXELS, len(firsts)) / PANEL_PIXELS * extent
    )
    for cluster, (word, (x, y)) in enumerate(zip(firsts, spots, strict=True)):
        label = figures.words(
            theme.category(cluster), 15, x=[x], y=[y], text=[for_plot(word)], **figures.on(2)
        )
        label["textfont"]["weight"] = 700
        scene.reveal(label, [0] * (len(scene.labels) - 1) + [1])
    listed = [
        markup.coloured(f"{cluster + 1}: {for_html(', '.join(words))}", theme.category(cluster))
        for cluster, words in enumerate(names)
    ]
    scene.below = [markup.text("Annealing's clusters: " + " · ".join(listed))]
