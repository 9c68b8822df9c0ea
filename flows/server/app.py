"""Prefect's API as matinee serves it."""

import asyncio
import gc
import os
import socket
import threading
from concurrent.futures import Future
from typing import Any

import uvicorn
from prefect.server import api
from prefect.server.api import server as prefect_api
from prefect.server.models import events
from prefect.settings import get_current_settings

from flows.server.database import prepare_database
from flows.server.orphans import crash_orphans, noting_owners
from flows.server.patience import patient
from flows.server.recorder import Recorder
from matinee.serving.guard import same_origin_only

RUN_ROUTERS = (
    api.flows.router,
    api.flow_runs.router,
    api.artifacts.router,
    api.logs.router,
    api.events.router,
    api.task_runs.router,
    api.concurrency_limits.router,
    api.concurrency_limits_v2.router,
    api.admin.router,
    api.root.router,
)


async def serve(listener: socket.socket, full: bool, serving: threading.Event, stop: Future[None]) -> None:
    """Serve until `stop`, store what is pending, and end the process. Unless `full`, serve only what a run calls."""
    home = get_current_settings().home
    await prepare_database(home / "prefect.db")
    recorder = Recorder()

    async def settle() -> None:
        await recorder.flush()
        await crash_orphans(home)

    _adjust_prefect()
    if not full:
        prefect_api.API_ROUTERS = RUN_ROUTERS  # type: ignore[assignment]
    app: Any = prefect_api.create_app(ephemeral=not full)
    app.api_app.post("/matinee/settle")(settle)
    # First in line, because FastAPI builds each router that a request is matched against.
    app.api_app.routes.insert(0, app.api_app.routes.pop())
    guarded = same_origin_only(noting_owners(patient(app), home), listener.getsockname()[1])
    server = uvicorn.Server(uvicorn.Config(guarded, lifespan="off", log_config=None, access_log=False))

    # The lifespan is entered here because uvicorn's own shutdown polls and sleeps.
    async with app.router.lifespan_context(app), recorder.running():
        gc.freeze()
        gc.enable()
        serving.set()
        endings = [asyncio.create_task(server.serve([listener])), asyncio.wrap_future(stop)]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    # Everything is committed, and tearing down the interpreter is slow.
    os._exit(0)


def _adjust_prefect() -> None:
    """What no setting of Prefect's can change."""
    # With no address for these lists, it reads the copies that it ships, and does not ask GitHub.
    api.collections.KNOWN_VIEWS.update(dict.fromkeys(api.collections.KNOWN_VIEWS, ""))
    # A run that starts soon after it was scheduled would wait 15 minutes for its automations, behind a Scheduled
    # event that is never sent.
    events._timing_is_tight = lambda occurred, initial_state: False
