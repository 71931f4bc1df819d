"""What lessons can ask about one update of word2vec."""

from engine.embeddings import Word2Vec
from engine.embeddings.word2vec import Update
from pages.vectors.update_runs import UpdateSettings, updates
from pages.vectors.update_scene import update_scene
from ui.escape import for_html
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import fixed

Traced = tuple[list[str], Word2Vec]


def _next_window(traced: Traced, pick: int) -> tuple[int, Update, str]:
    at = picked(list(range(1, len(traced[1].trace_))), pick, "second window")
    update = traced[1].trace_[at]
    return at, update, f"The window moves on to “{for_html(traced[0][update.position])}”."


def pairs(settings: UpdateSettings, traced: Traced, pick: int) -> Problem:
    at, update, given = _next_window(traced, pick)
    context = ", ".join(for_html(traced[1].vocabulary_[word]) for word in update.context)
    given += f" It reaches {settings.window} words to each side."
    return Problem(
        update_scene(*traced, 0),
        at - 1,
        at,
        given,
        "How many context words has it?",
        len(update.context),
        f"They are: {context}.",
    )


def error(settings: UpdateSettings, traced: Traced, pick: int) -> Problem:
    (at, update, given), softmax = _next_window(traced, pick), settings.objective == "softmax"
    scores, answer = update.scores[0], float(update.errors[0, 0])
    given += f" For its first input, that word scores {fixed(scores[0], 3)}"
    given += (
        f", and the others {', '.join(fixed(score) for score in scores[1:])}." if softmax else "."
    )
    worked = f"1 − {'softmax' if softmax else 'σ'}(score) = 1 − {fixed(1 - answer, 3)}"
    return Problem(
        update_scene(*traced, 0),
        at - 1,
        at,
        given,
        "What is its error: 1 less its probability?",
        answer,
        worked,
    )


def rows(settings: UpdateSettings, traced: Traced, pick: int) -> Problem:
    (at, update, given), names = _next_window(traced, pick), traced[1].vocabulary_
    if settings.objective == "softmax":
        given, worked = (
            f"{given} The vocabulary has {len(names)} words.",
            "The softmax gives every word an error.",
        )
    else:
        given += (
            " The noise words drawn are "
            f"{', '.join(for_html(names[word]) for word in update.targets[1:])}."
        )
        worked = (
            "Only the centre word and the noise words have errors. A word "
            "that is drawn twice has one row."
        )
    changed = int((update.before[1] != update.after[1]).any(axis=1).sum())
    return Problem(
        update_scene(*traced, 0), at - 1, at, given, "How many rows of W₂ change?", changed, worked
    )


EXERCISES = {
    pose.__name__: Exercise("update", UpdateSettings, pose, updates)
    for pose in (pairs, error, rows)
}
