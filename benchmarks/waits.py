"""What a user waits for: `python -m benchmarks.waits [start] [views] [sizes] [models]`.

start: a fresh install's first pictures. views: every view on its default input, in Chromium without
a GPU. sizes: the views that take a corpus, on three sizes of it. models: `engine` on those sizes.
"""

import argparse

from playwright.sync_api import sync_playwright

from benchmarks import first_start, models, sizes, views
from benchmarks.preparing import prepared_home
from tests.browser.driving import launch

PARTS = ["start", "views", "sizes", "models"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help="all, by default")
    parts = parser.parse_args().parts
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if "start" in parts:
            first_start.main(browser)
        for part, measure in (("views", views.main), ("sizes", sizes.main)):
            if part in parts:
                with prepared_home() as home:
                    measure(browser, home)
    if "models" in parts:
        models.main()
