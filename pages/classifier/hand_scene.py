"""Every number of the window scorer in one table. Going back, each gives way to its gradient."""

from typing import Any, NamedTuple

import numpy as np

from engine.kernel import Array
from engine.neural.scorer import HIDDEN_SIZE, VECTOR_SIZE, WindowScorer
from engine.neural.sparse import dense
from pages.classifier.hand_runs import RATE
from ui import markup, matrices, theme
from ui.escape import for_html
from ui.markup import fixed, symbol
from ui.scene import Scene
from ui.spacing import shortened


class Phase(NamedTuple):
    label: str
    shows: str  # the block that it fills in; a leading ∇ means that block's gradient
    uses: tuple[str, ...] = ()


PHASES = [
    Phase("Look up the words", "x"),
    Phase("z = Wx + b", "z", ("x", "W", "b")),
    Phase("a = f(z)", "a", ("z",)),
    Phase("s = Uᵀa", "s", ("a", "U")),
    Phase("The margin loss J", "J", ("s",)),
    Phase("Back to the scores", "∇s", ("J",)),
    Phase("Back to U", "∇U", ("s", "a")),
    Phase("The error δ, once", "∇z", ("s", "a", "U")),
    Phase("δ gives ∇b", "∇b", ("z",)),
    Phase("δ gives ∇x", "∇x", ("z", "W")),
    Phase("δ gives ∇W", "∇W", ("z", "x")),
]
_HEADS = {"∇z": "δ", "∇s": "∂J/∂s"}
_DERIVATIVES = {"σ": "a(1 − a)", "tanh": "1 − a²", "relu": "1 if z > 0, else 0"}


def numbers_of(scorer: WindowScorer) -> dict[str, Array]:
    """Each block by its name, and its gradient by that name after a ∇."""
    trace = scorer.session.trace(scorer.J, None, scorer.feed)
    nodes = {
        name: getattr(scorer, name) for name in ("x", "W", "b", "z", "a", "U", "s", "J", "vectors")
    }
    numbers = {name: trace.values[node] for name, node in nodes.items()}
    numbers |= {f"∇{name}": dense(trace.gradients[node]) for name, node in nodes.items()}
    return numbers


def hand_scene(scorer: WindowScorer) -> Scene:
    numbers = numbers_of(scorer)
    scene = Scene.of_html("", "The numbers of the window scorer, forwards and backwards")
    scene.tables = []
    scene.step_ms = 1800
    shown = {name: name for name in "WbU"}
    for phase in PHASES:
        now = shown | {phase.shows.lstrip("∇"): phase.shows}
        scene.tables.append(_table(scorer, numbers, now, phase))
        shown = shown if phase.shows in ("∇U", "∇b", "∇x") else now  # later steps need U, and x
        scene.panel.append(markup.title(phase.label) + _panel(scorer, numbers, phase.shows))
        scene.labels.append(phase.label)
    scene.opening = 7
    return scene


def _table(
    scorer: WindowScorer, numbers: dict[str, Array], shown: dict[str, str], phase: Phase
) -> str:
    def cells(block: str, index: Any = (), count: int = 1) -> str:
        if block not in shown:
            return matrices.blank(count)
        whole, filled = numbers[shown[block]], shown[block] == phase.shows
        kind = "used" if filled else "" if block in phase.uses else "idle"
        scale = float(np.abs(whole).max())
        decimals = 3 if shown[block] == "∇W" and np.abs(whole).max() < 0.1 else 2
        row = "".join(
            matrices.cell(value, scale, decimals, kind) for value in np.atleast_1d(whole[index])
        )
        return row.replace(">0.", ">.").replace(">−0.", ">−.")

    def head(block: str, span: int = 1, mark: str = "") -> str:
        name = _HEADS.get(shown.get(block, ""), shown.get(block, block))
        colour = (
            theme.VIOLET
            if shown.get(block, "").startswith("∇")
            else theme.INK
            if block in shown
            else theme.FAINT
        )
        return f'<td class="head" colspan="{span}" style="color:{colour}">{name}{mark}</td>'

    size = len(numbers["x"][0])
    gap = matrices.GAP
    c = "<sub>c</sub>"
    rows = []
    for row, window in enumerate(scorer.windows):
        words = "".join(
            f'<td class="head" colspan="{VECTOR_SIZE}">{for_html(shortened(w, 12))}</td>'
            for w in window
        )
        score = head("s", 3, c * row) + cells("s", row)
        rows += [
            f"<td></td>{words}{matrices.blank(10)}",
            head("x", 1, c * row) + cells("x", row, size) + gap + matrices.blank(2) + score,
        ]
    rows.append(
        "<td></td>"
        + gap.join(
            [
                head("W", size),
                head("b"),
                head("z") + head("z", 1, c),
                head("a") + head("a", 1, c),
                head("U"),
            ]
        )
    )
    for unit in range(HIDDEN_SIZE):
        column = slice(None), unit
        parts = (
            cells("W", unit),
            cells("b", unit),
            cells("z", column, 2),
            cells("a", column, 2),
            cells("U", unit),
        )
        rows.append(f"<th>{unit + 1}</th>" + gap.join(parts))
    widths = (
        '<col style="width:2.4rem">'
        + "<col>" * size
        + "".join('<col style="width:0.4rem">' + "<col>" * n for n in (1, 2, 2, 1))
    )
    return (
        f'<table class="matrix dense"><colgroup>{widths}'
        f"</colgroup>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    )


def _panel(scorer: WindowScorer, n: dict[str, Array], shows: str) -> str:
    unit = int(np.abs(n["∇z"][0]).argmax())
    i, (s, s_c), cleared = f"<sub>{unit + 1}</sub>", n["s"], not n["J"] > 0
    delta = symbol(
        "δ", "∂J/∂z: how much the loss changes with each hidden unit's sum.", theme.VIOLET
    )
    c = "<sub>c</sub>"
    f = scorer.a.operation.symbol

    def term(value: float, decimals: int = 2) -> str:
        return f"({fixed(value, decimals)})" if value < 0 else fixed(value, decimals)

    def products(first: Array, second: Array) -> str:
        return f"{term(first[0])} × {term(second[0])} + …"

    repeated = [
        word
        for word in scorer.vocabulary
        if sum(window.count(word) for window in scorer.windows) > 1
    ]
    slope = scorer.a.operation.slope(0, n["a"], n["z"])[0, unit]
    rule, worked, story = {
        "x": (
            f"x ∈ ℝ<sup>{n['x'].shape[1]}</sup>",
            "",
            f"Each word has a vector of {VECTOR_SIZE} numbers. A window is its "
            "words' vectors end to end: x for the "
            f"true one, and x{c} for the corrupt one.",
        ),
        "z": (
            "z = Wx + b",
            f"z{i} = {products(n['W'][unit], n['x'][0])} + {term(n['b'][unit])} "
            f"= <b>{fixed(n['z'][0, unit])}</b>",
            "Each row of W is one hidden unit. It is multiplied by the x above "
            "it. Both windows use the same W.",
        ),
        "a": (
            f"a = {f}(z)",
            f"a{i} = {f}({fixed(n['z'][0, unit])}) = <b>{fixed(n['a'][0, unit])}</b>",
            "Without this bend the score would be a sum over single words, and "
            "could not weigh their combinations.",
        ),
        "s": (
            "s = Uᵀa",
            f"s = {products(n['U'], n['a'][0])} = <b>{fixed(s)}</b><br>s{c} = <b>{fixed(s_c)}</b>",
            "One number for each window.",
        ),
        "J": (
            f"J = max(0, 1 − s + s{c})",
            f"= max(0, 1 − {term(s)} + {term(s_c)}) = <b>{fixed(float(n['J']))}</b>",
            "The true window should score at least 1 more than the corrupt one.",
        ),
        "∇s": (
            f"∂J/∂s = {fixed(n['∇s'][0], 0)}, ∂J/∂s{c} = {fixed(n['∇s'][1], 0)}",
            "",
            "While J > 0, the loss falls as s rises and as the corrupt score sinks.",
        ),
        "∇U": (
            f"∇U = a ∂J/∂s + a{c} ∂J/∂s{c}",
            f"∇U{i} = {fixed(n['a'][0, unit])} × {term(n['∇s'][0], 0)} + {fixed(n['a'][1, unit])} "
            f"× {term(n['∇s'][1], 0)} = <b>{fixed(n['∇U'][unit])}</b>",
            "U is used by both windows, so their gradients add.",
        ),
        "∇z": (
            f"{delta} = ∂J/∂s × U ∘ f′(z)",
            f"{delta}{i} = {term(n['∇s'][0], 0)} × {term(n['U'][unit])} × {term(float(slope))} "
            f"= <b>{fixed(n['∇z'][0, unit], 3)}</b>",
            f"Here f′(z) = {_DERIVATIVES[f]}. {delta} is computed <b>once</b>. The "
            "next three steps reuse it for b, the "
            "word vectors and W, which is why backpropagation is cheap.",
        ),
        "∇b": (
            f"∇b = {delta} + {delta}{c}",
            f"∇b{i} = {term(n['∇z'][0, unit], 3)} + {term(n['∇z'][1, unit], 3)} "
            f"= <b>{fixed(n['∇b'][unit], 3)}</b>",
            "The first reuse: b is simply added to z.",
        ),
        "∇x": (
            f"∇x = Wᵀ{delta}",
            f"∇x<sub>1</sub> = {products(n['W'][:, 0], n['∇z'][0])} = <b>{fixed(n['∇x'][0, 0], 3)}</b>",
            f"The second reuse. Each word's vector gets its own {VECTOR_SIZE} numbers of this."
            + f" A word that occurs more than once gets the sum: {for_html(', '.join(repeated))}."
            * bool(repeated),
        ),
        "∇W": (
            f"∇W = {delta}xᵀ + {delta}{c}x{c}ᵀ",
            f"∇W<sub>{unit + 1},1</sub> = {term(n['∇z'][0, unit], 3)} × {term(n['x'][0, 0])} "
            f"+ {term(n['∇z'][1, unit], 3)} × "
            f"{term(n['x'][1, 0])} = <b>{fixed(n['∇W'][unit, 0], 3)}</b>",
            "The third reuse: a weight's gradient is its row's δ times its column's "
            f"x. An update takes {RATE} times "
            "each gradient away from its parameter.",
        ),
    }[shows]
    margin = markup.text(
        markup.coloured("The margin is cleared:", theme.HOT)
        + " J is 0, so every gradient is 0 and nothing is learned."
    )
    return (
        markup.formula(rule)
        + markup.formula(worked, small=True)
        + markup.text(story)
        + margin * (cleared and shows not in "xzas")
        + markup.note(
            f"J = {fixed(float(n['J']))}. Blue is positive and orange negative. "
            "A violet heading marks a gradient."
        )
    )
