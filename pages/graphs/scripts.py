"""The graph lab's run as a script: the Python that stands beside the picture."""

from engine.neural.sparse import dense
from pages.graphs import runs
from ui.scripts.script import Script


def flow(script: Script, settings: runs.GraphSettings) -> None:
    found = runs.run_formula(settings.filled_in())
    if found.mistake:
        raise found.mistake
    assert found.trace and found.fetch
    script.add(*(line for line in runs.PREAMBLE if "import" not in line), *found.code)
    script.report("The value", "value", found.trace.values[found.fetch])
    for name, node in found.formula.graph.variables.items():
        if node in found.trace.gradients:
            code = f"gradients[graph.variables[{name!r}]]"
            script.report(f"The gradient of {name}", code, dense(found.trace.gradients[node]))
