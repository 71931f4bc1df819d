"""The word vector lab's runs as scripts."""

from engine.embeddings.neighbours import WordVectors
from pages.vectors import count_runs, direction_runs, document_runs, runs, update_runs
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def neighbours(script: Script, settings: runs.VectorSettings) -> None:
    training = train(script, sources.find(settings.corpus), settings)
    if settings.side != "v" and training.counts is not None:
        rows = "model.vectors_ + " * (settings.side == "sum") + "model.output_vectors_"
        script.add(f"model = Vectors(model.vocabulary_, {rows})")
    script.add(f"# The map is project(model.vectors_[:{runs.MAPPED_WORDS}]).")
    model = training.model(settings.side)
    word = _known(model, settings.word, training.opening_word())
    _nearest(script, "model", model, word, settings.neighbours)


def counts(script: Script, settings: count_runs.CountSettings) -> None:
    source = sources.find(settings.corpus)
    if settings.source == "wordnet":
        training = train(script, source, runs.TrainingSettings())
        model = training.model()
        _nearest(script, "model", model, _known(model, settings.word, "bank"))
        return
    counted = script.result(count_runs.counted(source, settings)).model
    if settings.source == "typed":
        script.add(f"corpus = {count_runs.typed_sentences(settings.text)!r}")
    else:
        script.corpus(source)
    script.use_one_thread()
    script.add(f"model = {call(counted)}.fit(corpus)")
    script.report("The matrix's sum", "model.matrix_.sum()", counted.matrix_.sum())
    script.report("Singular values", "model.singular_values_[:3]", counted.singular_values_[:3])


def update(script: Script, settings: update_runs.UpdateSettings) -> None:
    words, model = script.result(update_runs.updates(settings))
    script.add(f"words = {words!r}", f"model = {call(model)}.fit([words])")
    script.report("The first update's errors", "model.trace_[0].errors", model.trace_[0].errors)
    script.report("The vectors at the end", "model.vectors_", model.vectors_)


def directions(script: Script, settings: direction_runs.DirectionSettings) -> None:
    source, names = sources.find(settings.corpus), settings.model_names()
    first, *others = (
        _named_model(script, source, name, variable)
        for name, variable in zip(names, ("model", "other"), strict=False)
    )
    model = first.model()
    words = [_known(model, typed, usual) for typed, usual in settings.words(first).values()]
    if settings.mode == "analogy":
        a, b, c = words
        script.report("The analogy", f"model.analogy{(a, b, c)!r}", model.analogy(a, b, c))
    elif settings.mode == "axis":
        for word in words:
            _nearest(script, "model", model, word)
    else:
        _nearest(script, "model", model, words[0])
        _nearest(script, "other", others[0].model(), words[0])
        if sources.holds(settings.test, "tests"):
            files = script.attach_files("test", sources.find(settings.test))
            script.add(f"test = read_word_test({files})")
            for name, variable in zip(names, ("model", "other"), strict=True):
                run = direction_runs.scored(direction_runs.model_run(source, name), settings.test)
                script.report(
                    f"Score of the {variable}", f"score({variable}, test)", script.result(run)[1]
                )


def documents(script: Script, settings: document_runs.DocumentSettings) -> None:
    source = sources.find(settings.corpus)
    corpus = script.corpus(source)
    model = script.result(document_runs.trained(source, settings.architecture))
    script.add(f"model = {call(model)}.fit(corpus)")
    script.report(
        "The first document's vector", "model.document_vectors_[0]", model.document_vectors_[0]
    )
    if text := settings.text.strip():
        script.report(
            "The typed text's vector",
            f"model.transform(corpus.of_text({text!r}))[0]",
            model.transform(corpus.of_text(text))[0],
        )


def train(
    script: Script, source: sources.Source, settings: runs.TrainingSettings, name: str = "model"
) -> runs.Training:
    """Defines the variable `name`."""
    if source.kind == "vectors":
        script.add(f"{name} = read_vectors({script.attach_files(name, source)})")
    else:
        script.add(f"{name} = {call(settings.trainer(script.corpus(source)))}.fit(corpus)")
    return script.result(runs.training(source, settings))


def _named_model(script: Script, source: sources.Source, name: str, variable: str) -> runs.Training:
    if name not in direction_runs.MODELS:
        return train(script, sources.find(name), runs.TrainingSettings(), variable)
    if settings := direction_runs.MODELS[name][1]:
        return train(script, source, settings, variable)
    script.use_one_thread()
    script.add(f"{variable} = {call(runs.counter(script.corpus(source)))}.fit(corpus)")
    return script.result(direction_runs.model_run(source, name))


def _known(model: WordVectors, *words: str) -> str:
    return next((word.strip() for word in words if word.strip() in model), model.vocabulary_[0])


def _nearest(script: Script, name: str, model: WordVectors, word: str, count: int = 10) -> None:
    if word in model:
        label = f"Nearest to {word}" + " in the other" * (name == "other")
        script.report(
            label, f"{name}.most_similar({word!r}, {count})", model.most_similar(word, count)
        )
