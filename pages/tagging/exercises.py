"""What lessons can ask about the textbook lattice, and about label bias."""

from dataclasses import replace

import numpy as np

from engine.tagging import Lattice, TableHMM
from engine.tagging.label_bias import STATES, Experiment
from pages.tagging.automaton_scene import automaton_scene
from pages.tagging.bias_runs import BiasSettings, experiment
from pages.tagging.lattice_scene import lattice_scene
from pages.tagging.runs import TextbookSettings, drawable
from ui.escape import for_html
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import exponential
from ui.scene import Scene


def _next_cell(settings: TextbookSettings, pick: int) -> tuple[Scene, int, Lattice, int, int, str]:
    model, words = (
        TableHMM(settings.transitions, settings.emissions),
        drawable(settings.sentence.split()),
    )
    lattice, n_tags = model.lattice(words), len(model.tags_)
    at = picked(list(range(n_tags, n_tags * len(words))), pick, "second word")
    (t, tag), names = divmod(at, n_tags), [for_html(name) for name in model.tags_]
    facts = [
        f"P({names[tag]} | {names[i]}) = {exponential(lattice.transitions[i, tag])}"
        for i in range(n_tags)
    ]
    facts.append(
        f"P({for_html(words[t])} | {names[tag]}) = {exponential(lattice.emissions[t, tag])}"
    )
    shown = replace(settings, by="cell", numbers="plain", rows=n_tags)
    return lattice_scene({"HMM": model}, words, shown), at, lattice, t, tag, "<br>".join(facts)


def cell(settings: TextbookSettings, result: object, pick: int) -> Problem:
    quantity = "forward" if settings.quantity == "forward" else "viterbi"
    scene, at, lattice, t, tag, given = _next_cell(replace(settings, quantity=quantity), pick)
    table = getattr(lattice, quantity)
    terms = [
        f"{exponential(table[t - 1, i])} × {exponential(lattice.transitions[i, tag])}"
        for i in range(len(lattice.tags))
    ]
    worked = f"({' + '.join(terms)})" if quantity == "forward" else f"max({', '.join(terms)})"
    question = (
        f"What is the {'forward sum' if quantity == 'forward' else 'Viterbi score'} "
        f"of word {t + 1} as {lattice.tags[tag]}?"
    )
    return Problem(
        scene,
        at - 1,
        at,
        given,
        question,
        float(np.exp(table[t, tag])),
        f"{worked} × {exponential(lattice.emissions[t, tag])}",
    )


def pointer(settings: TextbookSettings, result: object, pick: int) -> Problem:
    scene, at, lattice, t, tag, given = _next_cell(replace(settings, quantity="viterbi"), pick)
    products = (
        f"{for_html(name)}: {exponential(lattice.viterbi[t - 1, i] + lattice.transitions[i, tag])}"
        for i, name in enumerate(lattice.tags)
    )
    question, answer = (
        f"Where does word {t + 1} as {lattice.tags[tag]} point back to?",
        lattice.tags[lattice.back_pointers[t, tag]],
    )
    return Problem(
        scene,
        at - 1,
        at,
        given,
        question,
        answer,
        f"The largest of score × move. {', '.join(products)}",
        tuple(lattice.tags),
    )


def _verdict(settings: BiasSettings, trained: Experiment, name: str, worked: str) -> Problem:
    path = trained.models[name].lattice(list(settings.word)).best_path
    answer = next(word for word, states in STATES.items() if states == path)
    given = f"It was trained on {settings.ribs}% rib, and reads “{settings.word}”."
    scene = automaton_scene(trained, settings.word, settings.ribs)
    return Problem(
        scene, 0, 2, given, f"Which word will the {name} answer?", answer, worked, tuple(STATES)
    )


def memm(settings: BiasSettings, trained: Experiment, pick: int) -> Problem:
    return _verdict(
        settings,
        trained,
        "MEMM",
        "After the first letter each state has one exit, so nothing changes its mind.",
    )


def crf(settings: BiasSettings, trained: Experiment, pick: int) -> Problem:
    return _verdict(
        settings,
        trained,
        "CRF",
        "It multiplies in each letter's evidence, and compares whole paths.",
    )


def factor(settings: BiasSettings, trained: Experiment, pick: int) -> Problem:
    chance = float(
        np.exp(trained.models["MEMM"].lattice(list(settings.word)).path_scores(STATES["rib"])[1])
    )
    given, scene = (
        f"State 1 expects an i. The next letter is “{settings.word[1]}”.",
        automaton_scene(trained, settings.word, settings.ribs),
    )
    return Problem(
        scene,
        0,
        1,
        given,
        "In the MEMM, what is the probability of going from 1 to 2?",
        chance,
        "The exits of a state sum to 1, and it has only this one.",
    )


EXERCISES = {
    pose.__name__: Exercise("textbook", TextbookSettings, pose) for pose in (cell, pointer)
} | {
    pose.__name__: Exercise("bias", BiasSettings, pose, experiment) for pose in (memm, crf, factor)
}
