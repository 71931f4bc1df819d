"""Each algorithm beside its peer, in one run: `python -m benchmarks.peers [name ...]`.

It needs `benchmarks/requirements.txt`, and LEXISCOPE_DATA naming the folder of public data.
"""

import os
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.table import print_table

NAMES = [
    "annealing",
    "rand_index",
    "word2vec",
    "paragraphs",
    "word_map",
    "tagging",
    "lda",
    "classifier",
    "recurrent",
    "translation",
    "tokeniser",
]

if __name__ == "__main__":
    if not os.environ.get("LEXISCOPE_DATA"):
        sys.exit(__doc__)
    for name in sys.argv[1:] or NAMES:
        rows = import_module(f"benchmarks.{name}").rows(Path(os.environ["LEXISCOPE_DATA"]))
        print_table(["Job", "Who", "Time", "Speed", "Quality"], rows)
