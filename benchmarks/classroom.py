"""A class on one machine: `python -m benchmarks.classroom [--students 30] [--minutes 5]`.

Students follow the lessons, while two researchers keep training on a million tokens of their own.
It needs LEXISCOPE_DATA, and exits with 1 if an action fails or anyone sees another's data.
"""

import argparse
import gzip
import itertools
import os
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.memory import MemoryWatch
from benchmarks.preparing import prepared_home
from benchmarks.table import duration, print_table
from tests.browser.driving import SHARE, Server
from tests.browser.wire import WireVisitor
from ui.lessons.files import built_in

PAUSE_SECONDS, OWN_TOKENS, OWN_SEED_EVERY = 5, 1_000_000, 5
MARK = "private"  # it begins each visitor's name, and a word that only their corpus has


class LessonOver(Exception):
    pass


class Measured:
    """Times a visitor's actions, and checks each page that they get."""

    def __init__(self, server: Server, number: int, end: float) -> None:
        self.wire, self.end = WireVisitor(server, server.code), end
        self.number, self.mark, self.random = number, f"{MARK}{number:03}x", random.Random(number)
        self.answers: list[float] = []  # seconds until the page has answered
        self.pictures: list[float] = []  # and until any run behind it has finished
        self.faults: list[str] = []

    def act(self, action, *arguments, **more) -> None:
        time.sleep(self.random.uniform(0.6, 1.4) * PAUSE_SECONDS)
        if (started := time.perf_counter()) > self.end:
            raise LessonOver
        action(*arguments, **more)
        self.answers.append(time.perf_counter() - started)
        while self._checked().is_waiting:
            self.wire.poll()
        self.pictures.append(time.perf_counter() - started)

    def follow_lessons(self) -> None:
        """Most keep the lecturer's seed. Each starts on another lesson."""
        wire, lessons = self.wire, list(built_in())
        own_seed = self.number * (self.number % OWN_SEED_EVERY == 0)
        for turn in itertools.count(self.number):
            lesson = lessons[turn % len(lessons)]
            self.act(wire.open, f"lessons?lesson={lesson}&seed={own_seed}")
            if not wire.widget("Your name").default:
                self.act(wire.type, "Your name", self.mark)
            while True:
                choices = getattr(wire.widget("Your prediction"), "options", None) or ["0.5"]
                self.act(wire.press, "Check", **{"Your prediction": self.random.choice(choices)})
                if not wire.widget("Next step"):
                    break
                self.act(wire.press, "Next step")
            self.act(wire.press, "Hand in")

    def train(self, text: str) -> None:
        wire = self.wire
        self.act(wire.open, "corpus")
        self.act(wire.upload, f"{self.mark}.txt", text.replace(" the ", f" {self.mark} ").encode())
        corpus = wire.address["corpus"]
        for seed in itertools.count():
            for lab in ("topics", "vectors")[:: (-1) ** self.number]:
                self.act(wire.open, f"{lab}?corpus={corpus}&seed={seed}")

    def run(self, text: str | None) -> None:
        try:
            self.train(text) if text else self.follow_lessons()
        except LessonOver:
            pass
        except Exception as error:
            self.faults.append(f"{self.wire.page}?{self.wire.query}: {error!r}")
        self.wire.close()

    def _checked(self) -> WireVisitor:
        self.faults += self.wire.errors
        sent = b"".join(element.SerializeToString() for element in self.wire.elements)
        if re.search(rf"{MARK}(?!{self.number:03})\d{{3}}x".encode(), sent):
            self.faults.append(f"{self.mark} saw another's data")
        return self.wire


def own_texts() -> list[str]:
    path = Path(os.environ["LEXISCOPE_DATA"]) / "text" / "en_mix.txt.gz"
    words = gzip.decompress(path.read_bytes()).decode().split()
    return [
        "\n".join(" ".join(words[i : i + 100]) for i in range(first, first + OWN_TOKENS, 100))
        for first in (2 * OWN_TOKENS, 9 * OWN_TOKENS)
    ]


def spread(times: list[float]) -> str:
    return " / ".join(map(duration, np.quantile(times, [0.5, 0.95, 1])))


def main(n_students: int, minutes: int, home: str) -> None:
    texts = own_texts()
    with Server(home, SHARE) as server:
        server.read_codes()
        memory, start = MemoryWatch(server.process.pid), time.perf_counter()
        everyone = [Measured(server, n, start + 60 * minutes) for n in range(n_students + 2)]
        with ThreadPoolExecutor(len(everyone)) as threads:
            for visitor, text in itertools.zip_longest(everyone, texts):
                threads.submit(visitor.run, text)
        lecturer = WireVisitor(server, server.key).open("class")
        handed_in = next(each.body for each in lecturer.all("html") if "handed in" in each.body)
        lecturer.close()
        peaks = [memory.peak(start + 60 * m, start + 60 * (m + 1)) for m in range(minutes)]
    answers = [seconds for visitor in everyone for seconds in visitor.answers]
    pictures = [seconds for visitor in everyone[2:] for seconds in visitor.pictures]
    faults = [fault for visitor in everyone for fault in visitor.faults]
    faults += [server.output] * ("Traceback" in server.output)
    print_table(
        [f"{n_students} students and 2 researchers, {minutes} minutes", ""],
        [
            ["Actions", f"{len(answers):,}, with {re.sub('<.*?>', '', handed_in)}"],
            ["Answered within 1 s", f"{np.mean(np.array(answers) <= 1):.1%}"],
            ["Answer: median / 95% / worst", spread(answers)],
            ["A student's finished picture: median / 95% / worst", spread(pictures)],
            ["The researchers' trainings", str(sum(len(v.pictures) - 2 for v in everyone[:2]))],
            ["Failures, and pages with another's data", str(len(faults))],
            ["Peak memory in each minute, GB", ", ".join(f"{mb / 1024:.2f}" for mb in peaks)],
        ],
    )
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--minutes", type=int, default=5)
    options = parser.parse_args()
    with prepared_home() as folder:
        main(options.students, options.minutes, folder)
