"""Starts the app. Arguments other than its own go to `streamlit run`."""

import argparse
import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    parser = argparse.ArgumentParser(
        "lexiscope",
        description="Start Lexiscope. Other flags go to Streamlit, such as --server.port 8600.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--share", action="store_true", help="listen on the network, behind a class code"
    )
    parser.add_argument(
        "--prepare",
        action="store_true",
        help="compile, store each view's default run, fetch the treebank, and exit",
    )
    own, others = parser.parse_known_args()
    package = Path(__file__).resolve().parent
    # A wheel carries the app inside this package; a checkout has it one folder up.
    folder = package / "app" if (package / "app").is_dir() else package.parent
    if own.prepare:
        sys.path.insert(0, str(folder))
        from ui.preparing import prepare

        sys.exit("\n".join(prepare()) or None)
    if own.share:
        os.environ["LEXISCOPE_SHARE"] = "1"
        others.insert(0, "--server.address=0.0.0.0")  # one given after it wins
    cli.main(["run", str(folder / "app.py"), *others], prog_name="lexiscope")
