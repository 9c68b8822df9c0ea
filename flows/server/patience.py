"""Try a request again while the database is busy.

SQLite refuses a write when another got in after the transaction's first read, and Prefect then answers 503. Its
Python client tries again, but its UI does not, and the user's click would be lost.
"""

import asyncio
import time
from collections import deque

from starlette.types import ASGIApp, Message, Receive, Scope, Send

PATIENCE_SECONDS, PAUSE_SECONDS = 10.0, 0.05


def patient(app: ASGIApp) -> ASGIApp:
    async def trying(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        received: list[Message] = []
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not await _answered(app, scope, _from_the_start(receive, received), send, deadline):
            await asyncio.sleep(PAUSE_SECONDS)

    return trying


def _from_the_start(receive: Receive, received: list[Message]) -> Receive:
    """Gives what earlier tries have `received`, and then adds to it."""
    earlier = deque(received)

    async def receive_again() -> Message:
        if earlier:
            return earlier.popleft()
        received.append(await receive())
        return received[-1]

    return receive_again


async def _answered(app: ASGIApp, scope: Scope, receive: Receive, send: Send, deadline: float) -> bool:
    """One try. Until the deadline, a 503 is not passed on."""
    busy = False

    async def send_unless_busy(message: Message) -> None:
        nonlocal busy
        busy = busy or (message.get("status") == 503 and time.monotonic() < deadline)
        if not busy:
            await send(message)

    try:
        await app(dict(scope), receive, send_unless_busy)
    except Exception:
        # Starlette raises an error again after it has answered for it.
        if not busy:
            raise
    return not busy
