import re

from playwright.sync_api import expect


def test_a_typed_formula_flows_both_ways_and_mistakes_teach(server, visit):
    visitor = (
        visit(server, "graphs")
        .type("Formula", "w = variable(3)\n(w * x) ** 2")
        .type("Feed", "x = 2\n")
    )
    expect(visitor.panel).to_contain_text("∂result/∂w = 24")
    expect(visitor.panel).to_contain_text("result = (w * x) ** 2")
    expect(visitor.click_mark("step", 2).panel).to_contain_text("Forward: ×")
    expect(visitor.choose("Start from", "Mistake: a name clash").notices).to_contain_text(
        "rnn/U exists already"
    )
    expect(visitor.field("Formula")).to_have_value(re.compile("with scope"))


def test_the_scorer_steps_to_its_gradients(server, visit):
    visitor = visit(server, "classifier")
    expect(visitor.panel).to_contain_text("The error δ, once")
    visitor.page.get_by_label("Step", exact=True).fill("10")
    expect(visitor.page.locator(".tables td.used")).to_have_count(160)
    expect(visitor.type("True window", "too short").notices).to_contain_text("have 2 and 5")


def test_a_hidden_bug_is_found_by_simplifying(server, visit):
    visitor = visit(server, "classifier-check?bug=hidden&seed=1")
    expect(visitor.panel).to_contain_text("160 of 160 wrong")
    expect(visitor.switch("Activation", "None").panel).to_contain_text("all 160 right")


def test_a_click_restarts_the_optimisers(server, visit):
    visitor = visit(server, "classifier-surface").click_mark("start", "0.05,-1.20")
    assert [round(trace["y"][0], 2) for trace in visitor.traces()[-3:]] == [-1.2] * 3


def test_the_classifier_tags_a_sentence_and_takes_the_vector_labs_vectors(server, visit):
    visitor = visit(server, "classifier-train").type("Sentence", "They race to the race")
    visitor.page.get_by_label("Step", exact=True).fill("4")
    expect(visitor.page.locator(".tables small")).to_have_text(
        ["PRON", "VERB", "ADP", "DET", "NOUN"]
    )
    expect(visitor.switch("Show", "Two tasks").panel).to_contain_text("entity: span F1")
    visitor = visit(server, "vectors?method=pca").go_to("Tag with them")
    expect(visitor.panel).to_contain_text("368 → 64 → 17")
    expect(visitor.switch("Show", "Retrain the vectors?").panel).to_contain_text("retraining costs")


def test_a_kept_run_stays_under_one_that_diverges(server, visit):
    visitor = visit(
        server, "classifier-workbench?compare=kept&optimiser=minibatch&activation=relu&epochs=3"
    )
    visitor.press("Keep this run").press("More").choose("Learning rate", "30")
    expect(visitor.panel.locator("tbody tr")).to_have_count(2)
    expect(visitor.panel).to_contain_text(re.compile("2. Learning rate 30: It diverged at step"))
