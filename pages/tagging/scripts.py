"""The tagging lab's runs as scripts."""

from engine.tagging import Lattice, TableHMM
from pages.tagging import bias_runs, judge_runs, runs
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def viterbi(script: Script, settings: runs.ViterbiSettings) -> None:
    taggers = _load(script, settings.corpus)
    words = taggers.words_of(settings.sentence, taggers.example)
    script.add(f"words = {words!r}")
    for name, model in taggers.models.items():
        script.add(f"{name.lower()} = {call(model)}.fit(sentences, tags).lattice(words)")
        _best_path(script, name.lower(), model.lattice(words))


def paths(script: Script, settings: runs.PathSettings) -> None:
    taggers = _load(script, settings.corpus)
    model, words = taggers.models[settings.model], taggers.words_of(settings.sentence, taggers.trap)
    script.add(f"lattice = {call(model)}.fit(sentences, tags).lattice({words!r})")
    lattice = model.lattice(words)
    _best_path(script, "lattice", lattice)
    script.report("The greedy path", "lattice.greedy_path", lattice.greedy_path)
    if settings.path.strip():
        path = runs.typed_path(lattice, settings.path)
        script.report(
            "Your log P", f"lattice.log_probability({path!r})", lattice.log_probability(path)
        )


def textbook(script: Script, settings: runs.TextbookSettings) -> None:
    words = runs.drawable(settings.sentence.split())
    script.add(
        f"transitions = {settings.transitions!r}",
        f"emissions = {settings.emissions!r}",
        f"lattice = TableHMM(transitions, emissions).lattice({words!r})",
    )
    lattice = TableHMM(settings.transitions, settings.emissions).lattice(words)
    _best_path(script, "lattice", lattice)
    script.report("log P(sentence)", "lattice.log_z", lattice.log_z)


def bias(script: Script, settings: bias_runs.BiasSettings) -> None:
    if settings.look == "sentence":
        source = sources.find(settings.corpus)
        disputes = script.result(bias_runs.disputes(source))
        words, _ = disputes.case(settings.sentence)
        split(script, source, judge_runs.JudgeSettings.seed)
        models = disputes.models
        made = {name: f"{call(model)}.fit(*training)" for name, model in models.items()}
    else:
        experiment, words = script.result(bias_runs.experiment(settings)), list(settings.word)
        script.add(
            f"experiment = rib_or_rob({settings.ribs} / 100, {settings.noise} / 32, {settings.seed})"
        )
        models = dict(experiment.models)
        made = {name: f"experiment.models[{name!r}]" for name in models}
        for name, error in experiment.errors.items():
            script.report(f"Error of the {name}", f"experiment.errors[{name!r}]", error)
    script.add(*(f"{name.lower()} = {code}.lattice({words!r})" for name, code in made.items()))
    for name, model in models.items():
        _best_path(script, name.lower(), model.lattice(words))


def judge(script: Script, settings: judge_runs.JudgeSettings) -> None:
    source = sources.find(settings.corpus)
    if settings.look == "documents":
        _tag_documents(script, source, settings)
        return
    split(script, source, settings.seed)
    trial = script.result(judge_runs.trial(source, settings))
    script.add(
        *(f"{name.lower()} = {call(each)}.fit(*training)" for name, each in trial.models.items())
    )
    for name, score in trial.scores.items():
        report_accuracy(script, name.lower(), score.accuracy)
    if settings.look == "accuracy":
        train_recurrent(script, source, settings.seed, "two_way", True)


def split(script: Script, source: sources.Source, seed: int) -> None:
    """Defines `training` and `test`, each as sentences and their tags."""
    script.use_one_thread()
    _load_sentences(script, source)
    script.add(
        "training, test = (",
        "    ([sentences[s] for s in side], [tags[s] for s in side])",
        f"    for side in held_out(sentences, {judge_runs.TEST_SHARE}, {seed})",
        ")",
    )


def train_recurrent(
    script: Script, source: sources.Source, seed: int, name: str, bidirectional: bool
) -> None:
    trial = script.result(judge_runs.recurrent_trial(source, seed, bidirectional))
    script.add(f"{name} = {call(trial.model)}.fit(*training)")
    report_accuracy(script, name, trial.score.accuracy)


def report_accuracy(script: Script, name: str, accuracy: float) -> None:
    code = f"evaluate(*test, {name}.predict(test[0])).accuracy"
    script.report(f"Held-out accuracy of {name}", code, accuracy)


def _tag_documents(
    script: Script, source: sources.Source, settings: judge_runs.JudgeSettings
) -> None:
    texts = sources.find(settings.texts or source.id, "documents")
    _load_sentences(script, source)
    script.corpus(texts)
    model = dict(judge_runs.untrained(settings))[settings.model]
    script.add(
        f"found = {call(model)}.fit(sentences, tags).predict(corpus)",
        "conllu = to_conllu(corpus, found)",
    )
    tagged = script.result(judge_runs.tagged_texts(texts, source, settings))
    script.report("The first sentence's tags", "found[0]", tagged.first[0][1])
    script.report("Bytes of CoNLL-U", "len(conllu.encode())", len(tagged.conllu))


def _load_sentences(script: Script, source: sources.Source) -> None:
    script.attach_content("tagged", source)
    script.add("sentences, tags = tagged['sentences'], tagged['tags']")


def _load(script: Script, corpus: str) -> runs.Taggers:
    _load_sentences(script, source := sources.find(corpus))
    return script.result(runs.taggers(source))


def _best_path(script: Script, name: str, lattice: Lattice) -> None:
    script.report(f"Best path of the {name}", f"{name}.best_path", lattice.best_path)
    script.report(
        f"Its log P in the {name}",
        f"{name}.log_probability({name}.best_path)",
        lattice.log_probability(lattice.best_path),
    )
