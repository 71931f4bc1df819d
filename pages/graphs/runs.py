"""The presets and settings of the graph lab, and one pass through a formula."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from engine import InputError
from engine.neural import Formula, GraphError, Node, Session
from engine.neural.formula import FED, python_name
from engine.neural.session import Trace
from ui.jobs.run import Run
from ui.settings import Settings, setting

LARGEST_VALUE = 2_500


class Preset(NamedTuple):
    title: str
    formula: str
    feed: str
    initialises: bool = True


_LOGISTIC = """w = variable([0.5, -1.0]); b = variable(0.2)
p = sigmoid(x @ w + b)
loss = -log(p)"""
_RNN = """with scope("rnn"):
    U = variable([[0.5, -0.3], [0.8, 0.2]])
    W = variable([[0.9, 0.4], [-0.6, 0.7]])
    h1 = tanh(x1 @ U + h0 @ W)
with scope("rnn", reuse=True):
    U = variable(); W = variable()
    h2 = tanh(x2 @ U + h1 @ W)
loss = sum(h2 ** 2)"""
_RNN_FEED = "x1 = [1, 0]\nx2 = [0, 1]\nh0 = [0.1, -0.2]"
PRESETS = {
    "logistic": Preset("Logistic regression", _LOGISTIC, "x = [2, 1.5]"),
    "twice": Preset("One value, used twice", "y = (a + b) * (b + 1)", "a = 2\nb = 1"),
    "window": Preset(
        "The window scorer",
        "W = variable(random(8, 20)); b = variable(random(8)); U = variable(random(8))\n"
        "s = U @ sigmoid(W @ x + b)\ns_c = U @ sigmoid(W @ x_c + b)\nJ = max(0, 1 - s + s_c)",
        "x = random(20)\nx_c = random(20)",
    ),
    "rnn": Preset("An unrolled RNN", _RNN, _RNN_FEED),
    "unfed": Preset("Mistake: nothing fed", _LOGISTIC, " "),
    "uninitialised": Preset(
        "Mistake: not initialised", _LOGISTIC, "x = [2, 1.5]", initialises=False
    ),
    "clash": Preset("Mistake: a name clash", _RNN.replace(", reuse=True", ""), _RNN_FEED),
    "shapes": Preset("Mistake: wrong shapes", _LOGISTIC, "x = [2, 1.5, 3]"),
}


@dataclass(frozen=True)
class GraphSettings(Settings):
    """What is left empty comes from the preset."""

    preset: str = setting(
        "logistic",
        "Start from",
        choices={name: preset.title for name, preset in PRESETS.items()},
        clears=("formula", "feed", "fetch", "initialise"),
    )
    formula: str = setting(
        "",
        "Formula",
        help="A name that you do not assign is a placeholder. Ctrl+Enter applies. "
        "“Why this works” lists the operations.",
        widget="area",
        max_length=2000,
        clears=("fetch",),
    )
    feed: str = setting(
        "", "Feed", help="A value for each placeholder.", widget="area", max_length=1000
    )
    fetch: str = setting("", "Fetch", help="The session computes only what this needs.")
    initialise: str = setting(
        "", "Initialise the variables", choices={"": "", "yes": "Yes", "no": "No"}, widget="switch"
    )

    def filled_in(self) -> Self:
        preset = PRESETS[self.preset]
        return replace(
            self,
            formula=self.formula or preset.formula,
            feed=self.feed or preset.feed,
            initialise=self.initialise or ("yes" if preset.initialises else "no"),
        )


@dataclass(frozen=True)
class Pass:
    """After a mistake there is no `trace`. A fetch that is not one number has no gradients."""

    formula: Formula
    code: list[str]
    fetch: Node | None = None
    trace: Trace | None = None
    mistake: InputError | None = None

    @property
    def culprit(self) -> Node | None:
        return self.mistake.node if isinstance(self.mistake, GraphError) else None


def run_formula(settings: GraphSettings) -> Pass:
    formula, fetch = Formula(), None
    code = formula.code
    try:
        formula.read(settings.formula)
        fetch = formula.names.get(settings.fetch, formula.result)
        assert fetch is not None
        feed, session = formula.feed(settings.feed), Session(formula.graph, largest=LARGEST_VALUE)
        fed = ", ".join(f"{FED}[{node.name!r}]: {value.tolist()}" for node, value in feed.items())
        code = [*code, "session = nn.Session(graph)", f"feed = {{{fed}}}"]
        if settings.initialise == "yes":
            session.initialise()
            code.append("session.initialise()")
        name = python_name(next(name for name, node in formula.names.items() if node is fetch))
        code.append(f"value = session.run({name}, feed)")
        trace = session.forward((fetch,), feed)
        if np.size(trace.values[fetch]) == 1:
            trace = session.trace(fetch, None, feed)
            code.append(f"gradients = session.trace({name}, feed=feed).gradients")
        return Pass(formula, code, fetch, trace)
    except InputError as error:
        return Pass(formula, code, fetch, mistake=error)


PREAMBLE = [
    "import numpy as np",
    "from engine import neural as nn",
    "generator = np.random.default_rng(0)",
    f"graph, {FED} = nn.Graph(), {{}}",
]


def default_runs() -> list[Run[Any]]:
    """A formula needs no kernel, and is computed in the page."""
    return []
