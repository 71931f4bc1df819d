"""The language model lab's runs as scripts."""

from engine.language.experiments import learn_to_spell
from engine.language.holding_out import MAX_TRAINING_TOKENS
from pages.language_models import ngram_runs, reach_runs, runs
from pages.language_models.hello_scene import N_UPDATES, HelloSettings
from pages.language_models.inside_scene import MAX_TOKENS
from pages.tagging import scripts as tagging
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def train(script: Script, settings: runs.TrainSettings) -> None:
    source = sources.find(settings.corpus)
    writer = _train(script, source, settings)
    script.add(f"ngram = {call(runs.counter(settings.unit))}.fit(training)")
    script.report(
        "Held-out bits a token",
        "model.history_.curve('validation')[-1]",
        writer.model.history_.curve("validation")[-1],
    )
    perplexity = script.result(runs.baseline(source, settings))
    script.report("The n-gram's perplexity", "ngram.perplexity(held_out)", perplexity)


def inside(script: Script, settings: runs.InsideSettings) -> None:
    writer = _train(script, sources.find(settings.corpus), settings)
    tokens = (writer.tokens(settings.text) or writer.example)[: MAX_TOKENS[settings.unit]]
    script.add(f"text = {tokens!r}", "layers = model.read(text)  # every state and gate")
    script.report("Each surprise", "model.surprises([text])", writer.model.surprises([tokens]))


def ngrams(script: Script, settings: ngram_runs.GramSettings) -> None:
    script.corpus(source := sources.find(settings.corpus))
    counted = script.result(ngram_runs.counted(source, settings))
    script.add(f"model = {call(counted.model)}.fit(corpus.sentences({MAX_TRAINING_TOKENS}))")
    for words in counted.sentences(settings):
        script.report(
            f"Bits for each word of “{' '.join(words)}”",
            f"model.surprises([{words!r}])",
            counted.model.surprises([words]),
        )


def hello(script: Script, settings: HelloSettings) -> None:
    choices = f"memory={settings.memory}, random_state={settings.seed}"
    script.add(f"updates = learn_to_spell({settings.word!r}, {N_UPDATES}, {choices})")
    last = learn_to_spell(
        settings.word, N_UPDATES, memory=settings.memory, random_state=settings.seed
    )[-1]
    script.report("The loss at the end", "updates[-1].loss", last.loss)
    script.report("P(next letter)", "updates[-1].probabilities", last.probabilities)


def reach(script: Script, settings: reach_runs.ReachSettings) -> None:
    task = (
        f"{settings.gap}, scale={settings.scale}, keep_bias={settings.keep}, "
        f"random_state={settings.seed}"
    )
    if settings.look == "gradients":
        script.add(
            "def norms(cell):",
            f"    return Recall(cell, {task}, dtype=np.float64).gradient_norms()",
        )
        for cell, norms in script.result(reach_runs.gradients(settings)).items():
            script.report(f"Gradient norms of the {cell}", f"norms({cell!r})", norms)
    elif settings.look == "memory":
        script.add(
            "def learn(cell):", f"    return Recall(cell, {task}).learn({reach_runs.RECALL_STEPS})"
        )
        for cell, history in script.result(reach_runs.recall(settings)).items():
            script.report(
                f"Last loss of the {cell}", f"learn({cell!r}).losses[-1]", history.losses[-1]
            )
    elif settings.look == "clipping":
        model = reach_runs.speller(settings.rate, settings.clip, settings.seed)
        script.add(
            f"texts, _ = number_pairs('en', 'en', {reach_runs.N_NUMBERS})",
            f"model = {call(model)}",
        )
        script.define("""
            def losses(clip):
                model.clip = clip
                return model.fit(texts).history_.losses
        """)
        histories = script.result(reach_runs.clipping(settings))
        for (name, history), clip in zip(histories.items(), ("np.inf", settings.clip), strict=True):
            script.report(f"{name}: the last loss", f"losses({clip})[-1]", history.losses[-1])
    else:
        tagging.split(script, source := sources.find(settings.corpus), settings.seed)
        tagging.train_recurrent(script, source, settings.seed, "one_way", False)
        tagging.train_recurrent(script, source, settings.seed, "two_way", True)


def _train(script: Script, source: sources.Source, settings: runs.ModelSettings) -> runs.Writer:
    script.use_one_thread()
    script.corpus(source)
    writer = script.result(runs.writer(source, settings))
    whole = (
        "corpus.texts"
        if settings.unit == "character"
        else f"corpus.sentences({runs.MAX_READ_TOKENS})"
    )
    script.add(
        f"training, held_out = hold_out_texts({whole})",
        f"model = {call(writer.model)}.fit(training, validation=held_out)",
    )
    return writer
