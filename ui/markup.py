"""Small pieces of HTML for the formulas and lists beside a picture.

Arguments named `html` are trusted. Pass users' text through `escape.for_html` first.
"""

import json
import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ui.escape import for_html

T = TypeVar("T")


def number(value: float, digits: int = 3) -> str:
    """About `digits` significant digits, with a true minus sign.

    >>> number(-0.012345), number(12345.6), number(2.5e-9), number(float("-inf"))
    ('−0.0123', '12,346', '2.5e−09', '−∞')
    """
    plain = 10 ** (digits - 1) <= abs(value) < 1e7
    text = f"{value:,.0f}" if plain else f"{value:.{digits}g}"
    return text.replace("-", "−").replace("inf", "∞")


def exponential(log_value: float, digits: int = 3) -> str:
    """exp(log_value), also where a float would underflow.

    >>> exponential(-1), exponential(-2000), exponential(float("-inf")), exponential(-9.2104)
    ('0.368', '2.58e−869', '0', '1e−4')
    """
    if log_value == -math.inf:
        return "0"
    if -7 < log_value < 11:
        return number(math.exp(log_value), digits)
    power = math.floor(log_value / math.log(10))
    mantissa, _, carry = f"{math.exp(log_value - power * math.log(10)):.{digits - 1}e}".partition(
        "e"
    )
    return f"{float(mantissa):g}e{power + int(carry)}".replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    """A dash stands for a share of nothing."""
    return "–" if math.isnan(share) else f"{share:.{decimals}%}"


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z,.{decimals}f}".replace("-", "−").replace("inf", "∞")


def coloured(html: object, colour: str) -> str:
    return f'<b style="color:{colour}">{html}</b>'


def mark(html: str, colour: str, hint: str = "") -> str:
    """Text with a coloured underline and a pale ground."""
    named = f' title="{for_html(hint)}"' if hint else ""
    return f'<mark style="--c:{colour}"{named}>{html}</mark>'


def symbol(html: str, meaning: str, colour: str = "inherit") -> str:
    """A symbol that defines itself on hover, tap or focus."""
    return (
        f'<span class="symbol" tabindex="0" style="color:{colour}" '
        f'data-meaning="{for_html(meaning)}">{html}</span>'
    )


def fraction(top_html: str, bottom_html: str) -> str:
    return f'<span class="fraction"><span>{top_html}</span><span>{bottom_html}</span></span>'


def choose_two(count: int) -> str:
    """The binomial coefficient: the number of pairs among `count` items."""
    return f'<span class="binomial"><span>{count:,}</span><span>2</span></span>'


def title(html: str) -> str:
    return f'<div class="panel-title">{html}</div>'


def formula(*lines_html: str, small: bool = False) -> str:
    lines = "".join(f"<div>{line}</div>" for line in lines_html)
    return f'<div class="formula{" small" * small}">{lines}</div>'


def text(html: str) -> str:
    return f"<p>{html}</p>"


def note(html: str) -> str:
    return f'<p class="note">{html}</p>'


def prose(html: str) -> str:
    """Running text, large enough for a projector."""
    return f'<p class="prose">{html}</p>'


def entry(html: str) -> str:
    """An item of a list, under a rule."""
    return f'<div class="pair">{html}</div>'


def scrolling(html: str) -> str:
    """As high as the stage, with a scroll bar for the rest."""
    return f'<div class="scrolling">{html}</div>'


def cards(items_html: Iterable[str]) -> str:
    return (
        '<div class="documents">' + "".join(f"<div>{item}</div>" for item in items_html) + "</div>"
    )


def tight(html: str) -> str:
    return f'<div class="tight">{html}</div>'


def folded(summary_html: str, html: str) -> str:
    return f"<details><summary>{summary_html}</summary>{html}</details>"


def bar(share: float, colour: str) -> str:
    width = 100 * min(max(share, 0), 1)
    return f'<span class="bar"><i style="width:{width:.0f}%;background:{colour}"></i></span>'


def choice(html: str, chosen: bool = False, **changes: object) -> str:
    """A button that changes the view's settings."""
    return (
        f'<button class="choice" aria-pressed="{str(chosen).lower()}" '
        f'data-changes="{for_html(json.dumps(changes))}">{html}</button>'
    )


def paged(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], str]:
    """One page of the items, and the buttons that change the view's `page` setting."""
    last = max(len(items) - 1, 0) // size
    page = min(page, last)
    shown, first = items[page * size : (page + 1) * size], page * size + 1
    earlier = choice("‹ Earlier", page=page - 1) if page > 0 else ""
    later = choice("Later ›", page=page + 1) if page < last else ""
    place = f"{first:,}–{first + len(shown) - 1:,} of {len(items):,}"
    return shown, note(f"{place} {earlier}{later}") if last else ""


def lighting(html: str, frame: int) -> str:
    """A term that shows this frame of the scene while it is pointed at."""
    return f'<span class="lighting" tabindex="0" data-frame="{frame}">{html}</span>'


def table(
    rows_html: Iterable[Sequence[object]], head_html: Sequence[str] = (), marked: int | None = None
) -> str:
    head = "".join(f"<th>{cell}</th>" for cell in head_html)
    rows = "".join(
        ('<tr class="marked">' if index == marked else "<tr>")
        + "".join(f"<td>{cell}</td>" for cell in row)
        + "</tr>"
        for index, row in enumerate(rows_html)
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
