"""The labs, their views and their addresses."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from engine import InputError
from ui.jobs.run import Run
from ui.places import APP


@dataclass(frozen=True)
class Lab:
    """`views` maps each script in `pages/<folder>/` to its question. The first is the headline."""

    address: str
    title: str
    icon: str
    views: dict[str, str]
    heading: str = ""  # in the menu; the headline labs have none

    @property
    def folder(self) -> str:
        return self.address.replace("-", "_")

    @property
    def headline(self) -> str:
        return next(iter(self.views))

    def script(self, view: str) -> str:
        return str(APP / "pages" / self.folder / f"{view}.py")

    def address_of(self, view: str) -> str:
        return self.address if view == self.headline else f"{self.address}-{view}"

    def default_runs(self) -> list[Run[Any]]:
        return import_module(f"pages.{self.folder}.runs").default_runs()


def lab_at(address: str) -> Lab:
    return next(lab for lab in LABS if lab.address == address)


def place_of(address: str) -> tuple[Lab, str]:
    """The lab and the view at an address."""
    for lab in LABS:
        for view in lab.views:
            if lab.address_of(view) == address:
                return lab, view
    raise InputError("This Lexiscope has no such view.")


NETWORKS = "Networks"
CORPUS = Lab(
    "corpus",
    "Corpus",
    "library_books",
    {
        "upload": "Which text shall the labs work on?",
        "words": "How does the text become words?",
        "contexts": "Where does a word occur?",
        "catalogue": "Which public corpora are there?",
    },
)
LESSONS = Lab("lessons", "Lessons", "school", {"lesson": "What will happen next?"})
WORK = Lab(
    "work",
    "My work",
    "save",
    {"keeping": "How do I keep my work?", "marking": "How did the class answer?"},
)
LABS = [
    Lab(
        "annealing",
        "Annealing",
        "device_thermostat",
        {
            "race": "Why does accepting a worse solution help?",
            "ball": "When is a worse move taken?",
            "crowd": "Why cool slowly?",
            "luck": "Is it luck?",
            "drawing": "Can you trap k-means?",
        },
    ),
    Lab(
        "vectors",
        "Word vectors",
        "scatter_plot",
        {
            "neighbours": "Which words keep the same company?",
            "counts": "Can counting capture meaning?",
            "update": "What does one update change?",
            "directions": "What do directions mean?",
            "documents": "Can a whole text be a vector?",
        },
    ),
    Lab(
        "tagging",
        "Tagging",
        "route",
        {
            "viterbi": "How does Viterbi find the best tags?",
            "paths": "Why not this path?",
            "textbook": "Is my homework right?",
            "bias": "What is label bias?",
            "judge": "Which tagger is best, and where does it fail?",
        },
    ),
    Lab(
        "topics",
        "Topics",
        "bubble_chart",
        {
            "overview": "What is a pile of documents about?",
            "story": "How does LDA think texts are written?",
            "step": "How does one word get its topic?",
            "explore": "Where does a topic occur?",
            "count": "How many topics, and are they real?",
        },
    ),
    Lab(
        "rand-index",
        "Rand index",
        "join_inner",
        {
            "pairs": "How well do clusters match the true classes?",
            "judge": "How good is a real clustering?",
            "chance": "Why is the Rand index high by chance?",
        },
    ),
    Lab(
        "graphs",
        "Computation graphs",
        "account_tree",
        {"flow": "How do gradients flow through a graph?"},
        NETWORKS,
    ),
    Lab(
        "classifier",
        "Window classifier",
        "view_column",
        {
            "hand": "What does backpropagation compute?",
            "train": "Can a window tag a word?",
            "workbench": "Which choices matter?",
            "surface": "How do optimisers move?",
            "check": "Is my gradient right?",
        },
        NETWORKS,
    ),
    Lab(
        "language-models",
        "Language models",
        "edit_note",
        {
            "train": "Can a network learn to write?",
            "ngrams": "Can counting predict a word?",
            "hello": "Why does it need a memory?",
            "inside": "What goes on inside?",
            "reach": "How far can it see?",
        },
        NETWORKS,
    ),
    Lab(
        "translation",
        "Translation",
        "translate",
        {
            "decode": "How does a network translate?",
            "switches": "Which parts help?",
            "quality": "How good is it?",
        },
        NETWORKS,
    ),
]
