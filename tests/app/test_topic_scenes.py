import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine import InputError
from engine.corpus import Corpus
from pages.topics import count_runs, text_scenes
from pages.topics.count_scenes import seed_scene, sweep_scene
from pages.topics.group_scene import group_scene
from pages.topics.overview_scene import overview_scene
from pages.topics.reading import TopicReading
from pages.topics.runs import ModelSettings, TopicSettings, fit_topics, listed_words
from pages.topics.simplex_scene import simplex_scene
from pages.topics.step_runs import TINY, fit_tiny
from pages.topics.step_scene import step_scene
from pages.topics.story_runs import StorySettings, fit_back
from pages.topics.story_scenes import recovery_scene, story_scene
from tests.app.checking import check
from ui import theme
from ui.corpora.columns import as_classes, as_periods, period_places
from ui.jobs.worker import Reporter

CORPORA = [["word"], ["cats purr", "and so", "dogs bark <b>"], ["a1 b2 c3 d4 e5 f6 g7 h8 i9"] * 30]
PETS = ["cats purr naps", "dogs bark digs", "and so it is"] * 8


@pytest.mark.parametrize("texts", CORPORA)
@pytest.mark.parametrize("k", [1, 2, 40])
def test_every_view_draws_for_tiny_corpora_and_any_number_of_topics(texts, k):
    corpus, settings = Corpus.from_texts(texts), ModelSettings(k=k, sweeps=30, learn=True)
    topics = fit_topics(Reporter(), corpus, settings)
    for topic in (0, k):
        reading = TopicReading(topics, topic)
        scene = check(overview_scene(reading, TopicSettings()))
        circles = scene.at(len(scene.labels) - 1)["data"][0]
        assert np.isfinite([circles["x"], circles["y"]]).all()
        assert all(
            colour in (theme.MUTED, theme.category(t)) for t, colour in enumerate(reading.colours)
        )
        assert reading.colours[reading.chosen] != theme.MUTED
        for values in (range(len(texts)), ["<i>"] * len(texts)):
            check(group_scene(reading, pd.Series(values, name="<i>")))
        text_scenes.document_scene(reading, corpus, text_scenes.chosen_document(reading, 0), 9)
        check(text_scenes.word_scene(reading, corpus, text_scenes.most_divided_word(reading)))
    check(
        step_scene(
            topics.model, topics.model.trace(0, 1), [*reading.titles().values()], reading.colours
        )
    )
    check(seed_scene(reading, count_runs.rerun_seeds(Reporter(), corpus, topics, settings, 2)))
    if len(texts) > 1:
        check(sweep_scene(count_runs.sweep_sizes(Reporter(), corpus, settings, [k], 2, False), k))


def test_new_text_and_empty_documents_say_when_they_get_only_the_prior():
    corpus = Corpus.from_texts(PETS)
    reading = TopicReading(fit_topics(Reporter(), corpus, ModelSettings(k=2, stop="Naps")))
    assert "only the prior" in text_scenes.new_text_scene(reading, corpus, "the zebra!").tables[0]
    known = text_scenes.new_text_scene(reading, corpus, "Zebras, and <s> Cats").tables[0]
    assert "only the prior" not in known
    assert re.search(r"Zebras, and &lt;s&gt; <mark[^>]*>Cats", known)
    assert "Empty:" in text_scenes.document_scene(reading, corpus, 2, 0).tables[0]
    assert "8 empty documents" in group_scene(reading, pd.Series(PETS, name="kind")).panel[0]
    with pytest.raises(InputError, match="it is a stop word"):
        text_scenes.word_scene(reading, corpus, "naps")


def test_a_run_continued_from_a_snapshot_ends_like_an_unbroken_one():
    corpus, settings = Corpus.from_texts(PETS), ModelSettings(k=3, sweeps=60, learn=True)

    class Stopping(Reporter):
        def snapshot(self, make):
            if (found := make()).model.n_sweeps_ == 23:
                raise KeyboardInterrupt(found)

    with pytest.raises(KeyboardInterrupt) as stop:
        fit_topics(Stopping(), corpus, settings)
    reporter = Reporter()
    (reporter.resumed,) = stop.value.args
    assert reporter.resumed.moments[-1].sweep == 23
    resumed, whole = (
        fit_topics(reporter, corpus, settings),
        fit_topics(Reporter(), corpus, settings),
    )
    assert [m.sweep for m in resumed.moments] == [m.sweep for m in whole.moments]
    assert resumed.model is reporter.resumed.model
    assert np.array_equal(resumed.history, whole.history)


def test_a_large_corpus_keeps_fewer_sweeps_from_all_over_the_run_and_its_whole_curve(monkeypatch):
    corpus, settings = Corpus.from_texts(PETS), ModelSettings(k=2, sweeps=200)
    whole = fit_topics(Reporter(), corpus, settings)
    monkeypatch.setattr("pages.topics.runs.HISTORY_BYTES", 4 * len(whole.history[0]))
    thinned = fit_topics(Reporter(), corpus, settings)
    first, early, _, _, last = (moment.sweep for moment in thinned.moments)
    assert (first, last) == (0, 200) and early < 10
    curves = [
        next(t["y"] for t in scene.at(len(scene.labels) - 1)["data"] if t.get("yaxis") == "y2")
        for scene in (overview_scene(TopicReading(t), TopicSettings()) for t in (whole, thinned))
    ]
    assert np.array_equal(*curves)


def test_the_step_view_shows_the_counts_going_out_and_coming_back():
    model = fit_tiny(Reporter(), TINY, 2, 0, 0.5, 0.2, 0)
    assert model.n_sweeps_ == 0
    steps = model.trace(0, len(model.text_.ids), 0)
    scene = check(step_scene(model, steps, ["A", "B"], theme.CATEGORIES))
    for at, step in enumerate(steps):
        out, weighed, _, back = (scene.at(4 * at + phase)["data"][2]["text"] for phase in range(4))
        assert out[2 + step.old] == f"<b>{step.in_document[step.old]}↓</b> + 0.5"
        assert weighed[6] == f"<b>{step.probabilities[0]:.1%}</b>"
        assert back[2 + step.new] == f"<b>{step.in_document[step.new] + 1}↑</b> + 0.5"


@pytest.mark.parametrize(
    "settings",
    [
        StorySettings(),
        StorySettings(alpha="0,001 1000", beta="0.001", words="<i> $a$", documents=3, length=2),
    ],
)
def test_the_story_draws(settings):
    for scene in (story_scene(settings.planted(), settings), simplex_scene(settings)):
        assert "<i>" not in "".join(check(scene).panel + scene.tables)
    check(recovery_scene(fit_back(Reporter(), settings)))


def test_the_opening_story_comes_back_unless_all_documents_are_alike():
    def came_back(settings):
        return int(
            re.search(
                r"(\d+)% of the topics", recovery_scene(fit_back(Reporter(), settings)).panel[-1]
            )[1]
        )

    assert (
        StorySettings(alpha="(0.4, 0.1,0.3; .2)").alphas
        == StorySettings().alphas
        == [0.4, 0.1, 0.3, 0.2]
    )
    assert came_back(StorySettings()) >= 90
    assert came_back(replace(StorySettings(), alpha="20 20 20 20")) < 70


def test_stop_words_are_parted_by_any_comma_but_a_numbers():
    assert listed_words("tax,1,000, học sinh；猫，tax") == ["tax", "1,000", "học sinh", "猫"]


@pytest.mark.parametrize(
    ("values", "periods"),
    [
        (["2001", "1999", "", "10"], ["10", "1999", "2001"]),
        ([str(year) for year in range(1901, 1941)], ["1901", "1902–1903"]),
        (["2020-03-01T10:00", "2020-01-31", ""], ["2020-01-31", "2020-03-01"]),
        (["13/01/2020", "02/01/2020"], ["2020-01-02", "2020-01-13"]),
        (["03/01/2020", "02/01/2021"], ["2020", "2021"]),
        (["03/01/2020", "02/01/2020"], None),
        (["1 Jan 2020", "26-FEB-1987", "3 March 1999 10:30"], ["1987-02-26", "1999-03-03"]),
        (["1/15/21", "2/1/21"], ["2021-01-15", "2021-02-01"]),
        ([*map(str, range(1990, 2000)), "n.d."], ["1990", "1991"]),
        (["0", "1"], None),
        (["2020", "soon"], None),
        (["", ""], None),
    ],
)
def test_numbers_and_dates_become_ordered_periods(values, periods):
    found = as_periods(pd.Series(values))
    if periods is None:
        assert found is None
    else:
        assert list(found.cat.categories[: len(periods)]) == periods
        assert found.isna().tolist() == [value in ("", "n.d.") for value in values]
        assert (np.diff(period_places(list(found.cat.categories))) > 0).all()


def test_many_numbers_become_ordered_ranges_and_other_columns_stay():
    years = pd.Series([str(1960 - n % 60) for n in range(120)], index=range(5, 125))
    ranges = as_classes(years)
    assert list(ranges.cat.categories[:2]) == ["1901–1910", "1911–1920"]
    assert ranges[[5, 64, 65]].tolist() == ["1951–1960", "1901–1910", "1951–1960"]
    for column in (years[:20], years.replace("1950", "n.d.")):
        assert as_classes(column) is column
