"""The map of words. The player shows it forming over training or, in 3-D, turns it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.embeddings.neighbours import nearest_rows, unit_rows
from engine.embeddings.projection import place_by_neighbours
from engine.kernel import Array
from pages.vectors import map_labels
from pages.vectors.map_labels import AREA
from pages.vectors.neighbour_panel import Neighbours, neighbour_panel
from pages.vectors.runs import Moment, Training, VectorSettings
from ui import figures, spacing, theme
from ui.escape import for_plot
from ui.scene import MAX_ANIMATED_POINTS, Scene

HINTS = {
    "whole": "Point at any, or click it.",
    "zoom": "Neighbours out of view are held at the edge.",
    "3d": "Press play to turn it. Stronger dots are nearer.",
}
ZOOM, TURNS = 5, 24
FAR_SHARE = 0.1  # a neighbour is far if the map has more than this share of the words nearer


@dataclass(frozen=True)
class Frame:
    found: Neighbours
    mapped: Array  # in pixels: the words that were laid out
    lit: Array  # the word itself, and then its neighbours


def map_scene(
    training: Training,
    maps: list[Array],
    is_umap: bool,
    seeds: list[Moment],
    word: str,
    settings: VectorSettings,
) -> Scene:
    row, vocabulary = training.vocabulary.index(word), training.vocabulary
    frames, labels = _frames(training, maps, row, settings)
    # Zoomed in, the words to draw are those around this one; otherwise the commonest.
    distances = np.abs((frames[-1].mapped - frames[-1].lit[0]) / AREA).max(axis=1)
    order = np.argsort(distances) if settings.look == "zoom" else np.arange(len(distances))
    drawn = np.sort(order[:MAX_ANIMATED_POINTS])

    kind = map_labels.map_name(len(distances), is_umap, settings.method)
    about = f"{kind}: {len(drawn):,} of the {len(vocabulary):,} words. {HINTS[settings.look]}"
    figure = figures.figure(
        margin={"l": 0, "r": 0, "t": 8, "b": 22},
        xaxis=figures.bare_axis((0, AREA[0])),
        yaxis=figures.bare_axis((0, AREA[1])),
        annotations=[figures.caption(about, 0, 0, theme.MUTED, yanchor="top")],
    )
    step_ms = 180 if settings.look == "3d" else 600
    scene = Scene(
        figure,
        "A map of words, with one word's neighbours",
        labels=labels,
        step_ms=step_ms,
        painted=True,
    )
    dots = figures.scatter(
        "markers",
        marker={"color": theme.FAINT, "size": 5},
        hovertext=[for_plot(vocabulary[i]) for i in drawn],
        customdata=[vocabulary[i] for i in drawn],
        meta={"sets": "word", "reach": 12},
    )
    shading = {}
    if settings.look == "3d":
        dots["marker"] |= figures.indexed_colours([theme.GRID, theme.FAINT, theme.MUTED])
        # What is in front now is at the side a quarter of a turn later.
        depths = (frames[(turn + TURNS // 4) % TURNS].mapped[drawn, 0] for turn in range(TURNS))
        shading["marker_color"] = [
            np.digitize(d, np.quantile(d, [0.3, 0.75])).astype(np.uint8) for d in depths
        ]
    scene.add_moving(dots, [frame.mapped[drawn] for frame in frames], **shading)
    if settings.look == "zoom":
        landmarks = drawn[distances[drawn] < 0.5][:250]
    else:
        rows = {name: index for index, name in enumerate(vocabulary[: len(distances)])}
        landmarks = np.array([rows[name] for name in training.landmarks[:200] if name in rows], int)
    _add_labels(scene, vocabulary, frames, landmarks)
    if len(training.losses) > 1 and settings.look == "whole":
        _add_loss(scene, training)

    panels = {
        id(frame.found): neighbour_panel(
            training, frame.found, seeds * (frame.found.moment.share == 1), settings.side
        )
        for frame in {id(frame.found): frame for frame in frames}.values()
    }
    scene.panel = [panels[id(frame.found)] for frame in frames]
    return scene


def _frames(
    training: Training, maps: list[Array], row: int, settings: VectorSettings
) -> tuple[list[Frame], list[str]]:
    frames = []
    for moment, layout in zip(training.moments[-len(maps) :], maps, strict=True):
        vectors = moment.vectors(settings.side)
        rows, cosines = nearest_rows(unit_rows(vectors), row, settings.neighbours)
        lit = np.append(row, rows)
        positions = layout[np.minimum(lit, len(layout) - 1)]
        rare = lit >= len(layout)
        if rare.any():
            positions[rare] = place_by_neighbours(
                vectors[lit[rare]], vectors[: len(layout)], layout
            )
        reach = np.quantile(
            np.linalg.norm(layout - positions[0], axis=1), max(FAR_SHARE, min(40 / len(layout), 1))
        )
        far = np.linalg.norm(positions[1:] - positions[0], axis=1) > reach
        far &= ~rare[1:] & ~rare[0]  # the map is not to blame for words that it did not lay out
        frames.append(Frame(Neighbours(moment, row, rows, cosines, far), layout, positions))
    labels = [f"{frame.found.moment.share:.0%} trained" for frame in frames]

    if settings.look == "3d":
        (solid,), angles = frames, np.arange(1, TURNS + 1) * 2 * np.pi / TURNS
        turns = [np.array([(np.cos(a), 0), (0, 1), (np.sin(a), 0)]) for a in angles]
        centre = solid.mapped.mean(axis=0)
        frames = [
            Frame(solid.found, (solid.mapped - centre) @ turn, (solid.lit - centre) @ turn)
            for turn in turns
        ]
        labels = [f"Turned by {np.degrees(angle):.0f}°" for angle in angles]
    like = np.vstack([frame.mapped for frame in (frames if settings.look == "3d" else frames[-1:])])

    def in_pixels(frame: Frame) -> Frame:
        mapped, lit = (
            spacing.to_area(each, AREA, 16, like=like) for each in (frame.mapped, frame.lit)
        )
        if settings.look == "zoom":
            mapped, lit = ((each - lit[0]) * ZOOM + np.array(AREA) / 2 for each in (mapped, lit))
        return Frame(frame.found, mapped, np.clip(lit, 6, np.array(AREA) - 6))

    return [in_pixels(frame) for frame in frames], labels


def _add_labels(scene: Scene, vocabulary: list[str], frames: list[Frame], landmarks: Array) -> None:
    def names(rows: Array) -> list[str]:
        return [spacing.shortened(vocabulary[row], 24) for row in rows]

    def add_words(colour: str, size: int, rows: list[Array], spots: list[Array]) -> None:
        trace = figures.words(colour, size, meta={"sets": "word", "reach": size + 6})
        trace["textfont"]["weight"] = 700 if size > 13 else 400
        text = [[for_plot(name) for name in names(step)] for step in rows]
        scene.add_moving(
            trace, spots, text=text, customdata=[[vocabulary[i] for i in step] for step in rows]
        )

    lit = [np.append(f.found.row, f.found.rows) for f in frames]
    points = [f.lit for f in frames]
    sizes = [map_labels.label_sizes(names(rows), 17) for rows in lit]
    spots = [map_labels.label_spots(*step) for step in zip(points, sizes, strict=True)]
    room = map_labels.label_sizes(names(landmarks), 13, padding=20)
    named = [
        landmarks[
            map_labels.room_for_landmarks(frame.mapped[landmarks], room, spot, size, frame.lit, 50)
        ]
        for frame, spot, size in zip(frames, spots, sizes, strict=True)
    ]
    add_words(
        theme.MUTED,
        13,
        named,
        [frame.mapped[rows] for frame, rows in zip(frames, named, strict=True)],
    )

    far = [frame.lit[1:][frame.found.far] for frame in frames]
    stretches = [
        figures.links(np.broadcast_to(p[0], ends.shape), ends)
        for p, ends in zip(points, far, strict=True)
    ]
    scene.add_moving(figures.line(theme.HOT, 1.5, opacity=0.35), stretches)
    leaders = [figures.links(*step) for step in zip(points, spots, strict=True)]
    scene.add_moving(figures.line(theme.BLUE, 1, opacity=0.45), leaders)
    for part, colour, size in ((slice(1, None), theme.BLUE, 10), (slice(1), theme.HOT, 15)):
        scene.add_moving(
            figures.scatter("markers", marker={"color": colour, "size": size}),
            [p[part] for p in points],
        )
        add_words(colour, 17, [rows[part] for rows in lit], [step[part] for step in spots])


def _add_loss(scene: Scene, training: Training) -> None:
    losses = np.array(training.losses)
    shares = np.array([moment.share for moment in training.moments])
    # Parts of a corpus differ in how hard they are, so each point is a mean over the last pass.
    in_a_pass = max(round(len(losses) / (training.epochs * shares[-1])), 1)
    losses = pd.Series(losses).rolling(in_a_pass, min_periods=1).mean().to_numpy()
    done = np.linspace(0, shares[-1], len(losses) + 1)[1:]
    figures.place_axes(
        scene.figure,
        2,
        figures.bare_axis((0, 1), (0.86, 0.995)),
        figures.bare_axis(figures.padded(losses), (0, 0.1)),
    )
    counts = np.searchsorted(done, shares + 1e-9)
    scene.reveal(figures.line(theme.INK, 2, x=done, y=losses, **figures.on(2)), counts)
    scene.figure["layout"]["annotations"].append(
        figures.key("loss over training", 0.995, 0, theme.MUTED)
    )
    for step, count in enumerate(counts):
        scene.labels[step] += f" · loss {losses[count - 1]:.2f}" if count else ""
