"""A trained MEMM and CRF read a word, a letter at a time, on the rib/rob automaton."""

import numpy as np

from engine.kernel import Array
from engine.tagging import Lattice
from engine.tagging.label_bias import N_TEST, N_TRAINING, STATES, Experiment
from pages.tagging.runs import MODELS
from ui import figures, markup, theme
from ui.markup import exponential, percent
from ui.scene import Scene

PLACES = {"0": (0, 0), "1": (1, 1), "2": (2, 1), "4": (1, -1), "5": (2, -1), "3": (3, 0)}
BAND, RISE = 200, 46  # pixels
BARS_AT, BAR_LENGTH = 3.62, 0.62


def automaton_scene(experiment: Experiment, word: str, ribs: int) -> Scene:
    layout = figures.figure(
        xaxis=figures.bare_axis((-0.55, 4.5)), yaxis=figures.bare_axis((figures.HEIGHT - 16, 0))
    )
    scene = Scene(layout, "A MEMM and a CRF read a word on the rib/rob automaton", step_ms=1300)
    heading = {"x": np.arange(3) + 0.5, "y": np.full(3, 14)}
    scene.add(
        figures.words(theme.FAINT, 24, text=[f"<b>{letter}</b>" for letter in word], **heading)
    )
    scene.reveal(
        figures.words(theme.INK, 24, text=[f"<b>{c}</b>" for c in word], **heading), [1, 2, 3]
    )
    scene.add(
        figures.words(theme.MUTED, 14, x=[-0.05, 3.9], y=[14, 14], text=["It reads", "It believes"])
    )
    lattices = {name: model.lattice(list(word)) for name, model in experiment.models.items()}
    for band, (name, lattice) in enumerate(lattices.items()):
        _add_automaton(scene, name, lattice, 36 + BAND * (band + 0.5))
    scene.labels = [f"Letter {t + 1}: {letter}" for t, letter in enumerate(word)]
    scene.panel = [_panel(experiment, lattices, t, ribs) for t in range(3)]
    return scene


def _beliefs(lattice: Lattice) -> Array:
    """After each letter: the shares of rib and of rob."""
    totals = np.array([lattice.path_scores(path).cumsum() for path in STATES.values()]).T
    return np.exp(totals - np.logaddexp.reduce(totals, axis=1, keepdims=True))


def _add_automaton(scene: Scene, name: str, lattice: Lattice, middle: float) -> None:
    colour, beliefs = MODELS[name], _beliefs(lattice)
    at = {state: (x, middle - RISE * up) for state, (x, up) in PLACES.items()}
    scene.add(figures.words(colour, 20, x=[-0.33], y=[middle], text=[f"<b>{name}</b>"]))
    # Both words go in each trace, since Plotly's time for a step grows with their number.
    paths = np.array([[at[state] for state in ["0", *path]] for path in STATES.values()], float)
    edges = figures.links(paths[:, :-1].reshape(-1, 2), paths[:, 1:].reshape(-1, 2))
    scene.add(figures.line(theme.FAINT, 2, x=edges[:, 0], y=edges[:, 1]))
    for (t, row), share in np.ndenumerate(beliefs):  # as thick as the share that has come this way
        x, y = paths[row, t : t + 2].T
        flow = figures.line(colour, 1.5 + 22 * share, opacity=0.55, x=x, y=y)
        scene.reveal(flow, 2 * (np.arange(3) >= t))

    mid_x, mid_y = ((paths[:, 1:] + paths[:, :-1]) / 2).T.reshape(2, -1)  # letter by letter
    outward = np.tile([-1, 1], 3)
    letters = [f"<i>{letter}</i>" for pair in zip(*STATES, strict=True) for letter in pair]
    scene.add(figures.words(theme.MUTED, 15, x=mid_x, y=mid_y - 23 * outward, text=letters))
    scores = np.array([lattice.path_scores(path) for path in STATES.values()]).T.ravel()
    factors = [f"<b>× {exponential(score)}</b>" for score in scores]
    scene.reveal(
        figures.words(theme.INK, 17, x=mid_x, y=mid_y + 29 * outward, text=factors), [2, 4, 6]
    )

    levels, starts = middle + 24.0 * outward[:2], np.full(2, BARS_AT)
    bar_y = figures.segments(levels, levels)
    scene.add(figures.words(theme.INK, 17, x=starts - 0.14, y=levels, text=list(STATES)))
    scene.add(
        figures.line(theme.GRID, 26, x=figures.segments(starts, starts + BAR_LENGTH), y=bar_y)
    )
    scene.add(
        figures.line(colour, 26, y=bar_y),
        x=[figures.segments(starts, starts + BAR_LENGTH * shares) for shares in beliefs],
    )
    scene.add(
        figures.words(theme.INK, 17, x=starts + BAR_LENGTH + 0.15, y=levels),
        text=[[f"<b>{percent(share, 0)}</b>" for share in shares] for shares in beliefs],
    )
    x, y = np.array(list(at.values()), float).T
    marker = {"size": 38, "color": theme.PAPER, "line": {"color": theme.INK, "width": 1.5}}
    scene.add(
        figures.words(theme.INK, 16, x=x, y=y, text=list(at), mode="markers+text", marker=marker)
    )


def _panel(experiment: Experiment, lattices: dict[str, Lattice], t: int, ribs: int) -> str:
    letter = lattices["CRF"].words[t]
    names = {n: markup.coloured(n, MODELS[n]) for n in lattices}
    rib, rob = (exponential(lattices["CRF"].path_scores(path)[t]) for path in STATES.values())
    z = markup.symbol("Z", "The sum of e^score over the exits of this state.")
    if t == 0:
        story = markup.text(
            f"Both words begin alike, so the letter cannot tell them apart. The {names['MEMM']} "
            f"follows its training, which was {ribs}% rib."
        ) + markup.text(
            f"The {names['CRF']}'s factors are not probabilities. Only their ratio matters."
        )
    elif t == 1:
        local = lattices["MEMM"]
        first, second = (local.tags.index(state) for state in STATES["rib"][:2])
        raw = exponential(local.transitions[first, second] + local.emissions[1, second])
        story = (
            markup.text(
                f"State 1 has one exit, so in the {names['MEMM']} its {z} is that exit's own score:"
            )
            + markup.formula(
                f"P(2 | 1, {letter}) = "
                f"{markup.fraction(raw, exponential(np.asarray(local.local_log_z)[1, first]))}"
                f" = {exponential(local.step_scores(1)[first, second])}"
            )
            + markup.text(
                "That holds for any letter. "
                f"The {names['CRF']} multiplies rib by {rib} and rob by {rob}."
            )
        )
    else:
        answers = {
            name: next(word for word, path in STATES.items() if path == lattice.best_path)
            for name, lattice in lattices.items()
        }
        totals = [exponential(lattices["CRF"].path_scores(path).sum()) for path in STATES.values()]
        story = (
            markup.text(
                f"The {names['MEMM']} answers <b>{answers['MEMM']}</b>. "
                "A state with one exit passes on all that it gets (× 1), so only the first step counted."
            )
            + markup.text(
                f"The {names['CRF']} answers <b>{answers['CRF']}</b>. It normalises only now:"
            )
            + markup.formula(
                f"P(rob) = {markup.fraction(totals[1], ' + '.join(totals))} = "
                + percent(_beliefs(lattices["CRF"])[-1, 1], 0)
            )
        )
    rows = [[names[n], markup.bar(e, MODELS[n]), percent(e)] for n, e in experiment.errors.items()]
    return (
        markup.title(f"Letter {t + 1} is “{letter}”")
        + story
        + markup.title(f"Wrong, of {N_TEST} test words")
        + markup.table(rows)
        + markup.note(f"Both trained on {N_TRAINING:,} words. The test is half rib and half rob.")
    )
