"""The confusion matrix, and the sentences behind a cell."""

import numpy as np

from pages.tagging.judge_runs import Trial
from pages.tagging.sentences import tagged_sentence
from ui import figures, markup, theme
from ui.escape import for_html, for_plot
from ui.scene import Scene
from ui.spacing import shortened

MAX_TAGS = 22
SENTENCES_A_PAGE = 6


def confusion_scene(trial: Trial, name: str, cell: str, page: int) -> Scene:
    score = trial.scores[name]
    counts, tags = score.confusion, score.tags
    errors = counts - np.diag(counts.diagonal())
    shown = np.sort(np.argsort(-errors.sum(0) - errors.sum(1), kind="stable")[:MAX_TAGS])
    chosen = tuple(map(int, cell.split("."))) if cell else ()
    if not chosen or not np.isin(chosen, shown).all():
        worst = (errors if errors.any() else counts)[np.ix_(shown, shown)]
        chosen = tuple(shown[[*np.unravel_index(worst.argmax(), worst.shape)]].tolist())

    size = len(shown)
    ticks = figures.ticks([for_plot(shortened(tags[j], 9)) for j in shown])
    ticks |= {"showgrid": False, "tickfont": {"size": 12}}
    layout = figures.figure(
        margin={"l": 92, "r": 8, "t": 4, "b": 68},
        xaxis=figures.axis(f"The {name}'s tag", (-0.5, size - 0.5), **ticks),
        yaxis=figures.axis("True tag", (size - 0.5, -0.5), **ticks),
        barmode="overlay",
    )
    scene = Scene(layout, "Counts of words by true tag and predicted tag")
    y, x = np.nonzero(counts[np.ix_(shown, shown)])
    values = counts[shown[y], shown[x]]
    colours = [theme.FAINT if right else theme.HOT for right in x == y]
    opacity = np.where(x == y, 0.6, 0.6 * np.sqrt(values / max(errors.max(), 1)))
    scene.add(figures.tiles(colours, opacity, x, y, (0.96, 0.94)))
    marks = {"customdata": [f"{i}.{j}" for i, j in zip(shown[y], shown[x], strict=True)]}
    marks["text"] = [str(value) for value in values]
    scene.add(figures.words(theme.INK, 13, x=x, y=y, meta={"sets": "cell", "reach": 26}, **marks))
    down, across = np.searchsorted(shown, chosen)
    frame = (across, down) + figures.CORNERS / 2
    scene.add(figures.line(theme.INK, 2.5, x=frame[:, 0], y=frame[:, 1]))

    places = score.places(*chosen)
    visible, pager = markup.paged(places, page, SENTENCES_A_PAGE)
    true, given = (for_html(tags[j]) for j in chosen)

    def sentences(reach: int) -> str:
        return "".join(
            tagged_sentence(
                trial.sentences[s],
                {"true": trial.tags[s], name: trial.predicted[name][s]},
                [t],
                reach,
            )
            for s, t in visible
        )

    left_out = f" These are the {size} most confused of {len(tags)} tags." * (size < len(tags))
    scene.panel = [
        markup.title(f"{true} tagged as {given}: {len(places):,} of {counts[chosen[0]].sum():,}")
        + pager
        + sentences(2)
        + markup.note(f"Click any number. The grey diagonal is right.{left_out}")
    ]
    scene.below = [markup.title("The whole sentences") + sentences(60)]
    return scene
