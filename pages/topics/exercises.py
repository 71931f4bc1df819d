"""What lessons can ask about the generative story, and about a Gibbs step."""

import numpy as np

from engine.topics import LDA
from engine.topics.steps import GibbsStep
from pages.topics.simplex_scene import SCALES, simplex_scene
from pages.topics.step_runs import StepSettings, tiny_model
from pages.topics.step_scene import step_scene
from pages.topics.story_runs import StorySettings
from pages.topics.story_scenes import story_scene
from ui import theme
from ui.escape import for_html
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import fixed, number
from ui.scene import Scene


def share(settings: StorySettings, result: object, pick: int) -> Problem:
    alphas, step = settings.alphas, SCALES.index(1)
    topic, given = pick % len(alphas), f"α = ({', '.join(f'{each:g}' for each in alphas)})"
    question, worked = (
        f"What share of a document is topic {topic + 1}, on average?",
        f"α / Σα = {alphas[topic]:g} / {sum(alphas):g}",
    )
    return Problem(
        simplex_scene(settings), step, step, given, question, alphas[topic] / sum(alphas), worked
    )


def word(settings: StorySettings, result: object, pick: int) -> Problem:
    planted = settings.planted()
    mix, k = planted.doc_topic[0], len(planted.topic_word)
    chosen = picked(np.argsort(-mix @ planted.topic_word)[:3].tolist(), pick, "word")
    name, own = planted.vocabulary[chosen], planted.topic_word[:, chosen]
    given = (
        f"θ = ({', '.join(fixed(each, 3) for each in mix)})<br>φ of “{for_html(name)}” = "
        f"({', '.join(fixed(each, 3) for each in own)})"
    )
    worked = "Σ θ × φ = " + " + ".join(
        f"{fixed(a, 3)} × {fixed(b, 3)}" for a, b in zip(mix, own, strict=True)
    )
    return Problem(
        story_scene(planted, settings),
        k,
        k + 2,
        given,
        f"How likely is the first word to be “{name}”?",
        float(mix @ own),
        worked,
    )


def _next_step(settings: StepSettings, model: LDA, pick: int) -> tuple[Scene, int, GibbsStep]:
    """The scene, the step at which the word is taken out, and its record."""
    steps = model.trace(0, len(model.text_.ids), [settings.seed, settings.before])
    at = picked(list(range(1, len(steps))), pick, "second word")
    return (
        step_scene(
            model, steps, [f"Topic {k + 1}" for k in range(model.n_topics)], theme.CATEGORIES
        ),
        4 * at,
        steps[at],
    )


def count(settings: StepSettings, model: LDA, pick: int) -> Problem:
    scene, at, step = _next_step(settings, model, pick)
    given = (
        f"The word after the framed one, “{for_html(model.vocabulary_[step.word])}”, is "
        "taken out next. A │ parts the documents."
    )
    question = f"How many other words of its document have topic {step.old + 1}?"
    return Problem(
        scene,
        at - 1,
        at,
        given,
        question,
        int(step.in_document[step.old]),
        "The word itself does not count.",
    )


def chance(settings: StepSettings, model: LDA, pick: int) -> Problem:
    scene, at, step = _next_step(settings, model, pick)
    weights = step.document_factor * step.word_factor
    worked = f"{number(weights[0])} / ({' + '.join(map(number, weights))})"
    given = "A topic's weight is its first factor times its second. The picture has their counts."
    return Problem(
        scene,
        at,
        at + 1,
        given,
        "What is the chance of topic 1?",
        float(step.probabilities[0]),
        worked,
    )


def draw(settings: StepSettings, model: LDA, pick: int) -> Problem:
    scene, at, step = _next_step(settings, model, pick)
    given = (
        f"The chances are laid end to end in the order {', '.join(str(k + 1) for k in step.order)}"
        f". The draw is u = {step.draw:.3f}."
    )
    worked = "The stretches end at " + ", ".join(
        fixed(edge, 3) for edge in step.probabilities[step.order].cumsum()
    )
    topics = tuple(f"Topic {k + 1}" for k in range(model.n_topics))
    return Problem(
        scene, at + 1, at + 2, given, "Which topic is drawn?", topics[step.new], worked, topics
    )


EXERCISES = {pose.__name__: Exercise("story", StorySettings, pose) for pose in (share, word)} | {
    pose.__name__: Exercise("step", StepSettings, pose, tiny_model)
    for pose in (count, chance, draw)
}
