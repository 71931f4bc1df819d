"""Sentences that tell the user what a reader skipped or chose."""

from collections.abc import Iterable, Sequence

EXAMPLES_SHOWN = 5
LONGEST_QUOTATION = 40


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object]) -> str:
    shown = ", ".join(map(str, items[:EXAMPLES_SHOWN]))
    rest = len(items) - EXAMPLES_SHOWN
    return f"{shown} and {rest:,} more" if rest > 0 else shown


def quoted(text: str) -> str:
    return f"“{text[:LONGEST_QUOTATION]}{'…' if len(text) > LONGEST_QUOTATION else ''}”"


class Notes:
    """Gathers like events into one sentence, so that an archive does not give thousands."""

    def __init__(self) -> None:
        self._sentences: list[str] = []
        self._events: dict[tuple[str, str], list[object]] = {}

    def add(self, sentence: str) -> None:
        self._sentences.append(sentence)

    def tally(self, template: str, noun: str, items: Iterable[object]) -> None:
        """Record `items`; `template` has places for their `{count}` and a few `{examples}`."""
        self._events.setdefault((template, noun), []).extend(items)

    def sentences(self) -> list[str]:
        sentences = list(dict.fromkeys(self._sentences))
        for (template, noun), items in self._events.items():
            if items:
                sentence = template.replace("{count}", counted(len(items), noun))
                sentences.append(sentence.replace("{examples}", listed(items)))
        return sentences
