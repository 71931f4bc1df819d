"""Quality against source length for each switch, and the held-out translations."""

import numpy as np

from engine.language.holding_out import LONGEST_SENTENCE, MAX_PAIRS, PairSplit
from engine.language.scoring import TranslationScores, joined
from pages.translation.runs import (
    SWITCHES,
    Judged,
    QualitySettings,
    SwitchSettings,
    is_small_task,
)
from ui import figures, markup, theme
from ui.escape import for_html
from ui.markup import fixed, percent, symbol
from ui.scene import Scene

PAIRS_A_PAGE = 6


def _points(scores: TranslationScores, measure: str) -> float:
    return getattr(scores, measure) * (100 if measure == "exact" else 1)


def switch_scene(base: Judged, flipped: dict[str, Judged], settings: SwitchSettings) -> Scene:
    bands, measure = list(base.by_length), settings.measure
    best = max(
        _points(scores, measure)
        for each in (base, *flipped.values())
        for scores in each.by_length.values()
    )
    layout = figures.figure(margin={"l": 40, "r": 8, "t": 24, "b": 44}, annotations=[])
    scene = Scene(layout, "Quality against source length, with each switch on and off")
    rows = []
    for place, (switch, title) in enumerate(SWITCHES.items()):
        left, bottom = 0.35 * (place % 3), 0.57 * (place < 3)
        ticks = figures.ticks(bands)
        x_axis = figures.axis(
            "Source tokens" * (not bottom), (-0.3, len(bands) - 0.7), (left, left + 0.3), **ticks
        )
        figures.place_axes(
            layout,
            place + 1,
            x_axis,
            figures.axis("", (-0.04 * best, 1.06 * best + 0.01), (bottom, bottom + 0.43)),
        )
        layout["layout"]["annotations"].append(
            figures.caption(f"<b>{title}</b>", left, bottom + 0.43)
        )
        runs = {getattr(settings, switch): base, not getattr(settings, switch): flipped.get(switch)}
        for on, judged in runs.items():
            values = (
                [_points(scores, measure) for scores in judged.by_length.values()] if judged else []
            )
            style = (theme.BLUE, 3.5, "solid") if on else (theme.MUTED, 2.5, "dash")
            scene.add(
                figures.line(
                    *style,
                    mode="lines+markers",
                    x=np.arange(len(values)),
                    y=values,
                    **figures.on(place + 1),
                )
            )
        rows.append(
            [
                title,
                *(
                    fixed(_points(each.scores, measure), 0) if (each := runs[on]) else "…"
                    for on in (False, True)
                ),
            ]
        )
    head = ["", markup.coloured("┅ off", theme.MUTED), markup.coloured("━ on", theme.BLUE)]
    current = (
        ", ".join(title.lower() for switch, title in SWITCHES.items() if getattr(settings, switch))
        or "every switch off"
    )
    scene.panel = [
        markup.title(f"{(settings.specs()['measure'].choices or {})[measure]}, out of 100")
        + markup.table(rows, head)
        + markup.text(f"Each picture flips one switch of a model with {current}.")
        + markup.note(
            f"Every model has {settings.steps:,} training steps and one seed, so "
            "this shows how fast each learns. "
            "A few points either way is luck."
        )
    ]
    return scene


def quality_scene(pairs: PairSplit, judged: Judged, settings: QualitySettings) -> Scene:
    right = [found in own for found, own in zip(judged.translations, pairs.references, strict=True)]
    shown, pager = markup.paged(
        [s for s, good in enumerate(right) if not (good and settings.only_wrong)],
        settings.page,
        PAIRS_A_PAGE,
    )
    lines = "".join(
        markup.entry(
            f"<b>{for_html(joined(pairs.held_out[s]))}</b><br>"
            + markup.coloured(
                f"{'✓' if right[s] else '✗'} {for_html(joined(judged.translations[s]))}",
                theme.BLUE if right[s] else theme.HOT,
            )
            + f"<br>Wanted: {for_html(joined(pairs.references[s][0]))}" * (not right[s])
        )
        for s in shown
    )
    scene = Scene.of_html(
        markup.scrolling(pager + (lines or markup.text("None is wrong."))),
        "Held-out sentences and their translations",
    )
    scores = judged.scores
    rows = [
        [
            symbol("Exact match", "The translation equals a reference, token for token."),
            percent(scores.exact),
        ],
        [
            symbol(
                "BLEU", "Shared runs of 1 to 4 tokens, with a penalty for being short; 0 to 100."
            ),
            fixed(scores.bleu, 1),
        ],
        [symbol("chrF", "Shared runs of 1 to 6 characters; 0 to 100."), fixed(scores.chrf, 1)],
    ]
    verdict = (
        "This task has a few dozen words and strict rules, so a high score says nothing about real language."
        if is_small_task(pairs)
        else f"{len(pairs.sources):,} pairs teach very little: short, common sentences "
        "come out, and most others are "
        "fluent nonsense. Usable systems learn from many millions of pairs."
    )
    scene.panel = [
        markup.title(f"On {len(right):,} held-out sources")
        + markup.table(rows)
        + markup.text(verdict)
        + markup.note(
            f"{len(pairs.sources):,} pairs trained it. "
            + f"{pairs.left_out:,} were left out, for having over {LONGEST_SENTENCE} tokens "
            "a side or none, or for being past "
            f"the limit of {MAX_PAIRS:,}. "
            * bool(pairs.left_out)
            + "BLEU and chrF are sacrebleu's, on lower-case tokens. Upload your own pairs on the Corpus page."
        )
    ]
    return scene
