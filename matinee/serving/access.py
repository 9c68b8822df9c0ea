"""Who may call the API: whoever has its token, if it has one, and never a page from elsewhere."""

from hmac import compare_digest

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

ASSETS = "/assets"
PAGES_WITHOUT_DATA = ("/", "/docs", "/openapi.json")


def for_bearers(app: ASGIApp, token: str | None) -> ASGIApp:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if _from_another_page(headers):
            answer: ASGIApp = JSONResponse({"detail": "Pages from other origins are refused."}, 403)
        elif token is None or _holds_no_data(scope["path"]) or _bears(headers, token):
            answer = app
        else:
            detail = "Send the server's token, as `Authorization: Bearer TOKEN`."
            answer = JSONResponse({"detail": detail}, 401, {"www-authenticate": "Bearer"})
        await answer(scope, receive, send)

    return checked


def _from_another_page(headers: dict[bytes, bytes]) -> bool:
    """An image or a script is fetched with no Origin. A link that someone follows gives its page nothing."""
    elsewhere = headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
    return elsewhere and headers.get(b"sec-fetch-dest") != b"document"


def _holds_no_data(path: str) -> bool:
    return path in PAGES_WITHOUT_DATA or path.startswith(f"{ASSETS}/")


def _bears(headers: dict[bytes, bytes], token: str) -> bool:
    scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
    return scheme.lower() == b"bearer" and compare_digest(given.strip(), token.encode())
