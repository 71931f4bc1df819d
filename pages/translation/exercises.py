"""What lessons can ask about beam search."""

import numpy as np

from engine.language.holding_out import LONGEST_SENTENCE
from engine.language.scoring import joined, pieces
from engine.language.translator import Decoding
from pages.translation.decode_scene import decode_scene
from pages.translation.runs import DecodeSettings, Trained, translator
from ui.corpora import sources
from ui.escape import for_html
from ui.jobs.run import Run
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import number


def _decoded(settings: DecodeSettings, trained: Trained) -> Decoding:
    return trained.model.decode(
        pieces(settings.text)[:LONGEST_SENTENCE] or trained.example, settings.beam
    )


def extend(settings: DecodeSettings, trained: Trained, pick: int) -> Problem:
    decoding = _decoded(settings, trained)
    t = picked(list(range(1, len(decoding.steps))), pick, "second step")
    step, at = decoding.steps[t], len(decoding.read) + t
    so_far, chance = (
        number(np.exp(decoding.steps[t - 1].scores[0, step.parents[0, 0]])),
        number(step.chances[0, 0]),
    )
    token = for_html(trained.model.target_vocabulary_[step.tokens[0, 0]])
    given = f"One beginning has the probability {so_far}. After it, the decoder gives “{token}” {chance}."
    question = "What is the probability of the longer beginning?"
    return Problem(
        decode_scene(trained.model, decoding),
        at - 1,
        at,
        given,
        question,
        float(np.exp(step.scores[0, 0])),
        f"{so_far} × {chance}",
    )


def looks(settings: DecodeSettings, trained: Trained, pick: int) -> Problem:
    decoding = _decoded(settings, trained)
    t = picked(list(range(len(decoding.translation) * trained.model.attention)), pick, "attention")
    weights, at = (
        np.asarray(decoding.steps[t].attention)[0, decoding.best[t]],
        len(decoding.read) + t,
    )
    names = tuple(f"{place + 1}. {token}" for place, token in enumerate(decoding.read))
    given = (
        f"It has written “{for_html(joined(decoding.translation[:t]))}”, and will write "
        f"“{for_html(decoding.translation[t])}”."
    )
    worked = (
        f"That token gets {weights.max():.0%} of the attention. Its state knows its neighbours too."
    )
    return Problem(
        decode_scene(trained.model, decoding),
        at - 1,
        at,
        given,
        "Which source token will it look at most?",
        names[int(weights.argmax())],
        worked,
        names,
    )


def _trained(settings: DecodeSettings) -> Run[Trained]:
    return translator(sources.find(settings.corpus, "pairs"), settings)


EXERCISES = {
    pose.__name__: Exercise("decode", DecodeSettings, pose, _trained) for pose in (extend, looks)
}
