"""Tagged documents in the format of Universal Dependencies."""

from collections.abc import Iterator, Sequence
from itertools import chain

from engine.corpus.corpus import Corpus
from engine.errors import InputError

UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)


def to_conllu(corpus: Corpus, tags: Sequence[Sequence[str]]) -> str:
    """A corpus as CoNLL-U text, with the `tags` that `predict(corpus)` gave.

    They go under UPOS if they are universal, or else under XPOS.

    >>> to_conllu(Corpus.from_texts(["Hi!"]), [["INTJ", "PUNCT"]]).splitlines()[2:4]
    ['# text = Hi!', '1\\tHi\\t_\\tINTJ\\t_\\t_\\t_\\t_\\t_\\tSpaceAfter=No']
    """
    universal = set(chain(*tags)) <= UNIVERSAL_TAGS
    lines, remaining = [], iter(tags)
    for document, text in enumerate(corpus.texts):
        sentences = corpus.tokens.sentences(document)
        spaced = _followed_by_space(text, chain(*sentences))
        if sentences:
            lines.append(f"# newdoc id = {document + 1}")
        for number, words in enumerate(sentences, 1):
            own, gaps = next(remaining, ()), [next(spaced) for _ in words]
            if len(own) != len(words):
                raise InputError(
                    f"The tags do not fit sentence {number} of document {document + 1}."
                )
            forms = [" ".join(word.split()) for word in words]
            whole = "".join(form + " " * gap for form, gap in zip(forms, gaps, strict=True))
            lines += [f"# sent_id = {document + 1}-{number}", f"# text = {whole.strip()}"]
            for place, (form, tag, gap) in enumerate(zip(forms, own, gaps, strict=True), 1):
                columns = (tag, "_") if universal else ("_", tag)
                misc = "_" if gap else "SpaceAfter=No"
                lines.append("\t".join((str(place), form, "_", *columns, *"____", misc)))
            lines.append("")
    if any(remaining):
        raise InputError("There are more lists of tags than the corpus has sentences.")
    return "\n".join([*lines, ""])


def _followed_by_space(text: str, words: Iterator[str]) -> Iterator[bool]:
    end = 0
    for word in words:
        end = text.index(word, end) + len(word)
        yield not text[end : end + 1].strip()
