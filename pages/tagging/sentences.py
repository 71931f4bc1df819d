"""Tagged sentences as HTML: each word with its tags underneath."""

from collections.abc import Collection, Mapping, Sequence

from ui import markup, theme
from ui.escape import for_html


def tagged_sentence(
    words: Sequence[str],
    rows: Mapping[str, Sequence[str]],
    marked: Collection[int] = (),
    reach: int = 1000,
    framed: Collection[int] = (),
) -> str:
    """Tags that differ from the first row's are flagged. Only `reach` words around the first mark show."""
    centre, truth = min(marked, default=0), next(iter(rows.values()))
    shown = range(max(centre - reach, 0), min(centre + reach + 1, len(words)))
    names = "".join(f"<small><i>{name}</i></small>" for name in rows)
    parts = [f"<span>&nbsp;{names}</span>"] * (len(rows) > 1) + ["<span>…</span>"] * (shown[0] > 0)
    for t in shown:
        tags = (
            for_html(row[t])
            if row[t] == truth[t]
            else markup.coloured(f"{for_html(row[t])}≠", theme.HOT)
            for row in rows.values()
        )
        opening = '<span class="framed">' if t in framed else "<span>"
        word = f"<b>{for_html(words[t])}</b>" if t in marked else for_html(words[t])
        parts.append(f"{opening}{word}{''.join(f'<small>{tag}</small>' for tag in tags)}</span>")
    parts += ["<span>…</span>"] * (shown[-1] < len(words) - 1)
    return f'<div class="tagged">{"".join(parts)}</div>'
