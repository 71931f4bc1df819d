"""A real server and a real browser, for the tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_MS = 400_000  # enough for a first start, when everything compiles
SHARE = [sys.executable, "-m", "lexiscope", "--share", "--server.address=127.0.0.1"]
expect.set_options(timeout=30_000)


def find_chromium(playwright):
    named = [os.environ.get("LEXISCOPE_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    candidates = filter(None, [*named, playwright.chromium.executable_path])
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=["--disable-gpu"]
    )


class Server:
    """Lexiscope on a free loopback port. No request has reached it when `with` returns it."""

    def __init__(
        self, home, command=None, folder=ROOT, flags=("--server.headless=true",), **environment
    ):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address, self.folder = f"http://127.0.0.1:{self.port}/", folder
        command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
        self.command = [*command, f"--server.port={self.port}", *flags]
        self.environment = os.environ | {"LEXISCOPE_HOME": str(home)} | environment

    def __enter__(self):
        self.log = tempfile.TemporaryFile("a+b")
        self.process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=self.log,
            stderr=self.log,
        )
        for _ in range(1200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            if self.process.poll() is not None:
                break
            time.sleep(0.05)
        self.__exit__()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def read_codes(self):
        """Of a shared server: the class's `code` and the lecturer's `key`."""
        for _ in range(600):
            self.log.seek(0)
            printed = self.log.read().decode()
            if len(found := re.findall(r"join=(\S+)\s", printed)) == 2:
                self.code, self.key = found
                return
            time.sleep(0.05)
        raise RuntimeError(f"The server printed no links:\n{printed}")

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.log.seek(0)
            self.output = self.log.read().decode("utf-8", "replace")
            self.log.close()


class Visitor:
    def __init__(self, browser, server, **context):
        self.server, self.script_errors, self.foreign_requests = server, [], []
        context = {"viewport": {"width": 1366, "height": 768}} | context
        self.page = page = browser.new_context(**context).new_page()
        self.panel, self.plot = page.locator(".stage .panel"), page.locator(".stage .plot")
        self.notices = page.locator(".notice:not(.copied)")
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        page.on("request", self._note_request)

    def _note_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            self.foreign_requests.append(request.url)

    def open(self, address):
        self.page.goto(address if "://" in address else self.server.address + address)
        return self.settle()

    def settle(self):
        """Wait until no script and no job is running, and the picture is drawn."""
        self.page.wait_for_function(
            """() => {
              const busy = !document.querySelector("h1") || document.querySelector(
                "[data-test-script-state=running], [data-test-script-state=rerunRequested], " +
                "[data-testid=stProgress], [data-testid=stSkeleton], .stage:not([data-step])");
              window.calm = busy ? 0 : (window.calm ?? 0) + 1;
              return window.calm > 5 && !(window.calm = 0);
            }""",
            polling=80,
            timeout=PATIENCE_MS,
        )
        assert self.page.locator("[data-testid=stException]").all_inner_texts() == []
        return self

    def go_to(self, link):
        self.page.get_by_role("link", name=link).first.click()
        return self.settle()

    def press(self, button):
        self.page.get_by_role("button", name=button).first.click()
        return self.settle()

    def switch(self, group, option):
        self.page.get_by_role("radiogroup", name=group).get_by_text(option, exact=True).click()
        return self.settle()

    def field(self, label):
        return self.page.locator(f'input[aria-label="{label}"], textarea[aria-label="{label}"]')

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Control+Enter" if "\n" in text else "Enter")
        return self.settle()

    def options(self, label):
        self.field(label).click()
        self.field(label).press("ArrowDown")
        expect(self.page.get_by_role("option").first).to_be_visible()
        found = self.page.get_by_role("listbox").get_by_role("option").all_inner_texts()
        self.page.keyboard.press("Escape")
        return found

    def choose(self, label, option):
        self.field(label).click()
        self.field(label).fill(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def upload(self, name, content):
        return self.upload_file(
            {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        )

    def upload_file(self, file):
        """Playwright takes over 50 MB only as a path."""
        self.page.locator("input[type=file]").set_input_files([file])
        expect(self.page.locator("[data-testid=stFileChip]")).to_have_count(0)
        self.page.wait_for_timeout(500)
        return self.settle()

    def traces(self):
        """The figure as it is on the screen now."""
        return self.plot.evaluate(
            """plot => JSON.parse(JSON.stringify(plot.shown ?? [],
                 (_, value) => ArrayBuffer.isView(value) ? Array.from(value) : value))"""
        )

    def mark(self, setting, value):
        """Where on the screen the mark is that sets this value."""
        return self.plot.evaluate(
            """(plot, [setting, value]) => {
              const trace = plot.shown.findLast(
                (t) => t.meta?.sets === setting && t.customdata?.includes(value));
              const i = trace.customdata.indexOf(value), box = plot.getBoundingClientRect();
              const [x, y] = [trace.xaxis ?? "x", trace.yaxis ?? "y"].map(
                (id) => plot._fullLayout[id[0] + "axis" + id.slice(1)]);
              const at = (axis, value) => (axis._offset + axis.c2p(value)) * plot.currentCSSZoom;
              return [box.left + at(x, trace.x[i]), box.top + at(y, trace.y[i])];
            }""",
            [setting, value],
        )

    def click_mark(self, setting, value):
        self.page.mouse.click(*self.mark(setting, value))
        return self.settle()

    @property
    def step(self):
        return int(self.page.locator(".stage").get_attribute("data-step"))
