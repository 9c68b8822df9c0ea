"""Keep web pages from other origins away from the server, and the server's pages away from other hosts."""

from collections.abc import Sequence

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

CONTENT_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
LOOPBACK = ("127.0.0.1", "localhost")


def same_origin_only(app: ASGIApp, port: int, names: Sequence[str] | None = LOOPBACK) -> ASGIApp:
    """Refuse any request or websocket whose Host is not one of `names`, or whose Origin is not that host.

    With no names, any Host will do, over TLS or not. That is only for a server that asks for a token.
    """
    hosts = {f"{name}:{port}" for name in names or ()}
    if port == 80:
        hosts.update(names or ())
    schemes = ("http",) if names else ("http", "https")
    advice = f"Open this server as http://{names[0]}:{port}" if names else "Pages from other origins are refused."

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = CONTENT_POLICY
            await send(message)

        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        if (host in hosts or not names) and (origin is None or origin in [f"{each}://{host}" for each in schemes]):
            await app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(advice, 403)(scope, receive, send)

    return guarded
