import io
import re

import openpyxl
import pytest
import regex
from playwright.sync_api import expect

from tests.browser.driving import Server

PETS = "the cat purrs and naps", "a dog barks and digs"
CSV = "kind,text\n" + "".join(f"{n % 2},{PETS[n % 2]}\n" for n in range(40))
ODD_WORDS = ["<s>", "<b>x</b>", "$a$", "*", ":red[x]", "![a](b)", "1990"]


def conllu(words, tags):
    rows = enumerate(zip(words, tags, strict=True), start=1)
    return "".join(f"{n}\t{word}\t_\t{tag}\t_\t_\t_\t_\t_\t_\n" for n, (word, tag) in rows).encode()


def facts(visitor):
    return " ".join(visitor.page.locator(".facts").inner_text().split())


def test_an_upload_serves_the_labs_and_a_bad_one_leaves_it_in_place(server, visit):
    visitor = visit(server, "corpus").upload("pets.CSV", CSV.encode("utf-16"))
    assert facts(visitor).startswith("40 documents 200 tokens 9 different words")
    for name, content, cause in [("empty.txt", b"", "empty"), ("x.zip", b"PK\x03\x04?", "damaged")]:
        visitor.upload(name, content)
        expect(visitor.page.get_by_role("alert")).to_contain_text(re.compile(f"{name}.*{cause}"))
        assert facts(visitor).startswith("40 documents")
    expect(visitor.go_to("Topics").panel).to_contain_text(re.compile("purrs|barks"))
    expect(visitor.go_to("Word vectors").type("Word", "cat").panel).to_contain_text("purrs")
    visitor.page.reload()
    expect(visitor.settle().panel).to_contain_text("Nearest to cat")


def test_reading_options_and_preparation_can_be_changed(server, visit):
    visitor = visit(server, "corpus").upload("pets.txt", b"New York colour\nnew york color\n\nOld")
    assert facts(visitor).startswith("2 documents")
    assert facts(visitor.choose("One document per", "line")).startswith("3 documents 7 tokens")
    visitor.go_to("How does the text become words?")
    visitor.field("Phrases to keep whole").fill("New York")
    visitor.field("Spellings to merge").fill("colour")
    expect(visitor.press("Apply").page.get_by_role("alert")).to_contain_text("Line 1")
    visitor.field("Spellings to merge").fill("colour = color")
    assert facts(visitor.press("Apply")).startswith("3 documents 5 tokens 3 different words")
    visitor.go_to("Where does a word occur?").type("Word or phrase", "COLOUR")
    assert visitor.page.locator(".contexts b").all_inner_texts() == ["colour", "color"]


def test_another_sheet_and_other_columns_can_be_chosen(server, visit):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["title", "text"], ["Cats", PETS[0]], ["Dogs", PETS[1]]):
        book.active.append(row)
    book.create_sheet("Notes").append(["only one note"])
    book.save(saved)
    visitor = visit(server, "corpus").upload("pets.xlsx", saved.getvalue())
    assert facts(visitor).startswith("2 documents 10 tokens")
    visitor.page.locator("[data-testid=stMultiSelect] input").click()
    visitor.page.get_by_role("option", name="title").click()
    assert facts(visitor.settle()).startswith("2 documents 2 tokens")
    visitor.page.keyboard.press("Escape")
    assert facts(visitor.choose("Sheet", "Notes")).startswith("1 document 3 tokens")


def test_renaming_and_a_failed_reading_lose_nothing(server, visit):
    visitor = visit(server, "corpus").upload("pets.csv", CSV.encode())
    expect(visitor.choose("Read as", "Tagged").page.get_by_role("alert")).to_contain_text(
        "pets.csv"
    )
    expect(visitor.press("Give up").page.get_by_role("alert")).to_have_count(0)
    visitor.choose("Read as", "Tagged").page.get_by_text("Name, sharing and deleting").click()
    visitor.type("Name", "My pets").choose("Read as", "Documents")
    expect(visitor.field("Corpus")).to_have_value("My pets")
    assert facts(visitor).startswith("40 documents")


def test_a_treebank_trains_the_taggers_and_its_text_stays_text(server, visit):
    visitor = visit(server, "corpus").upload("<i>$odd$*.conllu", conllu(ODD_WORDS, ODD_WORDS[::-1]))
    assert visitor.page.locator(".chip").all_inner_texts() == [
        word + tag for word, tag in zip(ODD_WORDS, ODD_WORDS[::-1], strict=True)
    ]
    visitor.go_to("Tagging")
    expect(visitor.field("Corpus")).to_have_value("<i>$odd$*.conllu")
    visitor.open(visitor.page.url + "&step=0")
    drawn = [text.removesuffix(" ≠") for text in visitor.plot.locator("text").all_text_contents()]
    assert set(ODD_WORDS) <= set(visitor.page.locator(".gutter span").all_inner_texts())
    assert set(ODD_WORDS) <= set(drawn)


def test_pasted_markup_stays_text_in_topics_and_messages(server, visit):
    visitor = visit(server, "corpus")
    visitor.page.get_by_text("Or paste text").click()
    visitor.field("Text").fill(" ".join(ODD_WORDS))
    visitor.field("Text").blur()
    visitor.settle().press("Use this text").go_to("Topics")
    shown = visitor.panel.evaluate(
        "p => { p.querySelectorAll('sub').forEach((s) => s.remove()); return p.textContent; }"
    )
    assert " ".join(ODD_WORDS) in shown
    visitor.go_to("Word vectors").type("Word", "<b>x</b> :red[x]")
    expect(visitor.notices).to_contain_text("“<b>x</b> :red[x]” has no vector")


def test_a_corpus_is_its_owners_across_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        owner = visit(server, "corpus").upload("secret.csv", CSV.encode())
        link, cookies = owner.page.url, owner.page.context.storage_state()
        owner.press("Copy link")
        expect(owner.page.locator(".copied")).to_contain_text("Anyone who has this link can read")
    token = link.split("=")[-1]
    with Server(tmp_path) as server:
        stranger = visit(server, "corpus")
        assert "secret.csv" not in stranger.options("Corpus")
        assert facts(stranger.open(f"corpus?corpus={token}")).startswith("40 documents")
        expect(stranger.page.get_by_text("Name, sharing and deleting")).to_have_count(0)
        stranger.go_to("How does the text become words?")
        expect(stranger.page.get_by_role("button", name="Apply to my own copy")).to_be_visible()

        owner = visit(server, "corpus", storage_state=cookies).choose("Corpus", "secret.csv")
        assert list(tmp_path.glob(f"runs/{token}/*"))
        owner.page.get_by_text("Name, sharing and deleting").click()
        owner.page.get_by_text("I want to delete it").click()
        owner.press("Delete it and all runs on it")
        assert not list(tmp_path.rglob(f"*{token}*"))
        expect(stranger.open(f"corpus?corpus={token}").notices.first).to_contain_text("deleted")


def test_the_treebank_is_one_click_from_the_tagging_lab(server, visit, public_data):
    visitor = visit(server, "tagging")
    before = visitor.traces()
    visitor.press("English Web Treebank")
    expect(visitor.field("Corpus")).to_have_value("English Web Treebank")
    assert visitor.traces() != before


def test_the_catalogue_loads_xquad(server, visit, public_data):
    visitor = visit(server, "corpus-catalogue")
    visitor.page.locator(".st-key-get_xquad-zh button").click()
    expect(visitor.page.locator(".facts")).to_contain_text("240documents", timeout=120_000)
    assert facts(visitor).endswith("Chinese language")


@pytest.mark.parametrize(("language", "script"), [("vi", "[ạếờ]"), ("zh", r"\p{Han}")])
def test_every_text_lab_works_offline_on_the_samples(server, visit, language, script):
    visitor = visit(server, f"tagging?corpus=tagged-{language}")
    assert regex.search(f"{script}|đá", visitor.plot.text_content())
    for lab in ("topics", "vectors"):
        assert regex.search(
            script, visitor.open(f"{lab}?corpus=sample-{language}").panel.text_content()
        )


def test_vietnamese_and_chinese_news_need_no_settings(server, visit, public_data):
    visitor = visit(server, "corpus")
    for name, count, word, neighbours, topic_word in [
        ("vi_news.jsonl.gz", "2,653", "bác sĩ", "bệnh|khám|thầy thuốc", "học sinh|trường|bệnh"),
        ("zh_headlines.tsv", "10,000", "高考", "考生|招生|志愿|录取", "高考|考研"),
    ]:
        visitor.go_to("Corpus").upload(name, (public_data / "documents" / name).read_bytes())
        assert facts(visitor).startswith(f"{count} documents")
        visitor.go_to("Word vectors").type("Word", word)
        expect(visitor.panel.locator("tbody")).to_contain_text(re.compile(neighbours))
        visitor.go_to("Topics").page.reload()
        expect(visitor.settle().field("Corpus")).to_have_value(name)
        expect(visitor.page.locator(".below > p").first).to_contain_text(re.compile(topic_word))
