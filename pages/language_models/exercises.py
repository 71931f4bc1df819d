"""What lessons can ask about n-grams, and about the RNN that spells a word."""

import numpy as np

from engine.corpus import tokenize
from engine.language.experiments import learn_to_spell
from pages.language_models.hello_scene import N_UPDATES, HelloSettings, hello_scene
from pages.language_models.ngram_runs import MAX_WORDS, Counted, GramSettings, counted
from pages.language_models.ngram_scene import ngram_scene
from ui.corpora import sources
from ui.escape import for_html
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import number


def factor(settings: GramSettings, found: Counted, pick: int) -> Problem:
    """The picture has every factor in it, so it stays hidden until the answer."""
    model, words = (
        found.model,
        tokenize(settings.first, found.language)[:MAX_WORDS] or found.example,
    )
    t = picked(list(range(1, len(words))), pick, "second word")
    *shorter, level = model.factors(words)[t]
    context, size = " ".join(words[max(t + 1 - model.order, 0) : t]), len(model.vocabulary_)
    given = (
        f"The context “{for_html(context)}” occurs {level.total} times, and "
        f"“{for_html(words[t])}” follows it {level.count} times."
    )
    backoff = number(shorter[-1].probability if shorter else 1 / size)
    more, worked = {
        "none": ("There is no smoothing.", f"{level.count} / {level.total}"),
        "add-k": (
            f"Add {model.k:g} to the count of each of {size} words.",
            f"({level.count} + {model.k:g}) / ({level.total} + {model.k:g} × {size})",
        ),
        "kneser-ney": (
            f"Kneser–Ney takes {model.discount} from each of the {level.kinds} words that "
            f"follow, and the shorter context gives {backoff}.",
            f"(max({level.count} − {model.discount}, 0) + {model.discount} × "
            f"{level.kinds} × {backoff}) / {level.total}",
        ),
    }[model.smoothing]
    scene = ngram_scene(model, [words, words[:t]], settings.seed)
    return Problem(
        scene,
        -1,
        t,
        f"{given} {more}",
        f"What is P({words[t]} | {context})?",
        float(level.probability),
        worked,
    )


def perplexity(settings: HelloSettings, result: object, pick: int) -> Problem:
    updates = learn_to_spell(
        settings.word, N_UPDATES, memory=settings.memory, random_state=settings.seed
    )
    at, letters = pick % len(updates), list(dict.fromkeys(settings.word))
    wanted = [
        number(row[letters.index(letter)])
        for row, letter in zip(updates[at].probabilities, settings.word[1:], strict=True)
    ]
    given, worked = (
        f"The wanted letters got {', '.join(wanted)}.",
        f"({' × '.join(wanted)})<sup>−1/{len(wanted)}</sup>",
    )
    return Problem(
        hello_scene(settings.word, updates),
        at,
        at,
        given,
        "What is the perplexity?",
        float(np.exp(updates[at].loss)),
        worked,
    )


EXERCISES = {
    "factor": Exercise(
        "ngrams",
        GramSettings,
        factor,
        lambda settings: counted(sources.find(settings.corpus, "documents"), settings),
    ),
    "perplexity": Exercise("hello", HelloSettings, perplexity),
}
