"""The story that LDA tells: write documents by it, and then fit them back."""

from pages.topics import story_runs as runs
from pages.topics.simplex_scene import simplex_scene
from pages.topics.story_scenes import recovery_scene, story_scene
from ui.view import View

view = View(
    runs.StorySettings,
    "LDA supposes that each document draws a mix of topics, and each word a topic from that mix. "
    "Write a corpus that way, and see whether the sampler finds the topics again.",
)
settings, scene = view.settings, None
with view.explaining():
    if settings.look == "write":
        scene = story_scene(settings.planted(), settings)
    elif settings.look == "simplex":
        scene = simplex_scene(settings)
    elif recovery := view.result(runs.recovery(settings)):
        scene = recovery_scene(recovery)
view.controls({"look": 3.8, "alpha": 2.4, "beta": 1.4, "documents": 2}, ("length", "words", "seed"))
view.show(scene)

view.footer(
    {
        "From the first draw": {"step": 0},
        "Every document mixes everything": {"alpha": "20 20 20 20", "look": "fit"},
        "Only five documents": {"documents": 5, "look": "fit"},
    },
    r"""
The story has four kinds of draw. Once for each topic, $\varphi_k \sim \text{Dirichlet}(\beta)$. Once for each
document, $\theta \sim \text{Dirichlet}(\alpha)$. Then for each word, a topic $z \sim \theta$ and the word
$w \sim \varphi_z$. Word order plays no part.

$\alpha$ is not a mix: it is the parameter from which every document draws its own. Small numbers give
documents of one topic, and large ones give documents that are all alike.

Fitting runs the story backwards, from the words alone. It works because words of one topic keep turning up
*together*. If every document has the same mix, nothing tells the topics apart.
""",
)
