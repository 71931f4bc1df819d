"""The translation lab's runs as scripts."""

from collections.abc import Mapping

from engine.language.scoring import pieces
from pages.translation import runs
from ui.corpora import sources
from ui.scripts.code import call
from ui.scripts.script import Script


def decode(script: Script, settings: runs.DecodeSettings) -> None:
    source = _split(script, settings)
    trained = script.result(runs.translator(source, settings))
    tokens = pieces(settings.text) or trained.example
    script.add(
        f"model = {call(trained.model)}.fit(split.sources, split.targets)",
        f"decoding = model.decode({tokens!r}, beam={settings.beam})",
    )
    decoding = trained.model.decode(tokens, settings.beam)
    script.report("The translation", "decoding.translation", decoding.translation)
    script.report("Log P of the last beam", "decoding.steps[-1].scores", decoding.steps[-1].scores)


def quality(script: Script, settings: runs.QualitySettings) -> None:
    _judge(script, {"Exact match, BLEU and chrF": settings}, settings.beam)


def switches(script: Script, settings: runs.SwitchSettings) -> None:
    flipped = {
        f"Flipped: {title}": settings.changed({switch: not getattr(settings, switch)})
        for switch, title in runs.SWITCHES.items()
    }
    _judge(script, {"As set": settings, **flipped}, 1)


def _judge(script: Script, variants: Mapping[str, runs.ModelSettings], beam: int) -> None:
    source = _split(script, next(iter(variants.values())))
    script.define(f"""
        def scores(model):
            model.fit(split.sources, split.targets)
            return translation_scores(model.predict(split.held_out, beam={beam}), split.references)
    """)
    for label, settings in variants.items():
        model = runs.new_translator(script.result(runs.pairs_of(source)), settings)
        found = script.result(runs.judged(source, settings, beam)).scores
        script.report(label, f"scores({call(model)})", found)


def _split(script: Script, settings: runs.ModelSettings) -> sources.Source:
    """Defines `split`."""
    source = sources.find(settings.corpus)
    script.use_one_thread()
    if source.id == "dates":
        script.add("sources, targets = date_pairs()")
    elif source.id in sources.TASKS:
        script.add(f"sources, targets = number_pairs{tuple(source.id.split('-')[1:])!r}")
    else:
        script.attach_content("pairs", source)
        script.add("sources, targets = pairs['sources'], pairs['targets']")
    script.add("split = hold_out_pairs(sources, targets)")
    return source
