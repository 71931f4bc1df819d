"""The count matrix beside its reconstruction at each rank."""

import numpy as np

from engine.embeddings.neighbours import nearest_rows, unit_rows
from pages.vectors.count_runs import Counted
from ui import figures, markup, matrices, theme
from ui.escape import for_html
from ui.markup import fixed, symbol
from ui.matrices import GAP, cell
from ui.scene import Scene
from ui.spacing import shortened


def count_scene(counted: Counted, word: str) -> Scene:
    model, rows, columns = counted.model, counted.rows, counted.columns
    values = model.singular_values_
    corner = model.matrix_[rows][:, columns].toarray()
    ranks = np.arange(1, len(values) + 1)
    figure = figures.figure(
        100,
        margin={"l": 80, "r": 8, "t": 4, "b": 20},
        xaxis=figures.axis(
            "", (0.4, len(values) + 0.6), showgrid=False, dtick=-(-len(values) // 12)
        ),
        yaxis=figures.axis("singular<br>values", (0, 1.05 * values[0] or 1), nticks=3),
        barmode="overlay",
    )
    scene = Scene(
        figure,
        "The singular values",
        step_ms=500,
        opening=min(len(values), 4 if len(values) < 20 else 50) - 1,
    )
    scene.labels = [f"Rank {rank} of {min(model.matrix_.shape):,}" for rank in ranks]
    scene.add(figures.bars(theme.FAINT, x=ranks, y=values, width=0.7))
    scene.reveal(figures.bars(theme.GREEN, x=ranks, y=values, width=0.7), ranks)

    scale = float(np.quantile(corner[corner > 0], 0.85)) if corner.any() else 1.0
    names = matrices.column_names([for_html(shortened(n, 10)) for n in counted.column_names])
    whole = float((model.matrix_.data.astype(float) ** 2).sum())
    height, width = model.matrix_.shape
    size = f"X is {height:,} × {width:,}, and {1 - model.matrix_.nnz / (height * width):.0%} zeros."
    size += f" The tables show {len(rows)} × {len(columns)} of it." * (
        corner.shape != (height, width)
    )
    decimals = 0 if corner.max() >= 20 else 1
    for rank in ranks.tolist():
        rebuilt = model.reconstruction(rank, rows, columns).round(6)
        body = [
            (
                for_html(shortened(model.vocabulary_[row], 12)),
                "".join(
                    cell(value, scale, decimals * (model.weighting != "raw")) for value in given
                )
                + GAP
                + "".join(cell(value, scale, decimals) for value in again),
            )
            for row, given, again in zip(rows, corner, rebuilt, strict=True)
        ]
        heads = [
            ("<b>X</b>", len(columns)),
            (markup.coloured(f"Rebuilt from rank {rank}", theme.GREEN), len(columns)),
        ]
        scene.tables.append(matrices.matrix(heads, body, names + GAP + names))
        kept = float((values[:rank] ** 2).sum())
        near = zip(
            *nearest_rows(unit_rows(model.vectors_[:, :rank]), model.index_of(word), 7), strict=True
        )
        share = markup.fraction(
            symbol("Σ s²", "The squares of the singular values that are kept.", theme.GREEN),
            symbol(
                "Σ x²", "The squares of all cells of X, which equal those of all singular values."
            ),
        )
        numbers = markup.fraction(
            markup.coloured(markup.number(kept), theme.GREEN), markup.number(whole)
        )
        scene.panel.append(
            markup.formula(f"kept = {share} = {numbers} = <b>{kept / whole:.0%}</b>")
            + markup.title(f"Nearest to “{for_html(word)}” at rank {rank}")
            + markup.table(
                [[for_html(model.vocabulary_[other]), fixed(cosine)] for other, cosine in near],
                ["word", "cosine"],
            )
            + markup.note(f"{size} The player sets the rank.")
        )
    return scene
