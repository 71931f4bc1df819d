"""Each view's script is run, and must print what the lab's own run gave."""

import io
import runpy
import zipfile
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from threadpoolctl import threadpool_limits

from engine.corpus import NamedBytes, Preparation
from ui.corpora import store
from ui.corpora.content import read_content
from ui.routes import LABS, place_of
from ui.scripts.script import agree, plain, script_of, settings_of

VI, ZH = "corpus=sample-vi", "corpus=sample-zh"
ADDRESSES = [
    "annealing",
    "annealing?data=sample-vi&moves=swap&seed=2",
    "annealing-ball?temperature=2&seed=3",
    "annealing-crowd?cooling=quench",
    "annealing-luck?k=3&cooling=quench",
    "annealing-drawing",
    f"vectors?{VI}&side=sum&epochs=3&architecture=cbow",
    "vectors-counts",
    f"vectors-counts?{ZH}&source=corpus&window=0&weighting=tfidf",
    f"vectors-counts?{ZH}&source=wordnet",
    "vectors-update?objective=negative+sampling",
    f"vectors-directions?{ZH}",
    f"vectors-directions?{ZH}&mode=axis",
    f"vectors-directions?{ZH}&mode=compare",
    f"vectors-documents?{ZH}&architecture=dm&text=我爱足球",
    "tagging",
    "tagging?corpus=tagged-vi",
    "tagging-paths?sentence=The+old+man&path=DET+NOUN+VERB&model=CRF",
    "tagging-textbook",
    "tagging-bias?ribs=20",
    "tagging-bias?look=sentence",
    "tagging-judge?case=false&l2=1",
    "tagging-judge?look=documents&corpus=tagged-zh&texts=sample-zh",
    "topics?sweeps=10",
    f"topics?{VI}&sweeps=40&learn=true&stop=học+sinh",
    "topics-story",
    "topics-story?look=fit",
    "topics-step",
    f"topics-step?{VI}&look=model&sweeps=20",
    f"topics-explore?{VI}&sweeps=20",
    f"topics-count?{VI}&sweeps=20&sizes=2+5&stop=người",
    f"topics-count?{VI}&sweeps=20&look=seeds",
    "rand-index",
    "rand-index-judge",
    "rand-index-judge?data=sample-vi&method=topics&run=sweeps%3D20",
    "rand-index-judge?data=sample-vi&run=moves%3Dswap",
    "rand-index-chance",
    "graphs",
    "graphs?preset=rnn",
    "graphs?preset=window",
    "classifier?updates=2",
    "classifier-train?epochs=2&sentences=100",
    "classifier-train?corpus=tagged-zh&start=frozen&epochs=2",
    "classifier-train?corpus=tagged-zh&look=vectors&epochs=1",
    "classifier-train?look=tasks&epochs=2&sentences=100",
    "classifier-workbench?epochs=2&sentences=30",
    "classifier-workbench?epochs=2&sentences=30&compare=optimiser",
    "classifier-surface?family=batches",
    "classifier-surface?family=searches",
    "classifier-check?bug=sigmoid",
    "classifier-check?bug=repeat",
    f"language-models?{VI}&hidden=16&steps=100&dropout=0.1",
    f"language-models-inside?{ZH}&hidden=16&steps=100&unit=word",
    "language-models-ngrams",
    "language-models-hello",
    "language-models-reach",
    "language-models-reach?look=memory&gap=2",
    "language-models-reach?look=clipping",
    "language-models-reach?look=both&corpus=tagged-zh",
    "translation?steps=10",
    "translation-quality?steps=10&corpus=dates&beam=2",
    "translation-switches?steps=30&corpus=numbers-zh-en",
]
ODD = 'it\'s """ \\ <b> $a$'


def run_script(address, result, folder):
    """The script, and what it printed."""
    place, _, query = address.partition("?")
    lab, view = place_of(place)
    query = dict(parse_qsl(query))
    settings = settings_of(lab, view).from_address(query)
    assert query.keys() <= settings.to_address().keys()
    script, printed = script_of(lab, view, settings, result), {}
    if script.has_data:
        zipfile.ZipFile(io.BytesIO(script.content("run"))).extractall(folder)
    else:
        (folder / "run.py").write_bytes(script.content("run"))

    def record(label, value):
        printed[label.removesuffix(":")] = plain(value)

    with threadpool_limits(None):  # puts back what the script changes
        runpy.run_path(str(folder / "run.py"), {"print": record})
    assert script.numbers
    assert printed.keys() == script.numbers.keys()
    for label, value in script.numbers.items():
        assert agree(printed[label], value), (label, printed[label], value)
    return script


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_script_gives_the_labs_numbers(address, result, tmp_path):
    text = run_script(address, result, tmp_path).text()
    assert len(text.splitlines()) < 130
    assert "from ui" not in text and "from pages" not in text


def test_every_view_has_its_script_run():
    views = {lab.address_of(view) for lab in LABS for view in lab.views}
    assert views == {address.partition("?")[0] for address in ADDRESSES}


def upload(kind, name, text, **changes):
    files = [NamedBytes(name, text.encode())]
    record = replace(store.begin(f"{ODD}\n{name}", "key", kind, files), **changes)
    return store.commit(record, read_content(kind, files, {})).token


def test_scripts_carry_uploads_and_their_preparation(result, tmp_path):
    rows = "".join(
        f"{'ab'[n % 2] * (n != 3)}\tNew York {('cats purr colour', 'dogs bark color')[n % 2]} {ODD}\n"
        for n in range(30)
    )
    preparation = Preparation(
        phrases=("new york",), merges=(("colour", "color"),), stop_words=("b",)
    )
    texts = upload("documents", "t.tsv", f"{ODD}\ttext\n{rows}", preparation=preparation)
    points = upload("points", "p.csv", "x,y,kind\n0,0,a\n0,1,a\n5,5,b\n5,6,b\n9,9,\n")
    labels = upload("labels", "l.csv", "class,cluster\na,1\na,1\nb,1\nb,2\n")
    pairs = upload("pairs", "p.tsv", "".join(f"number {n}\tsố {n}\n" for n in range(30)))
    vectors = upload("vectors", "v.txt", "3 2\ncat 1 0\ndog 0.9 0.1\nsky 0 1\n")
    test = upload("tests", "w.tsv", "cat\tdog\t9\ncat\tsky\t1\ndog\tsky\t2\n")
    script = run_script(f"topics?corpus={texts}&k=2&sweeps=20", result, tmp_path)
    assert "new york" in str(script.numbers) and "colour" not in str(script.numbers)
    for address in (
        f"rand-index-judge?data={texts}&method=topics",
        f"rand-index-judge?data={points}",
        f"rand-index-chance?data={labels}",
        f"translation-quality?corpus={pairs}&steps=10",
        f"vectors?corpus={vectors}",
        f"vectors-directions?{ZH}&mode=compare&model={vectors}&other={vectors}&test={test}",
    ):
        run_script(address, result, tmp_path)


def test_results_agree_only_if_they_are_the_same():
    assert agree(plain([1.0, ("a", float("nan"))]), [1.0 + 1e-9, ["a", "nan"]])
    for other in ([1.001, "a"], [1.0, "b"], [1.0], None):
        assert not agree([1.0, "a"], other)
