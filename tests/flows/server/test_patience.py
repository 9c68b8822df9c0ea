import asyncio

import httpx
import pytest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from flows.server import patience


def post(failures, status):
    """The answer of a server that fails at first, and the body that each try got."""
    bodies = []

    async def write(request):
        bodies.append(await request.body())
        if len(bodies) <= failures:
            raise RuntimeError
        return Response("stored", 201)

    async def ask():
        routes, handlers = [Route("/", write, methods=["POST"])], {Exception: lambda *_: Response("failed", status)}
        app = patience.patient(Starlette(routes=routes, exception_handlers=handlers))
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app, raise_app_exceptions=False)) as client:
            return await client.post("http://127.0.0.1/", content=b"run")

    answer = asyncio.run(ask())
    return answer.status_code, answer.text, bodies


def test_a_write_that_finds_the_database_busy_is_made_once_it_is_free():
    assert post(2, 503) == (201, "stored", [b"run"] * 3)


@pytest.mark.parametrize(("status", "seconds"), [(500, 10), (503, 0)])
def test_another_error_or_a_lasting_one_is_the_answer(status, seconds, monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", seconds)
    assert post(2, status) == (status, "failed", [b"run"])
