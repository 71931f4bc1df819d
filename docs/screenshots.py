"""Remakes the manual's screenshots and the home page's pictures: `python -m docs.screenshots`."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.preparing import prepared_home
from tests.browser.driving import ROOT, Server, Visitor, launch
from ui.places import ASSETS
from ui.routes import CORPUS, LABS

CARD_WIDTH = 800


def main() -> None:
    with (
        prepared_home() as home,
        sync_playwright() as playwright,
        Server(home) as server,
    ):
        browser = launch(playwright)
        for form in ("light", "dark"):
            visitor = Visitor(browser, server, color_scheme=form)
            for lab in (*LABS, CORPUS):
                page = visitor.open(lab.address).page
                picture = Image.open(io.BytesIO(page.locator(".scroller").screenshot()))
                picture.thumbnail((CARD_WIDTH, CARD_WIDTH))
                picture.save(ASSETS / "cards" / f"{lab.folder}-{form}.webp", quality=85)
                if form == "light":
                    whole = Image.open(io.BytesIO(page.screenshot()))
                    whole.save(ROOT / "docs" / "pictures" / f"{lab.address}.webp", quality=85)


if __name__ == "__main__":
    main()
