"""The wheel, installed outside the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, Server
from tests.patience import eventually


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_has_two_packages_and_the_declared_requirements(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        metadata = archive.read(next(n for n in names if n.endswith("METADATA"))).decode()
    tops = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert tops == {"engine", "lexiscope"}
    assert not [name for name in names if "__pycache__" in name]
    required = [line[15:] for line in metadata.splitlines() if line.startswith("Requires-Dist: ")]
    assert sorted(required) == sorted((ROOT / "requirements.txt").read_text("utf-8").split())


def test_the_command_serves_on_loopback_and_opens_the_browser(wheel, visit, tmp_path):
    site, opened, recorder = tmp_path / "site", tmp_path / "opened", tmp_path / "browser.py"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, wheel],
        check=True,
    )
    recorder.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])", "utf-8")
    command = next(path for path in site.glob("*/lexiscope*") if path.stem == "lexiscope")
    environment = {
        "PYTHONPATH": str(site),
        "BROWSER": f'"{sys.executable}" "{recorder}" %s'.replace(os.sep, "/"),
    }
    with Server(tmp_path / "home", [command], tmp_path, flags=(), **environment) as server:
        expect(visit(server, "tagging").panel).to_contain_text("“race” as VERB")
        eventually(lambda: opened.exists() and opened.stat().st_size)
        assert opened.read_text("utf-8") == server.address
    assert list(site.glob("engine/tagging/__pycache__/*.nbi")), "it ran the installed engine"
    assert f"Lexiscope is at {server.address}" in server.output
