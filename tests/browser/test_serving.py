"""What a server does when it is killed, left, or asked for much at once. No browser is needed."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.browser.driving import ROOT, SHARE, Server
from tests.browser.wire import WireVisitor
from tests.patience import eventually
from ui.lessons.files import built_in
from ui.routes import LABS

PETS = b"the cat purrs and naps\na dog barks and digs\n" * 30


def upload(visitor, name, content):
    return visitor.open("corpus").settle().upload(name, content).settle().address["corpus"]


def test_killing_the_server_in_uploads_and_a_run_loses_nothing(tmp_path):
    half_sent, killed = threading.Event(), threading.Event()

    def slowly():
        yield PETS
        half_sent.set()
        killed.wait(60)

    with Server(tmp_path, SHARE) as server, ThreadPoolExecutor() as threads:
        server.read_codes()
        owner, sender, reader = (WireVisitor(server, server.code) for _ in range(3))
        token = upload(owner, "pets.txt", PETS)
        owner.open(f"topics?corpus={token}&k=2").settle().type("Name this topic", "Mèo")
        owner.open("lessons?lesson=rand-index").type("Your name", "An")
        owner.press("Check", **{"Your prediction": "1"}).press("Hand in")

        assert owner.open("topics?sweeps=2000").is_waiting
        threads.submit(sender.open("corpus").upload, "half.txt", slowly())
        assert half_sent.wait(60)
        assert reader.open("corpus").upload("large.txt", PETS * 20_000).is_waiting
        workers = psutil.Process(server.process.pid).children(recursive=True)
        for process in (server.process, *workers):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        killed.set()
    assert len(list(tmp_path.glob("corpora/*/file-0"))) == 2
    assert len(list(tmp_path.glob("corpora/*/corpus.json"))) == 1

    with Server(tmp_path, SHARE) as server:
        server.read_codes()
        for visitor in (owner, reader):
            visitor.join(server, server.code)
        assert "pets.txt" in owner.open("corpus").widget("Corpus").options
        owner.open(f"topics?corpus={token}&k=2").settle()
        assert (owner.widget("Name this topic").default, owner.errors) == ("Mèo", [])
        assert owner.open("lessons?lesson=rand-index").widget("Handed in")
        lecturer = WireVisitor(server, server.key).open("class")
        assert "<b>1 handed in</b>" in [each.body for each in lecturer.all("html")]
        assert "large.txt" not in reader.open("corpus").widget("Corpus").options
        assert upload(reader, "again.txt", PETS) != token
        for visitor in (owner, reader, lecturer):
            visitor.close()


def test_closing_the_page_cancels_its_run(home, tmp_path):
    with Server(home, TMPDIR=str(tmp_path)) as server:
        visitor = WireVisitor(server).open("language-models?hidden=256&layers=3&steps=20000")
        while visitor.stage is None:  # until its first snapshot
            visitor.poll()
        assert list(tmp_path.glob("lexiscope-*/*/snapshot"))
        visitor.close()
        # Unstopped, it would train for most of an hour. The start-up's own runs end by themselves.
        eventually(lambda: not list(tmp_path.glob("lexiscope-*/*/snapshot")), 200)


def test_after_preparing_no_view_or_lesson_needs_another_run(home, public_data):
    command = [sys.executable, "-m", "lexiscope", "--prepare"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"LEXISCOPE_HOME": str(home)}, check=True)
    addresses = [lab.address_of(view) for lab in LABS for view in lab.views]
    addresses += [f"lessons?lesson={name}&number=5" for name in built_in()]
    stored = set(home.glob("runs/*/*"))
    with Server(home) as server:
        visitor = WireVisitor(server)
        for address in [*addresses, "tagging?corpus=ewt"]:
            assert visitor.open(address).settle().stage, address
        visitor.close()
    assert set(home.glob("runs/*/*")) == stored


def test_two_visitors_get_a_umap_map_at_the_same_moment(home):
    def map_of(corpus):
        visitor = WireVisitor(server).open(f"vectors?corpus={corpus}&seeds=no&seed=4").settle()
        visitor.close()
        return visitor.errors, "UMAP map:" in str(visitor.stage)

    with Server(home) as server, ThreadPoolExecutor() as threads:
        assert list(threads.map(map_of, ["sample-vi", "sample-zh"])) == [([], True)] * 2
        assert server.process.poll() is None


@pytest.mark.skipif(sys.platform != "linux", reason="it names Linux's cache folder")
def test_kernels_are_cached_elsewhere_when_the_package_cannot_be_written(tmp_path):
    shutil.copytree(
        ROOT / "engine", tmp_path / "engine", ignore=shutil.ignore_patterns("__pycache__")
    )
    for folder in (tmp_path / "engine").glob("**/"):
        (folder / "__pycache__").touch()  # a file in its place stops root too, unlike permissions
    code = "from engine.clustering import pair_counts; print(pair_counts('AAB', '111').tp)"
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, check=True
    )
    assert done.stdout.strip() == b"1"
    assert list(tmp_path.glob("cache/numba/**/*.nbi"))
