"""One Gibbs step, on a tiny corpus or on any word of the visitor's model."""

from engine import InputError
from pages.topics import step_runs as runs
from pages.topics.step_scene import step_scene
from pages.topics.text_scenes import chosen_document, divided_document
from pages.topics.visit import Visit
from ui import markup, theme
from ui.view import View

WORDS_A_PAGE = 20

view = View(
    runs.StepSettings,
    "Take one word out of the counts, and ask which topic the other words suggest for it. Doing "
    "that for every word, again and again, is all that the sampler does.",
)
settings, scene = view.settings, None
if settings.look == "tiny":
    if model := view.result(runs.tiny_model(settings)):
        steps = model.trace(0, len(model.text_.ids), [settings.seed, settings.before])
        titles = [f"Topic {k + 1}" for k in range(model.n_topics)]
        scene = step_scene(model, steps, titles, theme.CATEGORIES)
    view.controls(
        {"look": 2.9, "text": 6, "before": 2}, ("tiny_k", "tiny_alpha", "tiny_beta", "seed")
    )
else:
    visit, document = Visit(view), settings.document
    with view.explaining():
        if reading := visit.reading:
            wanted = view.settings.document or divided_document(reading) + 1
            document = chosen_document(reading, wanted) + 1
            tokens = range(*reading.model.text_.offsets[document - 1 : document + 1])
            if not tokens:
                raise InputError(
                    f"Document {document:,} is empty: it has only stop words and rare words."
                )
            shown, pager = markup.paged(tokens, view.settings.page, WORDS_A_PAGE)
            steps = reading.model.trace(shown[0], len(shown), [settings.seed, shown[0]])
            scene = step_scene(
                reading.model, steps, [*reading.titles().values()], reading.colours, pager
            )
    visit.controls({"look": 2.9, "topic": 4, "document": 2}, document=document or 1)
view.show(scene)

own = {"text": settings.text, "tiny_k": settings.tiny_k}
in_the_model = {"look": "model", "document": settings.document}
view.footer(
    {
        "The very first step": own | {"before": 0, "step": 0},
        "After 50 sweeps": own | {"before": 50},
        "A large α: the document hardly counts": own | {"tiny_alpha": 10},
    }
    if settings.look == "tiny"
    else {"From the first word": own | in_the_model | {"step": 0}, "Back to the tiny corpus": own},
    r"""
With the mixes $\theta$ and the topics $\varphi$ integrated out, the probability of one word's topic given all
the others is

$$p(k) \propto (n_{dk} + \alpha_k) \times \frac{n_{wk} + \beta}{n_k + V\beta}$$

The first factor would be divided by the document's length too, but that is the same for every topic. The
sampler *draws* from these chances and does not take the largest, so it can leave a poor arrangement, and in
the long run it visits each arrangement as often as the model believes in it.

These steps are recorded by the same code that trains. On your model they are one more pass over a
copy, so looking changes nothing.
""",
)
