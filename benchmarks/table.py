"""Timing, and Markdown tables for docs/performance.md."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Contender(NamedTuple):
    name: str
    run: Callable[[int], Any]  # takes a seed; only this is timed
    quality: Callable[[list[Any]], str]  # judges the results of all seeds


def compare(
    job: str, ours: Sequence[Contender], peers: Sequence[Contender], seeds: int
) -> list[list[str]]:
    """Run everyone in turn for each seed. A ratio is the fastest peer's median time over ours."""
    everyone = [*ours, *peers]
    times, results = ({each.name: [] for each in everyone} for _ in range(2))
    for seed in range(seeds):
        for each in everyone:
            start = time.perf_counter()
            results[each.name].append(each.run(seed))
            times[each.name].append(time.perf_counter() - start)
    median = {name: statistics.median(values) for name, values in times.items()}
    fastest = min(median[peer.name] for peer in peers)
    return [
        [
            job if each is everyone[0] else "",
            each.name,
            duration(median[each.name]),
            f"**{fastest / median[each.name]:.1f}×**" if each in ours else "",
            each.quality(results[each.name]),
        ]
        for each in everyone
    ]


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def n_threads(count: int) -> str:
    return f"{count} thread{'s' * (count > 1)}"


def print_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
