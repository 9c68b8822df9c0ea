"""Listening on an address, and serving there until the process is told to stop."""

import asyncio
import gc
import re
import socket
import sys
from dataclasses import dataclass
from ipaddress import ip_address

import pyarrow as pa
import uvicorn
import uvloop

from matinee.errors import InputError
from matinee.results.folder import ResultsFolder
from matinee.serving.app import create_app
from matinee.serving.guard import LOOPBACK, same_origin_only
from matinee.serving.live import LiveRun

TOKEN_VARIABLE = "MATINEE_TOKEN"
TOKEN_ADVICE = f"Set {TOKEN_VARIABLE} to a long random text, such as the output of `openssl rand -hex 32`."


@dataclass(frozen=True)
class Address:
    host: str
    token: str | None

    def __post_init__(self) -> None:
        if self.token is None and not self.is_loopback:
            raise InputError(f"Other machines could reach --host {self.host!r}, so it needs a token.\n{TOKEN_ADVICE}")
        if self.token is not None and not re.fullmatch(r"[!-~]+", self.token):
            raise InputError(f"{TOKEN_VARIABLE} may hold only ASCII letters, digits and punctuation.\n{TOKEN_ADVICE}")

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def name(self) -> str:
        """As a URL spells it."""
        return f"[{self.host}]" if ":" in self.host else self.host


def serve(folder: ResultsFolder, address: Address, listener: socket.socket) -> None:
    live = LiveRun(folder)
    names = (address.name, *LOOPBACK) if address.is_loopback else None
    app = same_origin_only(create_app(live, address.token), listener.getsockname()[1], names)
    # The access log would name viewers.
    config = uvicorn.Config(
        app, http="httptools", ws="none", lifespan="off", log_config=None, access_log=False,
        proxy_headers=False, server_header=False, timeout_graceful_shutdown=5,
    )  # fmt: skip
    # While a thread loads a run, the loop waits this long for the interpreter after each system call.
    sys.setswitchinterval(0.0002)
    # Arrow's own allocator keeps what an old run has freed.
    pa.set_memory_pool(pa.system_memory_pool())
    uvloop.run(_serve(uvicorn.Server(config), live, listener))


async def _serve(server: uvicorn.Server, live: LiveRun, listener: socket.socket) -> None:
    await live.refresh()
    gc.freeze()
    following = asyncio.create_task(live.follow())
    try:
        await server.serve([listener])
    finally:
        following.cancel()
