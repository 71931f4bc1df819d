"""Scores on held-out pairs, and the translations behind them."""

from engine.language import Translator
from pages.translation import runs
from pages.translation.score_scenes import quality_scene
from ui.view import View

view = View(
    runs.QualitySettings,
    "These sources were held out of training. Read the translations before you trust any of the three "
    "scores.",
)
source, settings, scene = view.corpus(), view.settings, None
judged = view.result(runs.judged(source, settings, settings.beam))
steps = settings.steps
if judged and (pairs := view.result(runs.pairs_of(source))):
    scene = quality_scene(pairs, judged, settings)
    steps = runs.new_translator(pairs, settings).steps
view.controls(
    {"only_wrong": 2, "beam": 2, "steps": 4},
    (*runs.SWITCHES, "seed"),
    steps=steps or Translator.steps,
)
view.show(scene)

view.footer(
    {"Barely trained": {"steps": 30}, "Dates": {"corpus": "dates", "steps": 300}},
    """
**Exact match** is harsh on real text, where many translations are right. **BLEU** counts the runs of
one to four tokens that a translation shares with a reference. **chrF** does that with characters, so it
gives credit for a nearly right word, and needs no word boundaries.

All the pairs with one source stay on one side of the split. If a held-out source has several
translations, each counts as a reference.
""",
)
