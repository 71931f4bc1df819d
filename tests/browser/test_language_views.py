import re

from playwright.sync_api import expect


def test_the_default_model_writes_words_and_is_looked_into(server, visit):
    visitor = visit(server, "language-models")
    expect(visitor.page.locator(".sample")).to_contain_text(
        re.compile(r"\bthe\b.*\b(of|and|to)\b", re.S)
    )
    expect(visitor.type("Prompt", "The United St").panel).to_contain_text("The United States")
    expect(visitor.type("Prompt", "猫").panel).to_contain_text("read as ⟨unknown⟩: 猫")
    visitor.go_to("What goes on inside?").type("Text", "a <b>").choose(
        "Colour by", "Its update gate"
    )
    expect(visitor.click_mark("step", 2).panel).to_contain_text("Unit 1 reads “<”")
    expect(visitor.panel).to_contain_text("z∘h′ + (1 − z)∘n")


def test_training_stops_and_continues(server, visit):
    visitor, label = (
        visit(server, "language-models-hello"),
        re.compile(r"Step [1-9][\d,]* of 2,500"),
    )
    visitor.page.goto(f"{server.address}language-models?corpus=sample-vi&steps=2500")
    expect(visitor.page.locator(".label")).to_have_text(label, timeout=120_000)
    expect(visitor.press("Stop").page.locator(".label")).not_to_have_text("Step 2,500 of 2,500")
    expect(visitor.press("Continue").page.locator(".label")).to_have_text("Step 2,500 of 2,500")


def test_ngrams_prefer_the_right_order_and_zeros_need_smoothing(server, visit):
    visitor = visit(server, "language-models-ngrams")
    right, wrong = (
        float(n.replace("−", "-"))
        for n in re.findall(
            r"= (\d\.?\d*e−\d+)", " ".join(visitor.plot.locator("text").all_text_contents())
        )
    )
    assert right > 10 * wrong
    expect(visitor.switch("Smoothing", "None").plot).to_contain_text("P(sentence) = 0")


def test_hello_needs_its_memory(server, visit):
    visitor = visit(server, "language-models-hello")
    expect(visitor.page.locator(".tables").get_by_text("✓")).to_have_count(4)
    expect(
        visitor.press("Take its memory away").page.locator(".tables").get_by_text("✓")
    ).to_have_count(2)


def test_only_the_two_way_tagger_changes_its_mind(server, visit):
    visitor = visit(server, "language-models-reach?look=both")
    last = visitor.traces()
    visitor.page.get_by_label("Step", exact=True).fill("0")
    assert [
        then["text"] == now["text"]
        for then, now in zip(last[1::2], visitor.traces()[1::2], strict=True)
    ] == [True, False]
    expect(visit(server, "tagging-judge").panel.locator("th")).to_contain_text(["BiRNN"])


def test_a_typed_number_is_translated_and_uploaded_pairs_train(server, visit):
    visitor = visit(server, "translation").type("Translate", "Two thousand fifteen")
    expect(visitor.panel.locator(".formula")).to_have_text("hai nghìn không trăm mười lăm")
    expect(visitor.type("Translate", "two cats").notices).to_contain_text("cannot translate: cats")
    expect(visitor.go_to("Which parts help?").panel.locator("tbody")).not_to_contain_text(
        "…", timeout=120_000
    )

    pairs = "".join(f"I have {n} cats.\t我有{n}只猫。\n" for n in range(200))
    visitor.open("corpus").choose("What is it?", "Sentence pairs").upload(
        "cats.tsv", f"source\ttarget\n{pairs}".encode()
    )
    visitor.open("translation-quality").choose("Corpus", "cats")
    expect(visitor.panel).to_contain_text("On 20 held-out sources")
    expect(visitor.page.locator(".pair").first).to_contain_text("只猫。")
