"""Measures for several numbers of topics, and the topics that come back under other seeds."""

from pages.topics import count_runs as runs
from pages.topics.count_scenes import seed_scene, sweep_scene
from pages.topics.visit import Visit
from ui.view import View

view = View(
    runs.CountSettings,
    "LDA finds as many topics as you ask for, even in noise. Compare several numbers, and trust the "
    "topics that come back from another random start.",
)
visit, scene = Visit(view), None
settings, reading = view.settings, visit.reading
with view.explaining():
    if settings.look == "sweep":
        if sweep := view.result(runs.sweep(visit.source, settings)):
            scene = sweep_scene(sweep, reading.n_topics if reading else settings.k)
    elif (
        reading
        and reading.topics.finished
        and (reruns := view.result(runs.other_seeds(visit.source, settings)))
    ):
        scene = seed_scene(reading, reruns)
if settings.look == "sweep":
    visit.controls({"look": 2.6, "sizes": 3, "seeds": 2}, ("whole",))
else:
    visit.controls({"look": 2.6, "topic": 3, "k": 2, "seeds": 2})
view.show(scene)

view.footer(
    {
        "Do my topics recur?": {"look": "seeds"},
        "Too many topics for a small text": {
            "corpus": "sample-vi",
            "look": "seeds",
            "k": 20,
            "topic": 0,
            "stop": settings.stop * (settings.corpus == "sample-vi"),
        },
    },
    r"""
**Coherence** asks whether a topic's ten commonest words occur near each other more than chance would have
it: $\text{NPMI} = \log \frac{p(a, b)}{p(a)\,p(b)} \,/\, {-\log p(a, b)}$, from −1 to 1, over windows of
ten words. **Diversity** falls when topics repeat each other's words.

**Perplexity** is tested on a tenth of the documents, which the model never saw. It infers each one's mix from
the first half of its words, and is scored on the second half. It tends to favour more topics than a
reader would.

The sampler starts at random, so another seed gives other topics. Each of yours is paired with one from
every other run, so that the pairs overlap most in all. One that keeps coming back is in the text; one that
does not is an accident of the seed, and no finding.
""",
)
