"""Each lab is opened by its own address, as the first request that its server gets."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Server
from ui.routes import LABS


@pytest.fixture
def first_visit(visit, home):
    with Server(home) as server:
        yield lambda address: visit(server, address)
    assert "Traceback" not in server.output


def costs(visitor):
    return [float(row.split()[-1]) for row in visitor.panel.locator("tbody tr").all_inner_texts()]


def test_annealing_wins_only_with_heat(first_visit):
    visitor = first_visit("annealing")
    kmeans, annealing = costs(visitor)
    assert annealing < kmeans / 2
    visitor.type("Starting T", "0")
    assert costs(visitor)[0] == kmeans
    assert costs(visitor)[1] > 2 * annealing
    expect(visitor.panel).to_contain_text("took 0 uphill moves")
    assert "temperature=0" in visitor.page.url


def test_word_vectors_answer_a_search_and_a_click(first_visit):
    visitor = first_visit("vectors")
    expect(visitor.panel).to_contain_text("Nearest to soviet")
    expect(visitor.panel).to_contain_text("communist")
    expect(visitor.plot).to_contain_text("UMAP map:")
    visitor.type("Word", "Railroad")
    expect(visitor.panel.locator("tbody")).to_contain_text("railway")
    assert any("railway" in trace.get("text", []) for trace in visitor.traces()[-4:])
    visitor.click_mark("word", "railway")
    expect(visitor.panel).to_contain_text("Nearest to railway")
    expect(visitor.field("Word")).to_have_value("railway")
    visitor.page.mouse.move(*visitor.mark("word", "congress"))
    expect(visitor.plot).to_have_class(re.compile("pointing"))
    visitor.type("Word", "railwya")
    expect(visitor.notices).to_contain_text("Near spellings: railway")
    expect(visitor.type("Word", "penguin").notices).to_contain_text("does not occur")
    expect(visitor.type("Word", "genome").notices).to_contain_text("the minimum count is 20")
    visitor.type("Word", "railway").go_to("See the word in context")
    assert {word.lower() for word in visitor.page.locator(".contexts b").all_inner_texts()} == {
        "railway"
    }


def test_tagging_fills_a_lattice_for_a_typed_sentence(first_visit):
    visitor = first_visit("tagging")
    expect(visitor.field("Sentence")).to_have_value("Secretariat is expected to race tomorrow")
    expect(visitor.page.get_by_role("button", name="English Web Treebank")).to_be_visible()
    visitor.type("Sentence", "The race is over")
    expect(visitor.plot).not_to_contain_text("Secretariat")
    visitor.switch("Lattice of", "CRF").click_mark("cell", "CRF.2.7")
    expect(visitor.panel).to_contain_text("CRF: “is” as NOUN")
    top, emitted, total = (
        float(number.replace("−", "-"))
        for number in re.search(
            r"= (\S+) \+ \((\S+)\) = (\S+)", visitor.panel.inner_text()
        ).groups()
    )
    assert top + emitted == pytest.approx(total, abs=0.016)

    def numbers_shown():
        return len(
            re.findall(r"\d\.\d", " ".join(visitor.plot.locator("text").all_text_contents()))
        )

    full = numbers_shown()
    visitor.page.get_by_label("Step", exact=True).fill("0")
    assert numbers_shown() == full / 4


def test_topics_follow_the_relevance_slider_and_the_map(first_visit):
    visitor = first_visit("topics")

    def top_words():
        return visitor.traces()[-2]["text"]

    before = top_words()
    visitor.page.get_by_role("slider", name="Relevance").press("Home")
    visitor.settle()
    expect(visitor.panel).to_contain_text("λ = 0,")
    assert top_words() != before
    visitor.click_mark("topic", 3)
    expect(visitor.panel).to_contain_text("A document behind topic 3")
    assert visitor.panel.locator('mark[title="Topic 3"]').count() > 5
    likelihood = next(trace["y"] for trace in visitor.traces() if trace.get("yaxis") == "y2")
    assert likelihood[-1] > likelihood[0] + 1


def test_the_rand_index_follows_a_dragged_item(first_visit):
    visitor = first_visit("rand-index")
    for text in ("TP 20", "FP 20", "FN 24", "TN 72", "92136", "0.68"):
        expect(visitor.panel).to_contain_text(text)

    def lines_by_kind():
        pairs = [t for t in visitor.traces() if t.get("opacity") == 0.75]
        return [len(trace["x"]) // 3 for trace in pairs]

    assert lines_by_kind() == [20, 0, 0, 0]
    assert visitor.switch("Pairs to show", "FN") and lines_by_kind() == [0, 0, 24, 0]
    mouse = visitor.page.mouse
    mouse.move(*visitor.mark("item", 7))
    mouse.down()
    mouse.move(*visitor.mark("to", "1"), steps=4)
    mouse.up()
    for text in ("TP 25", "FP 16", "FN 19", "TN 76", "0.74"):
        expect(visitor.panel).to_contain_text(text)
    assert lines_by_kind() == [0, 0, 19, 0]


def test_home_has_a_card_with_a_picture_for_each_lab(first_visit):
    visitor = first_visit("")
    pictures = visitor.page.locator(".card-picture").evaluate_all(
        """cards => Promise.all(cards.map(async (card) => {
             const address = getComputedStyle(card).backgroundImage.match(/url\\("(.*?)"/)[1];
             return (await fetch(address)).headers.get("content-type");
           }))"""
    )
    assert pictures == ["image/webp"] * (len(LABS) + 1)
    visitor.page.get_by_text("How well do clusters match").click(force=True)
    expect(visitor.panel).to_contain_text("TP 20")
