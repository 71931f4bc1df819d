import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def lacking():
    """Skips a test for want of something that CI must have, and so fails it there."""
    return pytest.fail if os.environ.get("LEXISCOPE_REQUIRE_ALL") else pytest.skip


@pytest.fixture(scope="session")
def public_data(lacking):
    if not os.environ.get("LEXISCOPE_DATA"):
        lacking("LEXISCOPE_DATA does not name the folder of public data")
    return Path(os.environ["LEXISCOPE_DATA"]).resolve()


@pytest.fixture(scope="session")
def wordnet_folder(lacking):
    folder = Path(os.environ.get("LEXISCOPE_WORDNET", "/usr/share/wordnet"))
    if not folder.is_dir():
        lacking("there is no WordNet folder")
    return folder


@pytest.fixture(scope="session")
def torch(lacking):
    if not find_spec("torch"):
        lacking("PyTorch is not installed")
    return import_module("torch")
