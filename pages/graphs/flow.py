"""Values forwards and gradients backwards, through a preset or a typed formula."""

from engine.neural.formula import FUNCTIONS
from pages.graphs import runs
from pages.graphs.graph_scene import graph_scene
from ui.view import View

view = View(
    runs.GraphSettings,
    "A graph is built first and computed later. Values flow forwards; then each node multiplies the "
    "gradient that reaches it by its own derivative, and passes that back.",
)
settings = view.settings.filled_in()
run = runs.run_formula(settings)
if run.mistake:
    view.say(str(run.mistake), "error")
fetches = {name: name for name in run.formula.names} or {"": "…"}
view.controls(
    {"preset": 2.3, "formula": 5.6, "feed": 2.2},
    ("fetch", "initialise"),
    {"fetch": fetches, "initialise": {"yes": "Yes", "no": "No"}},
    formula=settings.formula,
    feed=settings.feed,
    initialise=settings.initialise,
    fetch=next((name for name, node in run.formula.names.items() if node is run.fetch), ""),
)
view.show(graph_scene(run) if run.formula.graph.nodes else None)

view.footer(
    {
        "One value, used twice": {"preset": "twice"},
        "Two steps share one W": {"preset": "rnn"},
        "Fetch only what you need": {"preset": "window", "fetch": "s"},
    },
    rf"""
The chain rule says that the gradient of a node's input is the gradient of its output times the node's own
*local* derivative. So one pass backwards gives the gradient of every input, at about the cost of the pass
forwards. A value that is used twice gets the sum of what both uses send back, which is how shared
weights learn.

A formula is lines of `name = expression`, with `+ - * / ** @` and {
        ", ".join(f"`{name}`" for name in FUNCTIONS)
    }. `variable(...)` takes a number, a list, or `random(rows, columns)`. In `with scope("name",
reuse=True):`, `W = variable()` is the `W` that the scope made before. Your text is parsed, and never
run as Python.

Under "Start from" are four common mistakes, each with its message.
""",
)
