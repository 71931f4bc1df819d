"""A window classifier on a tagged corpus: its tags, its word vectors, and a second task."""

from engine import InputError
from pages.classifier import train_runs as runs
from pages.classifier import train_scenes as scenes
from pages.classifier.runs import NETWORK_CONTROLS
from pages.tagging.runs import typed_words
from ui.corpora import sources
from ui.owner import owner_key
from ui.view import View

view = View(
    runs.TrainSettings,
    "The classifier lays the vectors of a few words end to end, and predicts the middle word's tag. "
    "Its errors flow back into the vectors too.",
)
source, settings, scene = view.corpus(), view.settings, None
texts = settings.texts_for(source)
sentence, epochs = settings.sentence, settings.epochs or 20
with view.explaining():
    if settings.look == "tags":
        if trained := view.result(runs.trained(source, texts, settings)):
            own = trained.model and sentence.strip() and sentence != " ".join(trained.example)
            words = (typed_words(sentence, trained.language) if own else []) or list(
                trained.example
            )
            scene = scenes.tag_scene(trained.outcome, trained.model, trained.score, words)
            epochs = trained.outcome.epochs
            sentence = sentence or " ".join(words)
    elif settings.look == "vectors":
        if retraining := view.result(runs.retraining(source, texts, settings)):
            scene = scenes.retraining_scene(retraining)
    elif settings.hidden == "none":
        raise InputError("Two tasks share a hidden layer here, so choose one.")
    elif (content := view.result(source.content())) and (
        scores := view.result(runs.two_tasks(source, content, settings))
    ):
        scene = scenes.task_scene(scores)
row: dict[str, float] = {
    "tags": {"sentence": 3.6, "hidden": 1.5, "start": 2.3},
    "vectors": {"texts": 3, "optimiser": 2.2, "hidden": 2.2},
    "tasks": {"hidden": 3.7, "sentences": 3.7},
}[settings.look]
view.controls(
    {"look": 3.8, **row},
    tuple(
        name
        for name in ("texts",) * (settings.look == "tags") + NETWORK_CONTROLS
        if name not in row
    ),
    {"texts": sources.labels([*sources.offered("vectors", owner_key()), texts])},
    sentence=sentence,
    texts=texts.id,
    epochs=epochs,
)
view.show(scene)

view.footer(
    {
        "Softmax regression": {"hidden": "none"},
        "Max-margin": {"loss": "margin"},
        "No context, no spelling": {"window": 0, "spelling": False},
    },
    r"""
With no hidden layer this is **softmax regression**, or **logistic regression** if each tag is its own yes or
no. Hidden layers let it weigh *combinations* of words. The **max-margin** loss samples a corrupt window, one
with another tag, for each true one. The true tag must score 1 more here than on that window, and 1 more
than the other tag does here.

Word vectors learned from raw text put similar words together, so the classifier can tag a word that it never
trained on by its neighbours. **Retraining** moves only the words in the training set, and can leave those
neighbours behind. The usual advice is to freeze the vectors if the training set is small.

Two **tasks** can share the word vectors and the hidden layer, each with its own output layer. Their
losses add.
""",
)
