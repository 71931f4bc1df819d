"""What surrounds the pages: start-up and shutdown, static files, and the visitor's cookie."""

import gc
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from ui.jobs.board import SERVER, board
from ui.jobs.run import Run
from ui.jobs.worker import Reporter, compute
from ui.memory import release_memory
from ui.owner import renew_cookie
from ui.places import ASSETS
from ui.routes import LABS
from ui.sharing.classroom import base_path, classroom, network_origins, own_origin
from ui.sharing.gate import PARAMETER, Gate

WARM_UP_DELAY_SECONDS = 5
TIDY_SECONDS = 20


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    default_runs = [run for lab in LABS for run in lab.default_runs()]
    threadpool_limits(1)  # pages multiply small matrices, and idle BLAS threads spin on a core
    threading.Thread(target=_warm_up, args=[default_runs], daemon=True).start()
    threading.Thread(target=_keep_tidy, daemon=True).start()
    address = f"{own_origin()}{base_path()}/"
    if room := classroom():
        for origin in network_origins():
            print(f"For the class: {origin}{base_path()}/?{PARAMETER}={room.code}")
        address += f"class?{PARAMETER}={room.lecturer_pass}"
        print(f"For the lecturer alone: {address} (Ctrl+C stops it)", flush=True)
    else:
        print(f"Lexiscope is at {address} (Ctrl+C stops it)", flush=True)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    try:
        yield
    finally:
        board().close()


def routes() -> list[BaseRoute]:
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    # The first line has Chromium compile the script on another thread.
    script, headers = b"//# allFunctionsCalledOnLoad\n" + plotly, {"cache-control": "max-age=86400"}

    def send_plotly(request: Request) -> Response:
        return Response(script, headers=headers, media_type="text/javascript")

    return [
        Route(f"{base_path()}/assets/plotly.min.js", send_plotly),
        Mount(f"{base_path()}/assets", StaticFiles(directory=ASSETS)),
    ]


def middleware() -> list[Middleware]:
    room = classroom()
    return [*([Middleware(Gate, room)] if room else []), Middleware(_FirstPage)]


class _FirstPage:
    """Adds two things to Streamlit's HTML page: the owner's cookie, and Plotly.

    Plotly takes a second to load, which it now spends while Streamlit itself is starting.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET" or not _is_page(scope["path"]):
            return await self.app(scope, receive, send)
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        # Without these headers the page comes whole and uncompressed.
        plain = [h for h in scope["headers"] if not h[0].startswith((b"if-", b"accept-encoding"))]
        await self.app({**scope, "headers": plain}, receive, keep)
        if messages[0]["status"] != 200:
            for message in messages:
                await send(message)
            return None
        script = f'<script id="plotly" async src="{base_path()}/assets/plotly.min.js"></script>'
        page = b"".join(message.get("body", b"") for message in messages)
        response = HTMLResponse(
            page.replace(b"</head>", f"{script}</head>".encode()),
            headers={"cache-control": "no-store"},
        )
        renew_cookie(Request(scope), response)
        return await response(scope, receive, send)


def _is_page(path: str) -> bool:
    """Streamlit's own routes and all files have a further slash or a dot."""
    return not {"/", "."} & set(path.removeprefix(base_path()).strip("/"))


def _warm_up(default_runs: list[Run[Any]]) -> None:
    """Compile the kernels and compute each lab's default run, unless they are on disk already."""
    missing = [run for run in default_runs if not board().results.on_disk(run)]
    if all(run.is_warm_up for run in missing):  # a later start: the first page gets the cores first
        time.sleep(WARM_UP_DELAY_SECONDS)
    for late in (False, True):
        for job in [board().request(run, SERVER) for run in missing if _is_late(run) == late]:
            job.ended.wait()
    # Pages compute cheap runs in this process, and a first change should not wait for their kernels.
    for run in default_runs:
        if run.cheap:
            compute(run, board().results, Reporter())


def _keep_tidy() -> None:
    """In place of Streamlit's collection after every rerun, which config.toml turns off."""
    gc.freeze()  # the libraries stay, so no collection need go through them
    while True:
        time.sleep(TIDY_SECONDS)
        board().results.trim()
        release_memory()


def _is_late(run: Run[Any]) -> bool:
    return run.late or any(map(_is_late, run.needs))
