"""Two paths with the same raw scores, under a Z for each step or one for the sentence."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.kernel import Array
from engine.tagging import Lattice
from pages.tagging import grid
from pages.tagging.runs import MODELS
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.markup import fixed
from ui.scene import Scene
from ui.spacing import shortened

BAND = 175  # pixels for each path


def normaliser_scene(
    raw: Lattice, per: str, others: Mapping[str, Sequence[str]], remark: str = ""
) -> Scene:
    """`raw` is a CRF's lattice, and `others` are paths to list above it."""
    local, length = raw.normalised("step"), len(raw.words)
    flips = local.best_path != raw.best_path
    paths = [raw.best_path, local.best_path if flips else raw.best_paths(2)[-1]]
    scores = np.array([raw.path_scores(path) for path in paths])
    paid = scores - np.array([local.path_scores(path) for path in paths])
    log_z = paid.sum(axis=1) if per == "step" else np.full(2, raw.log_z)
    winner = int(per == "step" and flips)

    scene = grid.grid_scene([*raw.words, "Total"], figures.HEIGHT, "Two paths and their scores", 76)
    for row, (name, path) in enumerate(others.items()):
        marked = grid.disputed([path, next(iter(others.values()))])
        grid.add_path_row(
            scene, f"<b>{name}</b>", path, 12 + 21 * row, MODELS.get(name, theme.INK), marked
        )
    header = 48 + 21 * len(others) + 25 * (not others)
    grid.add_words(scene, [*raw.words, "Total"], header - 20)
    x, differing = np.arange(length), np.array(grid.disputed(paths))
    for number, path in enumerate(paths):
        top = header + BAND * number + 30
        colour = theme.BLUE if number == winner else theme.MUTED
        y, bold = np.full(length, float(top)), 3.5 if number == winner else 1.5
        scene.add(figures.line(colour, bold, **grid.steps_into(x[1:], y[1:], y[1:])))
        scene.add(figures.line(colour, bold, **grid.boxes(x, y, 40)))
        tags = [for_plot(shortened(tag, 7)) for tag in path]
        scene.add(
            figures.words(
                theme.INK,
                14,
                x=x,
                y=y,
                text=[f"<b>{t}</b>" if d else t for t, d in zip(tags, differing, strict=True)],
            )
        )
        share = np.exp(scores[number].sum() - log_z[number])
        verdict = f"<b>P = {markup.number(share, 2)}</b>" + "<br>wins" * (number == winner)
        scene.add(figures.words(colour, 18, x=[length], y=[top], text=[verdict]))
        grid.label_row(scene, f"<b>Path {'AB'[number]}</b>", top, colour, "left:0;font-size:18px")
        steps_z = [fixed(value) for value in -paid[number]] if per == "step" else [""] * length
        raws = [*map(fixed, scores[number]), f"<b>{fixed(scores[number].sum())}</b>"]
        _add_numbers(scene, "raw score", raws, top + 48, theme.AMBER, np.ptp(scores, axis=0))
        steps_z.append(f"<b>{fixed(-log_z[number])}</b>")
        _add_numbers(scene, "− log Z", steps_z, top + 78, theme.HOT, np.ptp(paid, axis=0))
    scene.panel = [_why(raw, paths, scores.sum(axis=1), paid, per, flips) + remark]
    return scene


def _add_numbers(
    scene: Scene, label: str, text: list[str], y: float, colour: str, differences: Array
) -> None:
    """A number for each word, and the total. Those that both paths share are grey."""
    grid.label_row(scene, label, y, colour, "left:0")
    colours = [*(colour if gap > 1e-9 else theme.MUTED for gap in differences), colour]
    scene.add(
        figures.words(colours, 18, x=np.arange(len(text)), y=np.full(len(text), y), text=text)
    )


def _why(
    raw: Lattice,
    paths: list[list[str]],
    totals: Array,
    paid: Array,
    per: str,
    flips: bool,
) -> str:
    lead, extra = totals[0] - totals[1], paid[0].sum() - paid[1].sum()
    score = markup.symbol("raw", "The sum of the CRF's scores along a path.", theme.AMBER)
    ahead = markup.coloured(fixed(lead), theme.AMBER)
    if paths[0] == paths[1]:
        return markup.title("There is only one path")
    if per == "sentence":
        z = markup.symbol("Z", "The sum of e^raw over all paths.", theme.HOT)
        return (
            markup.title("One Z: path A wins")
            + markup.formula(f"log P = {score} − log {z}")
            + markup.text(
                f"Both paths pay the same Z, so the raw scores decide, and A leads by {ahead}."
            )
            + markup.text(
                "Switch to a Z for each step, and " + ("B wins." if flips else "A still wins here.")
            )
        )
    z = markup.symbol(
        "Z<sub>step</sub>", "The sum of e^score over the exits of the previous tag.", theme.HOT
    )
    t = int((paid[0] - paid[1]).argmax())  # where B saves most
    before = [for_html(["the start", *path][t]) for path in paths]
    cost = markup.coloured(fixed(abs(extra)), theme.HOT)
    reason = (
        f"At “{for_html(raw.words[t])}”, log Z is {fixed(paid[0, t])} after {before[0]} and "
        f"{fixed(paid[1, t])} after {before[1]}. That word fits worse after {before[1]}, "
        "and dividing by a smaller Z hides this."
    )
    return (
        markup.title(f"A Z for each step: path {'B' if flips else 'A'} wins")
        + markup.formula(f"log P = {score} − Σ log {z}")
        + markup.text(
            f"A leads by {ahead} in raw score, and pays {cost} {'more' if extra > 0 else 'less'} in log Z"
            + (", so the winner changes." if flips else ", so the winner stays.")
        )
        + markup.text(reason) * flips
    )
