"""The HTTP service: the API, its OpenAPI page, and the page that looks up a viewer."""

from importlib.metadata import version
from importlib.resources import files

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from matinee.errors import InputError
from matinee.serving.access import ASSETS, for_bearers
from matinee.serving.live import LiveRun, NoRunError
from matinee.serving.models import Problem
from matinee.serving.routes import add_lists, add_run

LARGEST_BODY_BYTES = 2**20


def create_app(live: LiveRun, token: str | None) -> ASGIApp:
    app = FastAPIOffline(
        title="matinee",
        version=version("matinee"),
        description="Recommendations, similar titles and segments from the live run.",
        redoc_url=None,
        static_url=ASSETS,
        swagger_ui_parameters={"validatorUrl": None},
        redirect_slashes=False,
        max_body_size=LARGEST_BODY_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        responses={
            422: {"model": Problem, "description": "The request is at fault"},
            503: {"model": Problem, "description": "There is no run to answer from"},
        },
        exception_handlers={NoRunError: _unavailable, InputError: _refused, RequestValidationError: _invalid},
    )
    add_lists(app, live)
    add_run(app, live)
    page = files("matinee.serving").joinpath("lookup.html").read_bytes()

    @app.get("/", include_in_schema=False)
    async def lookup() -> HTMLResponse:
        return HTMLResponse(page)

    if token:
        _describe_token(app)
    return for_bearers(app, token)


def _describe_token(app: FastAPI) -> None:
    """Gives the OpenAPI page its Authorize button."""
    schema = app.openapi()
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    schema["security"] = [{"token": []}]


async def _unavailable(request: Request, error: NoRunError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 503, {"retry-after": "5"})


async def _refused(request: Request, error: InputError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 422)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
    return JSONResponse({"detail": "; ".join(faults).encode(errors="replace").decode()}, 422)
