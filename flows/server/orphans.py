"""Mark as Crashed the runs whose process has gone.

A session holds a lock for as long as it lives, and names itself in a header. The server notes which session last
set each flow run's state, so an unfinished run whose session's lock is free can never finish.
"""

import re
from pathlib import Path
from uuid import UUID

from prefect.server.database import orm_models, provide_database_interface
from prefect.server.models import flow_runs, task_runs
from prefect.server.schemas.states import Crashed, StateType
from sqlalchemy import select
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flows.server.environment import SESSION_HEADER
from flows.server.home import is_held, session_lock

SET_STATE = re.compile(r"/api/flow_runs/([0-9a-f-]{36})/set_state")
UNFINISHED = (StateType.PENDING, StateType.RUNNING, StateType.CANCELLING)
MESSAGE = "The process ended before the run did."


def noting_owners(app: ASGIApp, home: Path) -> ASGIApp:
    """Leave a file `RUN.SESSION.run` for each flow run whose state a session has set."""

    async def noting(scope: Scope, receive: Receive, send: Send) -> None:
        run = SET_STATE.fullmatch(scope["path"])
        session = Headers(scope=scope).get(SESSION_HEADER, "")

        async def note_and_send(message: Message) -> None:
            if run and session.isalnum() and message.get("status") in (200, 201):
                for earlier in (home / "sessions").glob(f"{run[1]}.*.run"):
                    earlier.unlink(missing_ok=True)
                (home / "sessions" / f"{run[1]}.{session}.run").touch()
            await send(message)

        await app(scope, receive, note_and_send)

    return noting


async def crash_orphans(home: Path) -> None:
    for note in list((home / "sessions").glob("*.run")):
        run, session = note.stem.split(".")
        lock = session_lock(home, session)
        if not is_held(lock):
            await _crash_if_unfinished(UUID(run))
            note.unlink(missing_ok=True)
            lock.unlink(missing_ok=True)


async def _crash_if_unfinished(run: UUID) -> None:
    flow_run, task_run = orm_models.FlowRun, orm_models.TaskRun
    async with provide_database_interface().session_context(begin_transaction=True, with_for_update=True) as database:
        if await database.scalar(select(flow_run.state_type).where(flow_run.id == run)) not in UNFINISHED:
            return
        await flow_runs.set_flow_run_state(database, run, Crashed(message=MESSAGE), force=True)
        steps = select(task_run.id).where(task_run.flow_run_id == run, task_run.state_type.in_(UNFINISHED))
        for step in (await database.scalars(steps)).all():
            await task_runs.set_task_run_state(database, step, Crashed(message=MESSAGE), force=True)
