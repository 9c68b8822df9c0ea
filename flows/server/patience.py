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
        received: list[Message] = []
        deadline = time.monotonic() + PATIENCE_SECONDS

        async def is_busy() -> bool:
            earlier, busy = deque(received), False

            async def receive_again() -> Message:
                if earlier:
                    return earlier.popleft()
                received.append(await receive())
                return received[-1]

            async def send_unless_busy(message: Message) -> None:
                nonlocal busy
                busy = busy or (message.get("status") == 503 and time.monotonic() < deadline)
                if not busy:
                    await send(message)

            try:
                await app(dict(scope), receive_again, send_unless_busy)
            except Exception:
                # Starlette raises an error again after it has answered for it.
                if not busy:
                    raise
            return busy

        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        while await is_busy():
            await asyncio.sleep(PAUSE_SECONDS)

    return trying
