"""A data folder as it is after `lexiscope --prepare`."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ui import places


@contextmanager
def prepared_home() -> Iterator[str]:
    """A temporary one. It starts from a copy of the runs that are stored already, which saves minutes."""
    with tempfile.TemporaryDirectory() as home:
        if (places.home() / "runs").is_dir():
            shutil.copytree(places.home() / "runs", Path(home) / "runs")
        command = [sys.executable, "-m", "lexiscope", "--prepare"]
        environment = os.environ | {"LEXISCOPE_HOME": home}
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        yield home
