"""The translator as the lab trains it. It has no peer here, so this reports time and quality."""

import time

from benchmarks.table import duration
from engine.corpus import read_pairs
from engine.language.tasks import date_pairs, number_pairs
from pages.translation import runs
from ui.corpora.content import Content
from ui.jobs.worker import Reporter


def rows(data):
    tasks = {
        "English to Vietnamese numbers": number_pairs("en", "vi"),
        "Chinese to English numbers": number_pairs("zh", "en"),
        "Dates": date_pairs(),
    }
    for language in ("vie", "cmn"):
        read = read_pairs(data / f"parallel/tatoeba.eng-{language}.tsv")
        tasks[f"Tatoeba eng–{language}"] = read.sources, read.targets
    for name, (sources, targets) in tasks.items():
        pairs = runs.split_pairs(
            Reporter(), Content("pairs", {"sources": sources, "targets": targets})
        )
        runs.train(Reporter(), pairs, runs.ModelSettings(steps=1))
        start = time.perf_counter()
        trained = runs.train(Reporter(), pairs, runs.ModelSettings())
        seconds, (exact, bleu, chrf) = (
            time.perf_counter() - start,
            runs.judge(Reporter(), pairs, trained, 1).scores,
        )
        job = f"{name}, {len(pairs.sources):,} pairs"
        yield [
            job,
            "Lexiscope",
            duration(seconds),
            "",
            f"exact {exact:.3f}; BLEU {bleu:.1f}; chrF {chrf:.1f}",
        ]
