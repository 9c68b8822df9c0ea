"""Keep web pages from other origins away from the server, and the server's pages away from other hosts."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

CONTENT_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"


def same_origin_only(app: ASGIApp, port: int) -> ASGIApp:
    """Refuse any request or websocket whose Host is not loopback, or whose Origin is not that host."""
    hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = CONTENT_POLICY
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host")
        if host in hosts and headers.get("origin") in (None, f"http://{host}"):
            await app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(f"Open this server as http://127.0.0.1:{port}", 403)(scope, receive, send)

    return guarded
