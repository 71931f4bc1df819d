"""The topic lab's runs as scripts."""

import numpy as np

from engine.topics import LDA
from pages.topics import count_runs, runs, step_runs, story_runs
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def overview(script: Script, settings: runs.TopicSettings) -> None:
    _describe(script, fit_model(script, sources.find(settings.corpus), settings))


def explore(script: Script, settings: runs.ExploreSettings) -> None:
    model = fit_model(script, sources.find(settings.corpus), settings)
    _describe(script, model)
    script.report("The first document's mix", "lda.doc_topic_[0]", model.doc_topic_[0])


def step(script: Script, settings: step_runs.StepSettings) -> None:
    if settings.look == "model":
        _describe(script, fit_model(script, sources.find(settings.corpus), settings))
        return
    model = script.result(step_runs.tiny_model(settings))
    size, seed = len(model.text_.ids), [settings.seed, settings.before]
    script.add(
        f"documents = {step_runs.tiny_documents(settings.text)!r}",
        f"lda = {call(model)}",
        f"lda.fit(documents, callback=lambda progress: progress.done == {settings.before})",
        f"steps = lda.trace(0, {size}, {seed})",
    )
    steps = model.trace(0, size, seed)
    script.report("The first word's chances", "steps[0].probabilities", steps[0].probabilities)
    script.report("The topics drawn", "[s.new + 1 for s in steps]", [s.new + 1 for s in steps])


def story(script: Script, settings: story_runs.StorySettings) -> None:
    planted = settings.planted()
    script.add(
        "planted = generate_corpus(",
        f"    {planted.vocabulary!r},",
        f"    {settings.alphas}, {settings.betas},",
        f"    n_documents={settings.documents}, length={settings.length}, random_state={settings.seed},",
        ")",
    )
    script.report("The first document's mix", "planted.doc_topic[0]", planted.doc_topic[0])
    script.report("Its words", "planted.documents[0]", planted.documents[0])
    if settings.look == "fit":
        script.add(
            f"lda = {call(settings.sampler())}.fit(planted.documents)",
            "fitted = np.zeros(planted.topic_word.shape)",
            "fitted[:, [planted.vocabulary.index(w) for w in lda.vocabulary_]] = lda.topic_word_",
            "partners, overlaps = match_topics(planted.topic_word, fitted)",
        )
        script.report(
            "Words that got their planted topic",
            "np.mean(partners[planted.topics.ravel()] == lda.token_topics_)",
            script.result(story_runs.recovery(settings)).agreements[-1],
        )


def count(script: Script, settings: count_runs.CountSettings) -> None:
    source = sources.find(settings.corpus)
    if settings.look == "seeds":
        fit_model(script, source, settings)
        script.add(
            "def overlaps(other):",
            "    return match_topics(lda.topic_word_, other.topic_word_)[1]",
            "",
            f"seeds = {{'random_state': {range(settings.seed + 1, settings.seed + settings.seeds)}}}",
            "found = np.array([shared for _, shared in sweep(lda, corpus, seeds, overlaps)])",
        )
        found = [each.overlaps for each in script.result(count_runs.other_seeds(source, settings))]
        script.report("Each topic's least overlap", "found.min(axis=0)", np.min(found, axis=0))
        return
    corpus = script.corpus(source)
    swept = script.result(count_runs.sweep(source, settings))
    stop_words = f"[*{runs.new_model(corpus, settings).stop_words!r}, *corpus.stop_words]"
    script.add(
        f"order = np.random.default_rng({settings.seed}).permutation(np.flatnonzero(corpus.lengths))",
        f"documents = [corpus.words(d) for d in order[:{swept.n_test + swept.n_training}]]",
        f"test, training = documents[:{swept.n_test}], documents[{swept.n_test}:]",
        f"lda = {call(swept.model, stop_words=stop_words)}",
    )
    script.define("""
        def judge(lda):
            topics = lda.top_words()
            npmi = pd.Series(coherence(topics, corpus)).mean()
            return npmi, diversity(topics), completion_perplexity(lda, test)
    """)
    seeds = range(settings.seed, settings.seed + settings.seeds)
    script.add(
        f"grid = {{'random_state': {seeds}, 'n_topics': {swept.sizes}}}",
        "scores = np.array([found for _, found in sweep(lda, training, grid, judge)])",
    )
    for column, name in enumerate(("Coherence", "Diversity", "Perplexity")):
        script.report(name, f"scores[:, {column}]", [trial[1 + column] for trial in swept.trials])


def fit_model(script: Script, source: sources.Source, settings: runs.ModelSettings) -> LDA:
    """Defines `lda`."""
    script.corpus(source)
    model = script.result(runs.topics(source, settings)).model
    script.add(f"lda = {call(model)}.fit(corpus)")
    return model


def _describe(script: Script, model: LDA) -> None:
    script.report("Log-likelihood a token", "lda.log_likelihood()", model.log_likelihood())
    script.report("Each topic's commonest words", "lda.top_words(5)", model.top_words(5))
