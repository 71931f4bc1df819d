"""Small diagrams as inline SVG, which takes the theme's colours by name."""

import math
from collections.abc import Iterable

from ui import theme
from ui.escape import for_html
from ui.markup import fixed
from ui.matrices import tint

Point = tuple[float, float]


def svg(width: float, height: float, parts: Iterable[str], description: str) -> str:
    return (
        f'<svg class="drawing" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{for_html(description)}">{"".join(parts)}</svg>'
    )


def label(text: str, x: float, y: float, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" style="{style}">{for_html(text)}</text>'


def node(
    text: str, x: float, y: float, fill: str, width: float = 80, ring: str = theme.MUTED
) -> str:
    return (
        f'<rect x="{x - width / 2}" y="{y - 18}" width="{width}" height="36" rx="18" '
        f'style="fill:{fill};stroke:{ring};stroke-width:{1 if ring == theme.MUTED else 3}"/>'
    ) + label(text, x, y)


def outline(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="10" '
        f'style="fill:none;stroke:{colour};stroke-width:1.5"/>'
    )


def cells(
    values: Iterable[Iterable[float]], x: float, y: float, scale: float = 1, size: Point = (50, 25)
) -> str:
    """A matrix with its top left corner at (x, y), tinted as in `matrices`."""
    parts = []
    for i, row in enumerate(values):
        for j, value in enumerate(row):
            left, top = x + j * size[0], y + i * size[1]
            parts += [
                f'<rect x="{left}" y="{top}" width="{size[0]}" height="{size[1]}" '
                f'style="fill:{tint(value, scale)};stroke:{theme.FAINT}"/>',
                label(fixed(value), left + size[0] / 2, top + size[1] / 2),
            ]
    return "".join(parts)


def link(start: Point, end: Point, headed: bool = True) -> str:
    path = f"M{start[0]} {start[1]}L{end[0]} {end[1]}"
    angle = math.atan2(start[1] - end[1], start[0] - end[0])
    for turn in (-0.5, 0.5) * headed:
        path += (
            f"M{end[0]} {end[1]}l{8 * math.cos(angle + turn):.1f} {8 * math.sin(angle + turn):.1f}"
        )
    return f'<path d="{path}" style="stroke:{theme.INK};stroke-width:1.5"/>'
