"""From the command to each headline lab's first picture, with no compiled kernel and no stored run."""

import tempfile
import time

from benchmarks.table import print_table
from tests.browser.driving import PATIENCE_MS, Server, Visitor
from ui.routes import LABS


def main(browser) -> None:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as kernels:
        since, rows = time.perf_counter(), []

        def note(name: str, condition: str) -> None:
            visitor.page.wait_for_function(condition, timeout=PATIENCE_MS, polling=100)
            rows.append([name, f"{time.perf_counter() - since:.1f}"])

        with Server(home, NUMBA_CACHE_DIR=kernels) as server:
            visitor = Visitor(browser, server)
            visitor.page.goto(server.address, wait_until="commit")
            note("Home", "document.querySelector('.card-picture')")
            menu = visitor.page.get_by_test_id("stTopNavLink")
            for lab in (lab for lab in LABS if not lab.heading):
                menu.filter(has_text=lab.title).first.click()
                drawn = f".st-key-{lab.folder}_{lab.headline}_stage [data-step]"
                note(lab.title, f"document.querySelector('{drawn}')")
            menu.filter(has_text="Word vectors").first.click()
            note(
                "UMAP in place of PCA",
                "document.querySelector('.plot')?.textContent.includes('UMAP map:')",
            )
            visitor.page.context.close()
    print_table(["First start, one lab after another", "Seconds from the command"], rows)
