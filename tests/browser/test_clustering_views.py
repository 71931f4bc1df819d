import re

from playwright.sync_api import expect


def table(visitor):
    rows = (row.split("\t") for row in visitor.panel.locator("tbody tr").all_inner_texts())
    return {name.strip("✕●○ "): cells for name, *cells in rows}


def test_the_ball_shows_each_verdict_and_beats_greedy_descent(server, visit):
    visitor = visit(server, "annealing-ball")
    assert float(table(visitor)["Annealing"][0]) < 0.3 < float(table(visitor)["Greedy descent"][0])
    verdicts = set()
    for step in range(1, 30):
        visitor.page.get_by_label("Step", exact=True).fill(str(step))
        text = visitor.panel.inner_text()
        verdicts.add(("Δ = +" in text, "refused" in text))
    assert verdicts == {(False, False), (True, False), (True, True)}


def test_slower_cooling_closes_the_crowds_gap(server, visit):
    visitor = visit(server, "annealing-crowd")

    def gap():
        return int(re.search(r"gap = (\d+)%", visitor.panel.inner_text())[1])

    fast = gap()
    visitor.switch("Moves per temperature", "1,000")
    assert gap() < fast - 10


def test_fifty_seeds_show_where_the_heat_matters(server, visit):
    visitor = visit(server, "annealing-luck")

    def solved():
        return {name: int(cells[0].removesuffix("/50")) for name, cells in table(visitor).items()}

    grid = solved()
    assert grid["exchange"] >= 45 > 12 >= max(grid["exchange at T = 0"], grid["k-means"])
    visitor.choose("Data set", "6 blobs of uneven size")
    assert solved()["exchange"] < 25 < solved()["swap at T = 0"]


def test_points_are_placed_and_erased_by_clicking(server, visit):
    visitor = visit(server, "annealing-drawing").press("A blank sheet")
    visitor.click_mark("place", "1010").click_mark("place", "5020")
    assert "marks=b1010b5020" in visitor.page.url
    assert float(table(visitor)["Annealing"][-1]) < 2
    visitor.switch("A click adds", "Erase").click_mark("place", "4818")
    assert "marks=b1010&" in visitor.page.url


def test_uploaded_points_are_clustered_and_judged_with_the_same_settings(server, visit):
    rows = "".join(f"{10 * (n % 3)},{n % 5};{n % 4};{'abc'[n % 3]}\n" for n in range(60))
    visitor = visit(server, "corpus").choose("What is it?", "Points")
    visitor.upload("points.csv", f"x;y;kind\n{rows}".encode()).go_to("Annealing")
    expect(visitor.field("Clusters k")).to_have_value("3")
    visitor.type("Clusters k", "2").switch("Kind of move", "Swap").go_to(
        "Judge it by the Rand index"
    )
    for text in ("TP 570", "FP 400", "FN 0"):
        expect(visitor.panel).to_contain_text(text)


def test_documents_are_clustered_and_named_and_confused_pairs_are_listed(server, visit):
    visitor = visit(server, "annealing?data=sample-zh&k=4")
    expect(visitor.page.locator(".below")).to_contain_text(re.compile(r"4: [\u4e00-\u9fff]+, "))
    visitor.go_to("Judge it by the Rand index")
    finished = table(visitor)
    visitor.page.get_by_label("Step", exact=True).fill("1")
    assert table(visitor) != finished
    visitor.open(visitor.page.url.split("&step")[0])
    visitor.panel.get_by_role("button", name="FP").click()
    expect(visitor.panel.locator(".pair")).to_have_count(5)
    for pair in visitor.panel.locator(".pair").all():
        first, second = (name.split(", ") for name in pair.locator("b").all_inner_texts())
        assert first[0] != second[0]
        assert first[1] == second[1]


def test_pointing_at_a_term_lights_its_pairs_and_items_can_be_edited(server, visit):
    visitor = visit(server, "rand-index")

    def lit():
        squares = next(t for t in visitor.traces() if t.get("meta", {}).get("sets") == "show")
        return squares["marker"]["opacity"].count(1)

    for term, pairs in (("52", 10), ("82", 28)):
        visitor.panel.locator(".binomial").filter(has_text=term).first.hover()
        assert lit() == pairs
    visitor.page.mouse.move(5, 5)
    assert lit() == 20
    visitor.switch("Its true class", "A")
    expect(visitor.panel).to_contain_text("TP 25")
    visitor.press("Add cluster").press("Add item").click_mark("to", "4")
    expect(visitor.panel).to_contain_text("153")
    assert table(visitor)["cluster 4"] == ["1", "0", "0", "1"]
    visitor.press("Remove cluster").click_mark("item", 1).press("Remove item")
    assert [table(visitor)[f"cluster {n}"][-1] for n in (1, 2, 3)] == ["5", "6", "6"]


def test_typed_and_uploaded_labels_are_shuffled(server, visit):
    visitor = visit(server, "rand-index-chance")
    assert table(visitor)["These clusters"] == ["0.676", "0.243"]
    plain, adjusted = (float(cell.replace("−", "-")) for cell in table(visitor)["Mean of shuffles"])
    assert plain > 0.5 > 0.02 > abs(adjusted)
    expect(visitor.type("Classes", "x y").notices).to_contain_text("2 class labels and 17 cluster")
    visitor.go_to("Corpus").choose("What is it?", "Two label columns")
    visitor.upload("labels.tsv", b"truth\tfound\n" + b"cat\t007\ndog\t7\n" * 5000)
    visitor.go_to("Rand index").go_to("How good is a real clustering?")
    expect(visitor.panel).to_contain_text("TN 25,000,000")
    expect(visitor.page.locator(".below")).to_contain_text("cluster 0075,000·5,000")
