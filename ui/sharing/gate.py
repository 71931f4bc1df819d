"""Stands before everything that a shared server has: pages, files, uploads and the websocket."""

from urllib.parse import urlencode

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ui.escape import for_html
from ui.sharing.classroom import COOKIE, GUESS_SECONDS, Classroom

PARAMETER = "join"
PASS_SECONDS = 24 * 3600
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Join Lexiscope</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme"
content="light dark"> <body style="max-width:22rem;margin:18vh auto;padding:1rem;font:1.2rem
system-ui,sans-serif"> <h1>Lexiscope</h1><form>{kept}<label>Class code<br> <input name="join" autofocus
autocomplete="off" autocapitalize="characters" size="12" style="font:inherit"></label>
<button style="font:inherit">Join</button></form><p role="alert">{message}</p></body></html>"""


class Gate:
    def __init__(self, app: ASGIApp, room: Classroom) -> None:
        self.app, self.room = app, room

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if scope["type"] == "http" and PARAMETER in request.query_params:
            return await self._join(request)(scope, receive, send)
        if self.room.admits(request.cookies.get(COOKIE)):
            return await self.app(scope, receive, send)
        refusal = (
            WebSocketClose(1008)
            if scope["type"] == "websocket"
            else _ask(request, "Your lecturer has it.", 403)
        )
        return await refusal(scope, receive, send)

    def _join(self, request: HTTPConnection) -> Response:
        """On to the address that was asked for, without the code in it."""
        room, client, held = (
            self.room,
            request.client.host if request.client else "",
            request.cookies.get(COOKIE),
        )
        waiting, granted = (
            room.must_wait(client),
            room.pass_for(request.query_params[PARAMETER], client),
        )
        if granted is None and not room.admits(held):
            if waiting:
                return _ask(
                    request,
                    f"Too many wrong codes. Wait {GUESS_SECONDS} seconds, and try again.",
                    429,
                )
            return _ask(
                request, "That is not the code. It changes whenever the server starts.", 403
            )
        query = urlencode(_other_parameters(request))
        # One leading slash only: with two, the path would name another host.
        path = "/" + request.scope.get("raw_path", b"").decode("latin-1").lstrip("/\\")
        response = RedirectResponse(
            f"{path}?{query}" if query else path, 303, {"cache-control": "no-store"}
        )
        if granted and not room.is_lecturer(held):
            room.arrivals += granted == room.student_pass and not room.admits(held)
            response.set_cookie(
                COOKIE,
                granted,
                PASS_SECONDS,
                httponly=True,
                samesite="lax",
                secure=request.url.scheme == "https",
            )
        return response


def _other_parameters(request: HTTPConnection) -> list[tuple[str, str]]:
    return [
        (name, value) for name, value in request.query_params.multi_items() if name != PARAMETER
    ]


def _ask(request: HTTPConnection, message: str, status: int) -> Response:
    kept = "".join(
        f'<input type="hidden" name="{for_html(name)}" value="{for_html(value)}">'
        for name, value in _other_parameters(request)
    )
    return HTMLResponse(
        _PAGE.format(kept=kept, message=message), status, {"cache-control": "no-store"}
    )
