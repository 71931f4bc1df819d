"""The settings and runs of the annealing lab's views on clusters."""

import time
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from engine import Progress
from engine.clustering import SHAPES, AnnealedKMeans, KMeans
from engine.clustering.landscape import boltzmann, roll_balls
from engine.kernel import Array
from pages.annealing.data import MAX_K, PointSet, drawn_points, place_of, points_of, split_marks
from ui.corpora import sources
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, seed_setting, setting

MAX_MOVES = {"exchange": 500_000, "swap": 100}
CHEAP_MOVES = 100_000
CALIBRATED = -1.0
MAX_MARKS = 60
N_SEEDS = 50
COOLINGS = {
    "geometric": "Geometric: T ← rate × T",
    "linear": "Linear, down to 0",
    "logarithmic": "Logarithmic",
    "quench": "Quench: one hot step",
}


def cooling_setting() -> str:
    return setting("geometric", "Cooling", choices=COOLINGS)


def rate_setting(default: float, high: float = 0.99, step: float = 0.01) -> float:
    help_text = "With geometric cooling, T ← rate × T at each step."
    return setting(default, "Cooling rate", low=0.5, high=high, step=step, help=help_text)


@dataclass(frozen=True)
class AnnealerSettings(Settings):
    k: int = setting(0, "Clusters k", low=2, high=MAX_K, widget="number", per_corpus=True)
    moves: str = setting(
        "exchange",
        "Kind of move",
        choices={"exchange": "Exchange", "swap": "Swap"},
        widget="switch",
        help="Exchange: one point changes cluster. Swap: a centre jumps, and k-means steps repair.",
    )
    temperature: float = setting(
        CALIBRATED,
        "Starting T",
        low=0,
        high=1e30,
        step=0.25,
        widget="number",
        per_corpus=True,
        help="In units of the cost. It is calibrated from the data until you set it.",
    )
    cooling: str = cooling_setting()
    rate: float = rate_setting(0.9)
    n_moves: int = setting(
        0,
        "Moves per temperature",
        low=1,
        high=MAX_MOVES["exchange"],
        widget="number",
        per_corpus=True,
        help=f"A swap is far more work than an exchange, so at most {MAX_MOVES['swap']} are made.",
    )
    seed: int = seed_setting()

    def annealer(self, data: PointSet) -> AnnealedKMeans:
        k, exchange = self.k or data.default_k(), self.moves == "exchange"
        usual = 20 * len(data.points) * max(k - 1, 1) if exchange else 0
        return AnnealedKMeans(
            k,
            moves=self.moves,
            init="random",
            temperature=None if self.temperature == CALIBRATED else self.temperature,
            cooling=self.cooling,
            cooling_rate=self.rate,
            moves_per_temperature=min(self.n_moves or usual, MAX_MOVES[self.moves]) or None,
            steps_per_temperature=3 if exchange else 1,  # so that play is smooth
            random_state=self.seed,
        )

    @property
    def is_light(self) -> bool:
        return self.n_moves <= CHEAP_MOVES and self.k <= 30


@dataclass(frozen=True)
class ClusterSettings(AnnealerSettings):
    data: str = corpus_setting("points", "grid", "Data set")

    def for_trials(self) -> "ClusterSettings":
        return ClusterSettings(data="", k=self.k, cooling=self.cooling, rate=self.rate)


@dataclass(frozen=True)
class DrawingSettings(AnnealerSettings):
    marks: str = setting(
        "b0806b1606b0814b1614b3024b3824b3016b5008b5024",
        pattern=rf"([bp]([0-5]\d|60)([0-2]\d|3[0-2])){{0,{MAX_MARKS}}}",
        max_length=5 * MAX_MARKS,
    )
    tool: str = setting(
        "b", "A click adds", choices={"b": "A blob", "p": "A point", "x": "Erase"}, widget="switch"
    )
    place: str = setting("", pattern=r"([0-5]\d|60)([0-2]\d|3[0-2])")  # a click, not yet applied

    def settled(self) -> Self:
        marks = split_marks(self.marks)
        if self.place and self.tool == "x" and marks:
            marks.remove(min(marks, key=lambda m: np.hypot(*place_of(m) - place_of(self.place))))
        elif self.place and self.tool != "x" and len(marks) < MAX_MARKS:
            marks.append(self.tool + self.place)
        return replace(self, marks="".join(dict.fromkeys(marks)), place="")


@dataclass(frozen=True)
class Race:
    data: PointSet
    kmeans: KMeans
    annealing: AnnealedKMeans
    names: list[list[str]]  # for documents: the words of each of annealing's clusters


def run_race(reporter: Reporter, data: PointSet, settings: AnnealerSettings) -> Race:
    reporter.begin("Starting k-means and annealing")
    annealing = settings.annealer(data)
    kmeans = KMeans(annealing.n_clusters, init="random", random_state=settings.seed)
    kmeans.fit(data.points, callback=reporter)
    labels = annealing.fit(data.points, callback=reporter).labels_
    members = (np.flatnonzero(labels == cluster) for cluster in range(annealing.n_clusters))
    names = [data.words.typical_of(rows, 4) for rows in members] if data.words else []
    return Race(data, kmeans, annealing, names)


def race(source: sources.Source, settings: ClusterSettings) -> Run[Race]:
    cheap = source.id in SHAPES and settings.is_light
    return Run(run_race, (points_of(source), replace(settings.for_run(), data="")), cheap=cheap)


def race_on_drawing(reporter: Reporter, settings: DrawingSettings) -> Race:
    return run_race(reporter, drawn_points(settings.marks), settings)


def drawing(settings: DrawingSettings) -> Run[Race]:
    return Run(race_on_drawing, (replace(settings.for_run(), tool="b"),), cheap=settings.is_light)


@dataclass(frozen=True)
class Trials:
    """For each method, a row of seconds and final cost for each seed so far."""

    k: int
    results: dict[str, Array]


def contenders(data: PointSet, settings: ClusterSettings) -> dict[str, KMeans | AnnealedKMeans]:
    k = settings.k or data.default_k()
    models: dict[str, KMeans | AnnealedKMeans] = {
        "k-means": KMeans(k, init="random"),
        "k-means++": KMeans(k),
    }
    for moves in ("exchange", "swap"):
        for suffix, temperature in (("", CALIBRATED), (" at T = 0", 0.0)):
            chosen = replace(settings, k=k, moves=moves, temperature=temperature)
            models[moves + suffix] = chosen.annealer(data).set_params(steps_per_temperature=1)
    return models


def run_trials(reporter: Reporter, data: PointSet, settings: ClusterSettings) -> Trials:
    models, k = contenders(data, settings), settings.k or data.default_k()
    compile_kernels(reporter)  # so that no time below includes it
    rows: dict[str, list[tuple[float, float]]] = {name: [] for name in models}

    def so_far() -> Trials:
        return Trials(k, {name: np.array(found) for name, found in rows.items()})

    for seed in range(N_SEEDS):
        progress = Progress("Trying seeds", seed, N_SEEDS)
        for name, model in models.items():
            started = time.perf_counter()
            model.set_params(random_state=seed).fit(
                data.points, callback=lambda _, p=progress: reporter(p)
            )
            rows[name].append((time.perf_counter() - started, model.inertia_))
        reporter.snapshot(so_far)
    return so_far()


def trials(source: sources.Source, settings: ClusterSettings) -> Run[Trials]:
    return Run(run_trials, (points_of(source), settings.for_trials()), late=True)


def compile_kernels(reporter: Reporter) -> None:
    for moves in MAX_MOVES:
        for init in ("random", "k-means++"):
            AnnealedKMeans(2, moves=moves, init=init).fit([[0.0, 0], [1, 1], [3, 1]])
    roll_balls(np.ones(1), boltzmann(1.0, 2))


def default_runs() -> list[Run[Any]]:
    grid = sources.find(ClusterSettings.data)
    return [
        race(grid, ClusterSettings()),
        Run(compile_kernels, late=True),
        trials(grid, ClusterSettings()),
    ]
