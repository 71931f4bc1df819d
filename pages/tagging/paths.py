"""Your own path, and the greedy one, beside Viterbi's."""

from pages.tagging import runs
from pages.tagging.path_scene import path_scene, rival_of
from pages.tagging.treebank import offer_treebank
from ui.view import View

view = View(
    runs.PathSettings,
    "Click the cells to choose other tags, and see at which word your path loses. Greedy decoding "
    "takes the best next step and never looks back.",
)
source, settings = view.corpus(), view.settings
taggers = view.result(runs.taggers(source))
scene = None
words = []
path = []
with view.explaining():
    if taggers:
        words = taggers.words_of(settings.sentence, taggers.trap)
        lattice = taggers.models[settings.model].lattice(words)
        path = (
            runs.typed_path(lattice, settings.path) if settings.path.strip() else rival_of(lattice)
        )
        scene = path_scene(settings.model, lattice, path, settings.rows)
sentence = settings.sentence or " ".join(words)
view.controls(
    {"sentence": 4, "path": 4, "model": 2.4},
    ("rows",),
    sentence=sentence,
    path=settings.path or runs.written_path(path),
)
view.show(scene)

tries: dict[str, dict[str, object]] = {"Word by word": vars(settings) | {"step": 0}}
if taggers and taggers.language == "en":
    tries["A garden path"] = {"sentence": "The old man the boat", "path": "DET NOUN VERB DET NOUN"}
else:
    tries["Ask the CRF"] = {"sentence": sentence, "model": "CRF"}
if taggers and taggers.traps:
    trapped = list(taggers.traps)[-1]
    trap = " ".join(taggers.traps[trapped])
    tries[f"Where greedy fails the {trapped}"] = {"model": trapped, "sentence": trap}
view.footer(
    tries,
    """
A path's score is the sum of its steps, so two paths differ only where their tags do, and one word
further on: changing a tag changes the step into it and the step out of it.

That second step is what **greedy** decoding misses. It takes a tag that looks best now, and may pay
for it at the next word. Viterbi keeps the best path into *every* tag until the sentence ends, so no
path can beat it, although one may lead for a while.

The list of best paths comes from the same recurrence, with each cell keeping five paths and not one.
""",
)
offer_treebank(view, sentence=sentence)
