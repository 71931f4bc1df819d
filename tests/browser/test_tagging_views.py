import re

from playwright.sync_api import expect

from engine.corpus import NamedBytes, read_tagged


def test_a_lattice_switches_its_numbers_and_opens_a_cell(server, visit):
    visitor = visit(server, "tagging?by=cell&cell=HMM.4.15&at=53")
    expect(visitor.panel).to_contain_text("P(race | VERB) = 7 +")
    expect(visitor.page.locator(".below svg")).to_have_count(3)
    visitor.page.get_by_label("Step", exact=True).fill("8")
    assert len(next(trace for trace in visitor.traces() if "customdata" in trace)["text"]) == 9
    visitor.switch("Lattice of", "MEMM").choose("Cells hold", "Backward")
    assert set(next(trace for trace in visitor.traces() if "customdata" in trace)["text"]) == {
        "0.0"
    }
    expect(visitor.panel).to_contain_text("features fire")


def test_a_clicked_path_is_compared_with_the_best(server, visit):
    visitor = visit(server, "tagging-paths")
    expect(visitor.panel).to_contain_text("Greedy loses most at")
    visitor.type("Sentence", "They race").type("Your tags", "pron verb")
    expect(visitor.panel).to_contain_text("Your path is the best path")
    visitor.click_mark("path", "PRON NOUN")
    expect(visitor.panel).to_contain_text("Your path loses most at “race”, on PRON → NOUN")
    expect(visitor.field("Your tags")).to_have_value("PRON NOUN")
    expect(visitor.type("Your tags", "PRON").notices).to_contain_text("1 tags for 2 words")
    expect(visitor.type("Sentence", "Dogs bark loudly").notices).to_have_count(0)


def test_typed_tables_fill_the_lattice_or_say_what_is_wrong(server, visit):
    visitor = visit(server, "tagging-textbook")
    expect(visitor.plot).to_contain_text("0.0384")
    visitor.type("P(word | tag)", "1 3\nHot 1/2 1/2\nCold 1 0")
    expect(visitor.plot).to_contain_text("0.16")
    visitor.type("P(word | tag)", "1 3\nHot 1/2 1/4\nCold 1 0")
    expect(visitor.notices).to_contain_text("Row “Hot” of the emission table sums to 0.75")


def test_label_bias_goes_from_the_toy_to_a_real_sentence(server, visit):
    visitor = visit(server, "tagging-bias")
    expect(visitor.panel).to_contain_text("The MEMM answers rib")
    expect(visitor.panel).to_contain_text("The CRF answers rob")
    visitor.page.get_by_role("slider", name="Rib in training").press("Home")
    expect(visitor.settle().panel).to_contain_text("The MEMM answers rob")
    visitor.switch("Show", "A real sentence")
    expect(visitor.panel).to_contain_text("the winner changes")
    expect(visitor.switch("Normalise per", "Sentence").panel).to_contain_text("One Z: path A wins")


def test_taggers_are_judged_and_then_tag_a_corpus(server, visit):
    visitor = visit(server, "tagging-judge")
    expect(visitor.panel).to_contain_text("654 sentences trained")
    expect(visitor.page.locator(".below .tagged")).to_have_count(8)
    expect(visitor.press("Later").page.locator(".below")).to_contain_text("9–16 of")
    visitor.switch("Show", "Confusions").click_mark("cell", "7.7")
    expect(visitor.panel).to_contain_text("NOUN tagged as NOUN")
    expect(visitor.panel.locator(".tagged")).to_have_count(6)
    expect(visitor.switch("Show", "Weights").choose("Tag", "ADV").plot).to_contain_text("“ly”")
    visitor.switch("Show", "Training size")
    assert all(trace["y"][0] < trace["y"][-1] - 0.15 for trace in visitor.traces())

    visitor = visit(server, "tagging-judge?look=documents&corpus=tagged-zh&texts=sample-zh")
    with visitor.page.expect_download() as download:
        visitor.press("Download as CoNLL-U")
    tagged = read_tagged(NamedBytes("tagged.conllu", download.value.path().read_bytes()))
    expect(visitor.panel).to_contain_text(re.compile(f"^{len(tagged.sentences)} sentences tagged"))
    assert len(tagged.sentences) >= 240
