"""The API's addresses. Answers are encoded directly: to check each against its model would slow every lookup."""

from datetime import UTC, datetime
from typing import Annotated

import orjson
from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from pydantic import ValidationError

from matinee.errors import InputError
from matinee.results.reader import Row
from matinee.serving import lists, models
from matinee.serving.live import LiveRun

PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


def _json(answer: Row) -> Response:
    return Response(orjson.dumps(answer), headers=PRIVATE, media_type="application/json")


def _filters(request: Request) -> models.Filters:
    """FastAPI's own reading of a query takes longer than the lookup does."""
    query = request.query_params
    try:
        return models.Filters.model_validate(
            {name: query[name] if name == "limit" else query.getlist(name) for name in query}
        )
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def _parameters() -> list[Row]:
    filters = models.Filters.model_json_schema()["properties"]
    return [
        {"name": "user_id", "in": "path", "required": True, "schema": {"type": "string"}},
        *(
            {"name": name, "in": "query", "description": schema["description"], "schema": schema}
            for name, schema in filters.items()
        ),
    ]


def add_lists(app: FastAPI, live: LiveRun) -> None:
    described = {"parameters": _parameters()}

    @app.get("/viewers/{user_id:path}", response_model=models.ViewerOffers, tags=["Lists"], openapi_extra=described)
    async def viewer(request: Request) -> Response:
        """A viewer's segment and list, as `matinee recommend --json` gives them."""
        return _json(lists.for_viewer(await live.current(), request.path_params["user_id"], _filters(request)))

    @app.get("/viewer", response_model=models.ViewerOffers, tags=["Lists"])
    async def viewer_by_query(query: Annotated[models.ViewerQuery, Query()]) -> Response:
        """The same, for an id that a path cannot carry, such as `..`."""
        return _json(lists.for_viewer(await live.current(), query.user_id, query))

    @app.post("/recommendations", response_model=models.NewcomerOffers, tags=["Lists"])
    async def new_viewer(watched: models.Watched) -> Response:
        """A list for a viewer who is not in the log, from what they have watched. With no titles, what is trending."""
        return _json(lists.for_newcomer(await live.current(), watched))

    @app.get("/trending", response_model=models.Offers, tags=["Lists"])
    async def trending(filters: Annotated[models.Filters, Query()]) -> Response:
        """The list for a viewer of whom nothing is known."""
        return _json(lists.trending(await live.current(), filters))

    @app.get("/similar", response_model=models.SimilarTitles, tags=["Lists"])
    async def similar_titles(query: Annotated[models.TitleQuery, Query()]) -> Response:
        """The titles most like one title. Answers 404 for a title that the run does not have."""
        if bool(query.title) == bool(query.movie_id):
            raise InputError("Give either title or movie_id.")
        run = await live.current()
        items, _ = run.catalogue.find(filter(None, [query.title]), filter(None, [query.movie_id]))
        if not items:
            raise HTTPException(404, "This run has no such title.")
        return _json(lists.similar_to(run, items[0], query))


def add_run(app: FastAPI, live: LiveRun) -> None:
    @app.get("/segments", response_model=models.Segments, tags=["The run"])
    async def segments() -> Response:
        """The audience's segments; none when the log is too small."""
        run = await live.current()
        found = run.summary["segments"]
        return _json({"segments": found["list"] if found else [], **run.stamp})

    @app.get("/health", response_model=models.Health, tags=["The run"])
    async def health() -> Response:
        """Which run is answering, and its age."""
        run = await live.current()
        age = datetime.now(UTC) - datetime.fromisoformat(run.summary["published_at"])
        facts = {name: run.summary[name] for name in ("published_at", "last_click", "viewers", "titles")}
        return _json({**run.stamp, "age_seconds": int(age.total_seconds()), **facts, "warning": live.fault})

    @app.get("/report", response_class=HTMLResponse, tags=["The run"])
    async def report() -> Response:
        """The run's report."""
        return HTMLResponse((await live.current()).report, headers=PRIVATE)
