import csv
import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import ROOT, Server


def saved(visitor, form):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_label("Save", exact=True).select_option(form)
    return download.value.path().read_bytes()


@pytest.mark.parametrize(
    ("address", "text"),
    [("tagging", "PROPN"), ("annealing", "Annealing"), ("language-models-hello", "wanted: o")],
)
def test_a_picture_is_saved_with_its_labels(server, visit, address, text):
    visitor = visit(server, address)
    assert text in " ".join(ElementTree.fromstring(saved(visitor, "svg")).itertext())
    picture = Image.open(io.BytesIO(saved(visitor, "png"))).convert("RGB")
    assert picture.width > 1700
    assert picture.getpixel((0, 0)) == (255, 255, 255)
    assert len(picture.getcolors(2**24)) > 200


def test_tables_are_saved_with_numbers_as_numbers_and_text_as_text(server, visit):
    visitor = visit(
        server,
        "tagging-textbook?numbers=logs&sentence=x+x&transitions=%3DA%0Astart+1%0A%3DA+1&emissions=x+y%0A%3DA+0.5+0.5",
    )
    rows = list(csv.reader(saved(visitor, "csv").decode("utf-8-sig").splitlines()))
    assert rows[1] == ["'=A", "-0.69", "0.00", "-0.69"]


def test_presenting_enlarges_the_stage_and_clicks_still_land(server, visit):
    visitor = visit(server, "tagging")
    before = visitor.plot.bounding_box()["height"]
    visitor.press("Present")
    expect(visitor.page.get_by_text("Try this")).to_be_hidden()
    assert visitor.plot.bounding_box()["height"] > 1.15 * before
    player = visitor.page.locator(".player").bounding_box()
    assert player["y"] + player["height"] <= 768
    expect(visitor.click_mark("cell", "HMM.2.7").panel).to_contain_text("“expected” as NOUN")
    expect(visitor.press("Leave").page.get_by_text("Try this")).to_be_visible()


def test_the_script_in_the_window_prints_the_numbers_on_the_page(server, visit):
    visitor = visit(server, "annealing?seed=3")
    costs = [row.split()[-1] for row in visitor.panel.locator("tbody tr").all_inner_texts()]
    visitor.page.get_by_label("Save", exact=True).select_option("py")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("AnnealedKMeans(")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("dialog").get_by_text("Download").click()
    assert download.value.suggested_filename == "annealing_race.py"
    printed = subprocess.check_output(
        [sys.executable, download.value.path()],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        text=True,
    )
    found = [float(line.split()[-1]) for line in printed.splitlines()]
    assert found == pytest.approx([*map(float, costs)], rel=0.005)


def test_saved_work_is_replayed_on_another_machine_and_marked_there(server, visit, tmp_path):
    student = visit(server, "corpus").upload(
        "pets.txt", b"cats purr and nap\ndogs bark and dig\n" * 20
    )
    student.go_to("Topics").type("Name this topic", "<b>Mèo")
    student.open("lessons?lesson=viterbi").type("Your prediction", "0.0384")
    student.go_to("Save my answers").type("Your name", "=An")
    student.page.get_by_text("Include the uploaded corpora").click()
    with student.settle().page.expect_download() as download:
        student.page.get_by_role("button", name="Save my work").click()
    file = download.value.path().read_bytes()

    with Server(tmp_path) as elsewhere:
        again = visit(elsewhere, "work").upload("work.lexiscope", file)
        expect(again.notices).to_contain_text("The results are the same in 1 of 1 view.")
        expect(again.field("Your name")).to_have_value("=An")
        expect(again.go_to("Topics: What is").field("Name this topic")).to_have_value("<b>Mèo")
        expect(again.open("lessons?lesson=viterbi").panel).to_contain_text("Right: 0.0384")

        lecturer = visit(elsewhere, "work-marking")
        files = {"an.lexiscope": file, "essay.txt": b"an essay"}
        lecturer.page.locator("input[type=file]").set_input_files(
            [
                {"name": name, "mimeType": "text/plain", "buffer": data}
                for name, data in files.items()
            ]
        )
        expect(lecturer.notices).to_contain_text("essay.txt is damaged or is not a file of saved")
        expect(lecturer.page.get_by_text("1 handed in")).to_be_visible()
        with lecturer.settle().page.expect_download() as download:
            lecturer.page.get_by_text("Download as CSV", exact=True).click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["name"], row["right"], row["step 1"]) == ("'=An", "1", "✓ 0.0384")


def test_a_words_contexts_are_saved_from_all_pages(server, visit):
    visitor = visit(server, "corpus").upload("a.txt", b"=1 cats purr\n" * 25)
    visitor.go_to("Where does a word occur?").type("Word or phrase", "cats")
    expect(visitor.page.locator(".contexts b")).to_have_count(20)
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download 25 lines as CSV").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[1:] for row in rows[1:]] == [["'=1 ", "cats", " purr"]] * 25
