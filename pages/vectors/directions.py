"""Analogies, an axis between two words, and two models side by side."""

from pages.vectors import direction_scenes as scenes
from pages.vectors.asking import known_word
from pages.vectors.direction_runs import MODELS, WORDS, DirectionSettings, model_run, scored
from ui.corpora import sources
from ui.owner import owner_key
from ui.view import View

view = View(
    DirectionSettings,
    "The difference between two vectors is a direction, and it often means the same elsewhere. "
    "Comparing models shows how much to believe.",
)
source, settings, scene = view.corpus(), view.settings, None
fields, comparing = WORDS[settings.mode], settings.mode == "compare"
linked = (settings.model, settings.other, settings.test)
models = {key: title for key, (title, _) in MODELS.items()} | sources.uploads(
    "vectors", owner_key(), linked
)
tests = {"": "No test"} | sources.uploads("tests", owner_key(), linked)
names = settings.model_names()
model_runs = [model_run(source, name) for name in names]
trained = [training for run in model_runs if (training := view.result(run))]
typed = {field: getattr(settings, field) for field in fields}
if len(trained) == len(names):
    model, chosen = trained[0].model(), settings.words(trained[0])
    typed = {field: word for field, (word, _) in chosen.items()}
    words = [known_word(view, model, word, usual) for word, usual in chosen.values()]
    with view.explaining():
        if comparing:
            testing = settings.test in tests.keys() - {""} and all(
                each.finished for each in trained
            )
            scores = [view.result(scored(run, settings.test)) for run in model_runs if testing]
            scene = scenes.comparison_scene(
                trained, [models[name] for name in names], words[0], scores
            )
        else:
            scene = (scenes.analogy_scene if settings.mode == "analogy" else scenes.axis_scene)(
                trained[0], *words
            )

widths = {
    "mode": 3.4,
    **dict.fromkeys(fields, 1.8),
    "model": 2.6,
    **({"other": 2.6, "test": 2} if comparing else {}),
}
view.controls(widths, (), {"model": models, "other": models, "test": tests}, **typed)
view.show(scene)

view.footer(
    {
        "An axis between two words": {"mode": "axis"},
        "Counting against training": {"mode": "compare"},
        "Only the seed differs": {"mode": "compare", "other": "seed"},
    },
    r"""
If *French* differs from *France* in the company it keeps much as *Spanish* differs from *Spain*, then the
two differences are nearly the same vector. An analogy is answered by the word nearest to $b - a + c$.
The three given words are left out, because one of them is usually the nearest of all. On a few million
words many analogies fail: the famous ones need billions.

An axis is the same difference, used as a ruler for every other word.

No model's neighbours are *the* neighbours. A narrow window finds words that can replace each other, and
a wide one words of the same topic. Even a change of seed replaces some. Import word2vec or GloVe vectors
on the Corpus page to compare them too.
""",
)
