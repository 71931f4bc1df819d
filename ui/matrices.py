"""Small matrices as tables whose cells are tinted by their numbers."""

from collections.abc import Sequence

from ui import markup, theme


def tint(value: float, scale: float) -> str:
    """Blue for positive and orange for negative, at full strength from `scale` on."""
    strength = 45 * min(abs(value) / (scale or 1), 1)
    return (
        f"color-mix(in srgb,{theme.BLUE if value > 0 else theme.HOT} {strength:.0f}%,transparent)"
    )


def cell(value: float, scale: float, decimals: int = 2, kind: str = "") -> str:
    text = markup.fixed(value, decimals) if abs(value) > 1e-9 else "0"
    return f'<td class="{kind}{" zero" * (text == "0")}" style="background:{tint(value, scale)}">{text}</td>'


def blank(count: int = 1) -> str:
    return "<td></td>" * count


GAP = '<td class="gap"></td>'


def matrix(
    groups: Sequence[tuple[str, int]], rows: Sequence[tuple[str, str]], columns: str = ""
) -> str:
    """`groups` are headings with the columns that they span; a row is its name and its cells."""
    head = GAP.join(f'<th colspan="{span}">{name}</th>' for name, span in groups)
    names = f'<tr class="slanted"><td></td>{columns}</tr>' if columns else ""
    body = "".join(f"<tr><th>{name}</th>{cells}</tr>" for name, cells in rows)
    return f'<table class="matrix"><tr><td></td>{head}</tr>{names}{body}</table>'


def column_names(names_html: Sequence[str]) -> str:
    return "".join(f"<td><span>{name}</span></td>" for name in names_html)
