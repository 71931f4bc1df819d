"""A typed formula becomes a graph. It is parsed and looked up in short lists; nothing in it is ever run."""

import ast
import keyword
import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.display import brief
from engine.errors import InputError
from engine.kernel import Array
from engine.neural import operations
from engine.neural.graph import Graph, Node

MAX_CHARACTERS, MAX_NODES, MAX_ELEMENTS, MAX_AXES = 2_000, 60, 1_000, 2
OPERATORS = {
    ast.Add: operations.add,
    ast.Sub: operations.subtract,
    ast.Mult: operations.multiply,
    ast.Div: operations.divide,
    ast.Pow: operations.power,
    ast.MatMult: operations.matmul,
}
# As typed: the name in `engine.neural`, and the number of inputs.
FUNCTIONS = {
    name: (name, 1)
    for name in ("sigmoid", "tanh", "relu", "exp", "log", "softmax", "mean", "transpose")
} | {
    "sum": ("total", 1),
    "abs": ("absolute", 1),
    "max": ("maximum", 2),
    "concat": ("concatenate", 2),
}
_SIGNS = str.maketrans(
    {"^": "**", "−": "-", "×": "*", "·": "*", "÷": "/", "σ": "sigmoid", "“": '"', "”": '"'}
)
FED = "inputs"  # in the Python, the placeholders by name: a later line may take the name over
_RESERVED = {
    FED,
    "graph",
    "session",
    "nn",
    "np",
    "generator",
    "feed",
    "result",
    "value",
    "gradients",
}


@dataclass
class Formula:
    """Lines `name = expression`, the last of which may be a bare expression.

    A name that was not assigned is a placeholder. `variable(...)` takes a number, a list, or
    `random(rows, columns)`, and is named after its line. `with scope("name", reuse=True):` shares.

    >>> Formula().read("w = variable(3); (w * x) ** 2").result
    <operation result>
    """

    graph: Graph = field(default_factory=Graph)
    code: list[str] = field(default_factory=list)  # the same in Python, on `engine.neural`
    lines: dict[Node, int] = field(default_factory=dict)  # the line of `code` that made each node
    names: dict[str, Node] = field(default_factory=dict)
    placeholders: dict[str, Node] = field(default_factory=dict)
    result: Node | None = None  # of the last line
    _named: set[Node] = field(default_factory=set)
    _generator: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def __repr__(self) -> str:
        return brief(self, "placeholders", "result", "code")

    def read(self, text: str) -> "Formula":
        """Add these lines to `graph`. After a mistake, it holds what came before it."""
        self._statements(_parse(text), "")
        if self.result is None:
            raise InputError("Type a formula, such as (w * x + b) ** 2.")
        return self

    def feed(self, text: str) -> dict[Node, Array]:
        """`x = 1; y = [2, 3]`. Names that the formula does not use are ignored."""
        feed = {}
        for line in _parse(text):
            match line:
                case ast.Assign([ast.Name(name)], value):
                    if name in self.placeholders:
                        feed[self.placeholders[name]] = self._numbers(value)
                case _:
                    raise InputError("Feed values like this: x = 2; y = [1, 3].")
        return feed

    def _statements(self, statements: list[ast.stmt], indent: str) -> None:
        for line in statements:
            match line:
                case ast.With(
                    [
                        ast.withitem(
                            ast.Call(ast.Name("scope"), [ast.Constant(str(name))], options), None
                        )
                    ],
                    body,
                ):
                    reuse = [ast.unparse(option) for option in options]
                    if reuse not in ([], ["reuse=True"], ["reuse=False"]):
                        raise InputError("The only option of a scope is reuse=True.")
                    self.code.append(
                        f"{indent}with graph.scope({', '.join([repr(name), *reuse])}):"
                    )
                    with self.graph.scope(name, reuse == ["reuse=True"]):
                        self._statements(body, indent + "    ")
                case ast.Assign([ast.Name(name)], value):
                    self._assign(name, value, indent)
                case ast.Expr(value):
                    self._assign("result", value, indent)
                case _:
                    raise InputError(
                        f"Line {line.lineno} is neither `name = expression` nor a scope."
                    )

    def _assign(self, name: str, value: ast.expr, indent: str) -> None:
        first, shown = len(self.graph.nodes), name
        match value:
            case ast.Call(ast.Name("variable"), ([] | [_]) as given, []):
                node = self.graph.variable(name, self._numbers(given[0]) if given else None)
                code = f"graph.variable({', '.join([repr(name), *map(_numbers_code, given)])})"
            case _:
                node, expression = self._node(value, indent)
                code = ast.unparse(expression)
                if node.number >= first and node.kind != "placeholder":
                    # A name that is assigned again, as in h = tanh(h + x), gets a prime each time.
                    while any(
                        other.name == shown and other.scope in ("", node.scope)
                        for other in self.graph.nodes
                        if other is not node and other in self._named
                    ):
                        shown += "′"
                    self._named.add(node.named(shown))
        self.lines |= {new: self.lines.get(new, len(self.code)) for new in self.graph.nodes[first:]}
        self.code.append(f"{indent}{python_name(name)} = {code}")
        self.names[name] = self.result = node

    def _node(self, expression: ast.expr, indent: str, bare: bool = False) -> tuple[Node, ast.expr]:
        """The node, and its Python. Beside a node, a number may stay `bare`."""
        if len(self.graph.nodes) > MAX_NODES:
            raise InputError(f"A formula may have up to {MAX_NODES} nodes.")
        match expression:
            case ast.Name(name):
                if name not in self.names:
                    self.names[name] = self.placeholders[name] = self.graph.placeholder(name)
                    self.names[name].scope = ""  # it is fed from outside, wherever it is first used
                    self.lines[self.names[name]] = len(self.code)
                    self.code.append(
                        f"{indent}{python_name(name)} = {FED}[{name!r}] = graph.placeholder({name!r})"
                    )
                    self._named.add(self.names[name])
                return self.names[name], ast.Name(python_name(name))
            case ast.Constant() | ast.List() | ast.UnaryOp(ast.USub(), ast.Constant()):
                node = self.graph.constant(self._numbers(expression))
                wrapped = ast.Call(ast.Name("graph.constant"), [expression], [])
                return node, expression if bare else wrapped
            case ast.UnaryOp(ast.USub(), operand):
                node, code = self._node(operand, indent)
                return operations.negate(node), ast.UnaryOp(ast.USub(), code)
            case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                right_is_number = isinstance(right, ast.Constant | ast.List | ast.UnaryOp)
                simple = isinstance(left, ast.Constant) and not right_is_number
                a, a_code = self._node(left, indent, bare=simple and not isinstance(sign, ast.Pow))
                b, b_code = self._node(right, indent, bare=True)
                return OPERATORS[type(sign)](a, b), ast.BinOp(a_code, sign, b_code)
            case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
                function, count = FUNCTIONS[name]
                if len(arguments) != count:
                    raise InputError(
                        f"{name} takes {count} input{'s' * (count > 1)}, and was given {len(arguments)}."
                    )
                nodes, codes = zip(*(self._node(each, indent) for each in arguments), strict=True)
                call = ast.Call(ast.Name(f"nn.{function}"), [*codes], [])
                return getattr(operations, function)(*nodes), call
        raise InputError(
            f"“{ast.unparse(expression)[:60]}” is not an operation that a formula can have. There are "
            f"+ − * / ** and @, and {', '.join(FUNCTIONS)}. A variable(...) needs a line of its own."
        )

    def _numbers(self, expression: ast.expr) -> Array:
        match expression:
            case ast.Call(ast.Name("random"), sizes, []):
                shape = [_literal(size) for size in sizes]
                if not all(isinstance(size, int) and size > 0 for size in shape):
                    raise InputError("random takes a length for each axis, such as random(8, 20).")
                _check_size(shape)
                return self._generator.uniform(-1, 1, shape).round(2)
        numbers = self.graph.as_array(_literal(expression), f"“{ast.unparse(expression)[:60]}”")
        _check_size(numbers.shape)
        if not np.isfinite(numbers).all():
            raise InputError("Numbers must be finite.")
        return numbers


def python_name(name: str) -> str:
    return f"{name}_" if name in _RESERVED - {"result"} or keyword.iskeyword(name) else name


def _parse(text: str) -> list[ast.stmt]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A formula may have up to {MAX_CHARACTERS:,} characters.")
    try:
        tree = ast.parse(text.translate(_SIGNS).strip())
    except SyntaxError as error:
        raise InputError(f"Line {error.lineno or 1} cannot be read: {error.msg}.") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError("That cannot be read as a formula.") from error
    steps = sum(isinstance(each, ast.operator | ast.unaryop | ast.Call) for each in ast.walk(tree))
    if steps > 3 * MAX_NODES:
        raise InputError(f"A formula may have up to {MAX_NODES} nodes.")
    return tree.body


def _literal(expression: ast.expr) -> Any:
    match expression:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.List(items):
            return [*map(_literal, items)]
    raise InputError(f"“{ast.unparse(expression)[:60]}” is not a number or a list of numbers.")


def _numbers_code(expression: ast.expr) -> str:
    if isinstance(expression, ast.Call):
        return (
            f"generator.uniform(-1, 1, [{', '.join(map(ast.unparse, expression.args))}]).round(2)"
        )
    return ast.unparse(expression)


def _check_size(shape: Any) -> None:
    if (
        len(shape) > MAX_AXES
        or not 0 < math.prod(shape) <= MAX_ELEMENTS
        or max(shape, default=0) > 50
    ):
        raise InputError(
            f"A value is a number, a vector or a matrix of 1 to {MAX_ELEMENTS:,} numbers, at most 50 a side."
        )
