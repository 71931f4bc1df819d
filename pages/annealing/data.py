"""The points that the annealing lab clusters: a data set, a corpus's documents, or a drawing."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from engine.clustering.shapes import SHAPES
from engine.corpus import Corpus
from engine.embeddings.documents import WeightedWords, weigh_words
from engine.kernel import Array
from ui.corpora.content import Content
from ui.corpora.sources import Source
from ui.jobs.run import Run
from ui.jobs.worker import Reporter

MAX_K = 100
# A drawing is a string of marks such as "b0712": a blob or a point, at a column and row of a grid.
COLUMNS, ROWS, CELL = 61, 33, 0.1
BLOB_POINTS, BLOB_SPREAD = 12, 0.12


@dataclass(frozen=True)
class PointSet:
    points: Array
    axis_names: list[str]
    metadata: pd.DataFrame = field(default_factory=pd.DataFrame)
    words: WeightedWords | None = None  # if the points are documents
    usual_k: int = 0

    def default_k(self) -> int:
        """As many as the first metadata column that looks like classes has."""
        most = 12 if self.words else min(MAX_K, len(self.points) / 2)
        usual = next((int(n) for n in self.metadata.nunique() if 1 < n <= most), 8)
        return min(self.usual_k or usual, len(np.unique(self.points[:5000], axis=0)))


def points_of(source: Source) -> Run[PointSet]:
    if source.kind == "documents":
        return Run(document_points, (source.corpus(),))
    return Run(table_points, (source.content(),), cheap=source.id in SHAPES)


def table_points(reporter: Reporter, content: Content) -> PointSet:
    points = np.array(content.data["points"], float)
    return PointSet(points, content.data["names"], pd.DataFrame(content.metadata))


def document_points(reporter: Reporter, corpus: Corpus) -> PointSet:
    reporter.begin("Turning documents into vectors")
    words = weigh_words(corpus)
    points = words.latent(callback=reporter).astype(float)
    return PointSet(points, ["first", "second"], corpus.metadata, words)


def split_marks(marks: str) -> list[str]:
    return [marks[start : start + 5] for start in range(0, len(marks), 5)]


def place_of(mark: str) -> Array:
    return np.array([int(mark[-4:-2]), int(mark[-2:])]) * CELL


def drawn_points(marks: str) -> PointSet:
    """A blob's points depend only on its place, so that they stay put as the drawing grows."""
    groups = [
        place_of(mark)
        + np.random.default_rng(int(mark[1:])).normal(0, BLOB_SPREAD, (BLOB_POINTS, 2))
        if mark[0] == "b"
        else place_of(mark)[None]
        for mark in split_marks(marks)
    ]
    points = np.concatenate([np.empty((0, 2)), *groups])
    return PointSet(points, ["x", "y"], usual_k=min(max(marks.count("b"), 2), 20))
