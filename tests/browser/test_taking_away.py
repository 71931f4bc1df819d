import csv
import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect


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
