"""Remakes the README's screenshot and the home page's pictures: `python -m docs.screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import ROOT, Server, Visitor, launch
from ui.places import ASSETS
from ui.routes import CORPUS, LABS

CARD_WIDTH = 800


def main() -> None:
    (ASSETS / "cards").mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        Server(home) as server,
    ):
        browser = launch(playwright)
        for form in ("light", "dark"):
            visitor = Visitor(browser, server, color_scheme=form)
            for lab in (*LABS, CORPUS):
                picture = Image.open(
                    io.BytesIO(visitor.open(lab.address).page.locator(".scroller").screenshot())
                )
                picture.thumbnail((CARD_WIDTH, CARD_WIDTH))
                picture.save(ASSETS / "cards" / f"{lab.folder}-{form}.webp", quality=85)
            if form == "light":
                visitor.open("annealing").page.screenshot(path=ROOT / "docs" / "annealing.png")


if __name__ == "__main__":
    main()
