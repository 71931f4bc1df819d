import re
from pathlib import Path

import pytest

from ui.routes import LABS

PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_to_files_and_headings_that_exist(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.address)
def test_a_labs_page_names_each_of_its_views(lab):
    text = Path(f"docs/labs/{lab.address}.md").read_text("utf-8")
    assert set(re.findall(r"`/([\w-]+)`", text)) == {lab.address_of(view) for view in lab.views}
