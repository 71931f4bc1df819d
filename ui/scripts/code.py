"""Writing Python: calls that make a model again, and the imports that some code needs."""

import ast
import builtins
import inspect
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

LINE_LENGTH = 88
_PLAIN_IMPORTS = {
    "json": "import json",
    "Path": "from pathlib import Path",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "threadpool_limits": "from threadpoolctl import threadpool_limits",
    "nn": "from engine import neural as nn",
}
# A name comes from the first of these that has it.
_ENGINE_MODULES = """
    corpus clustering embeddings tagging topics language sweeps clustering.landscape
    clustering.metropolis embeddings.documents tagging.evaluation tagging.label_bias
    language.experiments language.holding_out language.tasks language.scoring
    neural.scorer neural.optimisers neural.sparse
"""


def call(model: object, **code: str) -> str:
    """The call that makes this model, with the settings that differ from their defaults.

    A keyword gives the code for a setting that cannot be written as a value.
    """
    return f"{type(model).__name__}({keywords(model, **code)})"


def keywords(model: object, **code: str) -> str:
    written = {}
    for name, parameter in inspect.signature(type(model)).parameters.items():
        value = getattr(model, name)
        if name in code:
            written[name] = code[name]
        elif _listed(value) != _listed(parameter.default):
            written[name] = repr(value.item() if isinstance(value, np.generic) else value)
    parts = [f"{name}={value}" for name, value in written.items()]
    if len(", ".join(parts)) <= LINE_LENGTH // 2:
        return ", ".join(parts)
    return "".join(f"\n    {part}," for part in parts) + "\n"


def source_of(function: Callable[..., Any]) -> str:
    """Without its annotations, which would need imports of their own."""
    (definition,) = ast.parse(inspect.getsource(function)).body
    assert isinstance(definition, ast.FunctionDef)
    definition.returns = None
    for argument in definition.args.args:
        argument.annotation = None
    return ast.unparse(definition)


def imports_for(code: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(code)))
    made = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    made |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    made |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    needed = {name.id for name in names} - made - {"__file__", *vars(builtins)}
    by_module = defaultdict(list)
    for name in sorted(needed - _PLAIN_IMPORTS.keys()):
        modules = (f"engine.{module}" for module in _ENGINE_MODULES.split())
        home = next(module for module in modules if hasattr(import_module(module), name))
        by_module[home].append(name)
    return [line for name, line in _PLAIN_IMPORTS.items() if name in needed] + [
        f"from {module} import {', '.join(own)}" for module, own in sorted(by_module.items())
    ]


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
