"""The secrets of one shared session, and who has arrived. A new start makes new ones."""

import os
import secrets
import socket
import time
from collections import deque
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urlsplit

import psutil
import streamlit as st

SHARE_VARIABLE = "LEXISCOPE_SHARE"
COOKIE = "lexiscope_class"
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8  # none looks like another
WRONG_GUESSES, GUESS_SECONDS = 10, 60
REMEMBERED_CLIENTS = 10_000


def _same(given: object, secret: str) -> bool:
    return isinstance(given, str) and secrets.compare_digest(
        given.encode(errors="replace"), secret.encode()
    )


@dataclass
class Classroom:
    """The cookie holds a long pass and never the short code, which could be guessed without limit there."""

    code: str = field(
        default_factory=lambda: "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    )
    student_pass: str = field(default_factory=secrets.token_urlsafe)
    lecturer_pass: str = field(default_factory=secrets.token_urlsafe)
    arrivals: int = 0
    _wrong: dict[str, deque[float]] = field(default_factory=dict)

    def admits(self, cookie: object) -> bool:
        return _same(cookie, self.student_pass) or self.is_lecturer(cookie)

    def is_lecturer(self, cookie: object) -> bool:
        return _same(cookie, self.lecturer_pass)

    def must_wait(self, client: str) -> bool:
        times = self._wrong.get(client, deque())
        return len(times) == WRONG_GUESSES and time.monotonic() - times[0] < GUESS_SECONDS

    def pass_for(self, code: str, client: str) -> str | None:
        """A client that must wait gets none even for the right code, or waiting would stop no guessing."""
        if self.is_lecturer(code):
            return self.lecturer_pass
        if self.must_wait(client):
            return None
        if _same("".join(code.split()).replace("-", "").upper(), self.code):
            return self.student_pass
        self._wrong.setdefault(client, deque(maxlen=WRONG_GUESSES)).append(time.monotonic())
        if len(self._wrong) > REMEMBERED_CLIENTS:
            del self._wrong[next(iter(self._wrong))]
        return None


@cache
def classroom() -> Classroom | None:
    """None unless the server was started to be shared."""
    return Classroom() if os.environ.get(SHARE_VARIABLE) else None


def visitor_is_lecturer() -> bool:
    room = classroom()
    return room is not None and room.is_lecturer(st.context.cookies.get(COOKIE))


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def own_origin(host: str = "") -> str:
    """By default, as this machine reaches the server."""
    scheme, host = (
        "https" if st.get_option("server.sslCertFile") else "http",
        host or st.get_option("server.address"),
    )
    host = "localhost" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}"


@cache
def network_origins() -> list[str]:
    """Where others may reach the server, the likeliest first."""
    if (public := urlsplit(os.environ.get("LEXISCOPE_PUBLIC_URL", ""))).netloc:
        return [f"{public.scheme}://{public.netloc}"]
    if st.get_option("server.address") not in (None, "0.0.0.0", "::"):
        return [own_origin()]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    hosts = [
        (
            name.lower().startswith(("docker", "br-", "v", "tun", "utun", "bridge")),
            each.address,
        )  # virtual ones last
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up
        and each.family == socket.AF_INET
        and not each.address.startswith(("127.", "169.254."))
    ]
    return [own_origin(host) for _, host in sorted(hosts, key=lambda found: found[0])] or [
        own_origin()
    ]
