import io
import re

import pandas as pd
from playwright.sync_api import expect


def downloaded(visitor, label):
    if not visitor.page.get_by_role("button", name=label).is_visible():
        visitor.press("Download")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def test_a_name_is_the_visitors_and_follows_its_topic_everywhere(server, visit):
    visitor = visit(server, "topics?corpus=sample-vi&topic=2")
    word = visitor.traces()[-2]["text"][0].strip()
    visitor.type("Name this topic", "=<b>Tên")
    expect(visitor.open(visitor.page.url).field("Topic")).to_have_value("2: =<b>Tên")
    expect(visit(server, visitor.page.url).field("Name this topic")).to_have_value("")

    visitor.click_mark("stop", word)
    expect(visitor.panel).to_contain_text(f"Your stop words: {word}")
    assert word not in [text.strip() for text in visitor.traces()[-2]["text"]]
    expect(visitor.field("Topic")).to_have_value(re.compile(r"\d: =<b>Tên\??"))
    visitor.choose("Corpus", "Chinese sample").choose("Corpus", "Vietnamese sample")
    expect(visitor.panel).to_contain_text(f"Your stop words: {word}")
    title = visitor.field("Topic").input_value()
    assert f"Topic {title}" in pd.read_csv(io.BytesIO(downloaded(visitor, "Documents (CSV)")))
    visitor.page.keyboard.press("Escape")
    expect(visitor.go_to("Where does a topic occur?").panel).to_contain_text(f"{title} by topic")
    expect(visitor.plot).to_contain_text("(n = 40)")

    report = visitor.page.context.new_page()
    report.set_content(downloaded(visitor, "Report (HTML)").decode())
    expect(report.get_by_role("heading", name=title)).to_be_visible()
    expect(report.locator("body")).to_contain_text(f"also {word},")


def test_the_story_is_written_and_fitted_back(server, visit):
    visitor = visit(server, "topics-story?step=5")
    expect(visitor.page.locator(".tables mark")).to_have_text([re.compile(r"\?\d")])
    expect(visitor.switch("Show", "What α does").panel).to_contain_text("α sums to 1")
    visitor.type("α, for each topic", "1 1 1").switch("Show", "Fit it back")
    expect(visitor.panel.locator("tbody tr")).to_have_count(3)
    expect(visitor.type("β", "1 2").notices).to_contain_text("2 numbers for 16 words")


def test_a_gibbs_step_works_on_typed_text_and_on_the_model(server, visit):
    visitor = visit(server, "topics-step").type("Documents, with ; between them", "a b; b 猫")
    visitor.page.locator(".tables").get_by_text("猫").click()
    expect(visitor.settle().panel).to_contain_text("3. Draw: “猫”")
    visitor = visit(server, "topics-explore?corpus=sample-zh&look=documents&document=7&k=4")
    words = visitor.page.locator(".prose mark").count()
    visitor.go_to("Resample this document")
    expect(visitor.page.locator(".tables .choice")).to_have_count(min(words, 20) + (words > 20))
    assert len(visitor.traces()[2]["text"]) == 4 * 4


def test_a_topic_is_followed_over_time_and_into_new_text(server, visit):
    visitor = visit(server, "topics-explore")
    expect(visitor.panel).to_contain_text("1860–1869")
    visitor.switch("Show", "New text").type("Your text", "The navy has zzz ships")
    expect(visitor.page.locator(".prose mark")).to_have_count(2)
    expect(visitor.type("Your text", "zzz").page.locator(".tables")).to_contain_text(
        "only the prior"
    )
    expect(visitor.switch("Show", "A word").type("Word", "the").notices).to_contain_text(
        "a stop word"
    )


def test_the_planted_number_of_topics_is_the_most_coherent_and_recurs(server, visit):
    visitor = visit(server, "topics-count?corpus=sample-vi&sizes=2+6+30")
    expect(visitor.panel).to_contain_text("Best by coherence 6")
    expect(visitor.switch("Show", "Which recur?").panel).to_contain_text("6 of 6 topics recur")


def test_the_story_keeps_its_own_priors_on_arrival_from_the_model(server, visit):
    visitor = visit(server, "topics").go_to("How does LDA think texts are written?")
    expect(visitor.field("α, for each topic")).to_have_value("0.4 0.1 0.3 0.2")
    expect(visitor.notices).to_have_count(0)
