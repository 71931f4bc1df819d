import subprocess
import sys
from pathlib import Path

PACKAGES = {path.parent.name for path in Path("engine").glob("*/__init__.py")}


def modules_loaded_by(packages):
    imports = ", ".join(f"engine.{name}" for name in packages)
    script = f"import sys, {imports}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def test_the_engine_imports_no_interface_and_nothing_slow():
    unwanted = {"streamlit", "plotly", "ui", "pages", "umap", "rjieba", "underthesea"}
    assert len(PACKAGES) >= 5
    assert not unwanted & modules_loaded_by(PACKAGES)


def test_only_the_clusterers_import_slow_libraries():
    slow = {"sklearn", "scipy.stats", "scipy.optimize", "nltk", "sacrebleu"}
    assert not slow & modules_loaded_by(PACKAGES - {"clustering"})
