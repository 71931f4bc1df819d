"""The window classifier lab's runs as scripts."""

from dataclasses import replace

from engine.neural import check_gradients
from pages.classifier import bench_runs, hand_runs, runs, surface_runs, train_runs
from pages.tagging import scripts as tagging
from pages.tagging.judge_runs import TEST_SHARE
from pages.vectors import scripts as vectors
from ui.corpora import sources
from ui.scripts.code import call, source_of
from ui.scripts.script import Script


def hand(script: Script, settings: hand_runs.HandSettings) -> None:
    _scorer(script, settings, "")
    script.add(
        f"trainer = nn.Trainer(scorer.session, scorer.J, nn.SGD({hand_runs.RATE}))",
        f"trainer.run(lambda step: scorer.feed, {settings.updates})",
        "trace = scorer.session.trace(scorer.J, feed=scorer.feed)",
    )
    scorer = settings.trained()
    trace = scorer.session.trace(scorer.J, feed=scorer.feed)
    script.report("Both scores", "trace.values[scorer.s]", trace.values[scorer.s])
    script.report("J", "trace.values[scorer.J]", trace.values[scorer.J])
    script.report("The gradient of b", "trace.gradients[scorer.b]", trace.gradients[scorer.b])


def check(script: Script, settings: hand_runs.CheckSettings) -> None:
    rules = ""
    if bug := settings.planted:
        script.add(source_of(bug.rule))
        rules = f", rules={{{bug.symbol!r}: {bug.rule.__name__}}}"
    _scorer(script, settings, f", bias={settings.bias}{rules}")
    epsilon, scorer = 10.0**settings.power, settings.buggy()
    script.add(f"checks = nn.check_gradients(scorer.session, scorer.J, scorer.feed, {epsilon})")
    checks = check_gradients(scorer.session, scorer.J, scorer.feed, epsilon)
    script.report("The largest error", "max(c.error for c in checks)", max(c.error for c in checks))


def train(script: Script, settings: train_runs.TrainSettings) -> None:
    source = sources.find(settings.corpus)
    texts = settings.texts_for(source)
    tagging.split(script, source, settings.seed)
    if settings.look == "tasks":
        _two_tasks(script, source, settings)
        return
    if settings.look == "vectors" or settings.start != "random":
        vectors.train(script, texts, settings.vector_settings(), "vectors")
    if settings.look == "vectors":
        _retraining(script, script.result(train_runs.retraining(source, texts, settings)), settings)
        return
    trained = script.result(train_runs.trained(source, texts, settings))
    assert trained.model and trained.score
    learned = {} if settings.start == "random" else {"vectors": "vectors"}
    script.add(
        f"classifier = {call(trained.model, **learned)}",
        f"classifier.fit({_first(trained.outcome.n_sentences)}, validation=test)",
    )
    tagging.report_accuracy(script, "classifier", trained.score.accuracy)


def workbench(script: Script, settings: bench_runs.BenchSettings) -> None:
    source, seed = sources.find(settings.corpus), None
    for number, (name, network) in enumerate(settings.overlaid().items(), 1):
        if network.seed != seed:
            tagging.split(script, source, seed := network.seed)
        outcome = script.result(runs.trial(source, network))
        script.add(
            f"run_{number} = {call(network.classifier(outcome.n_sentences))}",
            f"run_{number}.fit({_first(outcome.n_sentences)}, validation=test)",
        )
        script.report(
            f"Validation loss of {name}",
            f"run_{number}.history_.curve('validation')[-1]",
            outcome.history.curve("validation")[-1],
        )


def surface(script: Script, settings: surface_runs.SurfaceSettings) -> None:
    found = script.result(surface_runs.surface(sources.find(settings.corpus), settings))
    w, b = map(float, settings.start.split(","))
    script.add(f"# A row for each word: its length, and whether its tag is {found.tag!r}.")
    script.attach("words", found.words.tolist())
    script.define(f"""
        words, generator = np.array(words), np.random.default_rng({settings.seed})
        graph = nn.Graph()
        w, b = graph.variable("w", {w}), graph.variable("b", {b})
        length, label = graph.placeholder("length"), graph.placeholder("label")
        score = w * length + b
        loss = nn.mean(nn.softplus(score) - label * score)

        def end_of(optimiser, size):
            def feed_at(step):
                batch = words[generator.integers(0, len(words), size)] if size else words
                return {{length: batch[:, 0], label: batch[:, 1]}}

            session = nn.Session(graph).initialise()
            nn.Trainer(session, loss, optimiser).run(feed_at, {surface_runs.N_STEPS})
            return np.array(session.run([w, b])).round(3)
    """)
    for name, path in found.paths.items():
        kind, size, multiple = surface_runs.METHODS[name]
        code = f"end_of(new_optimiser({kind!r}, {multiple * settings.rate}), {size})"
        script.report(f"w and b after {name}", code, path.points[-1].round(3))


def _scorer(
    script: Script, settings: hand_runs.HandSettings | hand_runs.CheckSettings, more: str
) -> None:
    script.add(
        f"true, corrupt = {settings.true.split()!r}, {settings.corrupt.split()!r}",
        f"scorer = WindowScorer(true, corrupt, {settings.activation!r}{more}, random_state={settings.seed})",
    )


def _first(count: int | str) -> str:
    return f"training[0][:{count}], training[1][:{count}]"


def _retraining(
    script: Script, found: train_runs.Retraining, settings: train_runs.TrainSettings
) -> None:
    model = replace(settings, spelling=False, window=0).classifier(max(found.costs))
    script.add(f"classifier = {call(model, vectors='vectors')}")
    script.define(f"""
        words, gold = np.char.lower(np.concatenate(test[0])), np.concatenate(test[1])
        has_vector = np.isin(words, np.char.lower(vectors.vocabulary_))

        def on_unseen_words(size, retrain):
            classifier.retrain = retrain
            classifier.fit({_first("size")}, validation=test)
            seen = np.isin(words, np.char.lower(np.concatenate(training[0][:size])))
            right = np.concatenate(classifier.predict(test[0])) == gold
            return right[has_vector & ~seen].mean()
    """)
    for size, costs in found.costs.items():
        for name, cost in costs.items():
            code = f"on_unseen_words({size}, {name == 'retrained'})"
            script.report(f"Unseen words, {name}, {size} sentences", code, cost.unseen)


def _two_tasks(script: Script, source: sources.Source, settings: train_runs.TrainSettings) -> None:
    content = script.result(source.content())
    scores = script.result(train_runs.two_tasks(source, content, settings))
    script.attach_content("second", source, train_runs.second_column(content))
    size = len(settings.for_two_tasks().split(content).training[0])
    script.add(
        f"rows = held_out(sentences, {TEST_SHARE}, {settings.seed})[0][:{size}]",
        f"classifier = {call(settings.classifier(size))}",
    )
    script.define(f"""
        def first_task(other_tags):
            classifier.fit({_first(size)}, other_tags=other_tags, validation=test)
            score = evaluate(*test, classifier.predict(test[0]))
            return score.spans.f1 if score.spans else score.accuracy
    """)
    name, found = next(iter(scores.items()))
    script.report(f"{name}, alone", "first_task(None)", found["alone"][0])
    code = "first_task([second['tags'][row] for row in rows])"
    script.report(f"{name}, together", code, found["together"][0])
