"""The annealing lab's runs as scripts."""

from engine.clustering import SHAPES
from engine.clustering.landscape import WIDTH, height
from pages.annealing import curve_runs, runs
from pages.annealing.data import points_of
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def race(script: Script, settings: runs.ClusterSettings) -> None:
    source = sources.find(settings.data)
    load_points(script, source)
    _both_methods(script, script.result(runs.race(source, settings)))


def drawing(script: Script, settings: runs.DrawingSettings) -> None:
    found = script.result(runs.drawing(settings))
    script.attach("points", found.data.points.tolist())
    _both_methods(script, found)


def luck(script: Script, settings: runs.ClusterSettings) -> None:
    source = sources.find(settings.data)
    load_points(script, source)
    models = runs.contenders(script.result(points_of(source)), settings.for_trials())
    script.add(
        "def mean_cost(model):",
        f"    seeds = range({runs.N_SEEDS})",
        "    return np.mean([model.set_params(random_state=s).fit(points).inertia_ for s in seeds])",
    )
    for name, rows in script.result(runs.trials(source, settings)).results.items():
        script.report(f"Mean cost of {name}", f"mean_cost({call(models[name])})", rows[:, 1].mean())


def ball(script: Script, settings: curve_runs.BallSettings) -> None:
    moves = f"reach={settings.reach}, random_state={settings.seed}"
    script.add(
        _cooling(settings, curve_runs.BALL_STEPS),
        f"start = np.array([{settings.start}])",
        f"annealed = roll_balls(start, temperatures, {moves})",
        f"greedy = roll_balls(start, 0 * temperatures, {moves})",
    )
    rolling = script.result(curve_runs.ball(settings))
    for name, walk in (("annealed", rolling.annealed), ("greedy", rolling.greedy)):
        assert walk is not None
        script.report(f"Where the {name} ball ends", f"{name}.positions[-1]", walk.positions[-1])


def crowd(script: Script, settings: curve_runs.CrowdSettings) -> None:
    script.add(
        _cooling(settings, curve_runs.CROWD_STEPS),
        f"starts = np.linspace(0, {WIDTH}, {settings.balls})",
        "walk = roll_balls(",
        f"    starts, temperatures, moves_per_temperature={settings.n_moves}, "
        f"reach={curve_runs.CROWD_REACH}, random_state={settings.seed}",
        ")",
        "costs = [height(x) for x in walk.positions[-1]]",
    )
    ends = script.result(curve_runs.crowd(settings)).annealed.positions[-1]
    script.report("Mean cost at the end", "np.mean(costs)", sum(map(height, ends)) / len(ends))


def load_points(script: Script, source: sources.Source) -> None:
    if source.id in SHAPES:
        script.add(f"points, blobs = make_points({source.id!r})")
    elif source.kind == "documents":
        script.corpus(source)
        script.use_one_thread()
        script.add("words = weigh_words(corpus)", "points = words.latent().astype(float)")
    else:
        script.attach_content("table", source)
        script.add("points = np.array(table['points'], float)")


def _both_methods(script: Script, found: runs.Race) -> None:
    script.add(
        f"kmeans = {call(found.kmeans)}.fit(points)",
        f"annealing = {call(found.annealing)}.fit(points)",
    )
    script.report("Cost after k-means", "kmeans.inertia_", found.kmeans.inertia_)
    script.report("Cost after annealing", "annealing.inertia_", found.annealing.inertia_)


def _cooling(settings: curve_runs.BallSettings | curve_runs.CrowdSettings, steps: int) -> str:
    arguments = f"{settings.cooling!r}, {settings.temperature}, {settings.rate}, {steps}"
    return f"temperatures = schedule({arguments})"
