"""Register the flow as a deployment, and start its runs, one at a time, until told to stop."""

import asyncio
import signal
from collections.abc import Callable
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import httpx
from prefect.client.orchestration import PrefectClient, get_client
from prefect.deployments.runner import RunnerDeployment
from prefect.runner import Runner
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from flows.endings import Endings
from flows.main import matinee
from flows.server.session import Server
from matinee.errors import InputError

POLL_SECONDS = 2
FAREWELL_SECONDS = 10


def nightly(name: str, cron: str, zone: ZoneInfo, parameters: dict[str, Any]) -> RunnerDeployment:
    try:
        schedule = Cron(cron, timezone=zone.key)
    except ValueError as error:
        raise InputError(
            f"Prefect cannot use --cron {cron!r}.\nWrite it with numbers, lists, ranges and steps."
        ) from error
    return RunnerDeployment.from_flow(
        matinee, name, schedule=schedule, parameters=parameters, entrypoint_type=EntrypointType.MODULE_PATH
    )


async def serve(
    deployment: RunnerDeployment, server: Server, announce: Callable[[], None], show: Callable[[str], None]
) -> None:
    # The limit is the runner's: a slot on the server would stay taken after `kill -9`, and block every later run.
    runner = Runner(deployment.name, prefetch_seconds=0, limit=1, pause_on_shutdown=False)
    stop = _stop_signal()
    async with runner, get_client() as client:
        deployment_id = await runner.aadd_deployment(deployment)
        # A schedule that was killed has left its runs to fall due.
        await _pause_and_drop_runs(client, deployment_id)
        await client.resume_deployment(deployment_id)
        endings = Endings(client, server, deployment_id, show)
        announce()
        polling = asyncio.create_task(_poll(runner, endings))
        await asyncio.wait([polling, stop], return_when=asyncio.FIRST_COMPLETED)
        polling.cancel()
        while not runner.has_slots_available():
            await runner.cancel_all()
            await asyncio.sleep(0.1)
        try:
            async with asyncio.timeout(FAREWELL_SECONDS):
                await _pause_and_drop_runs(client, deployment_id)
                await endings.report()
        except (httpx.HTTPError, TimeoutError):
            server.ready = False
    if not stop.done():
        await polling


async def _pause_and_drop_runs(client: PrefectClient, deployment: UUID) -> None:
    """`client.pause_deployment` takes another route, which keeps the runs that are already late."""
    await client.request("POST", "/deployments/{id}/pause_deployment", path_params={"id": deployment})


async def _poll(runner: Runner, endings: Endings) -> None:
    """In place of `Runner.start`, which gives up with tracebacks when the server is away for a few polls."""
    answering = True
    while True:
        try:
            await runner._get_and_submit_flow_runs()
            await endings.report()
            answering = True
        except httpx.HTTPError as error:
            if endings.server.home and isinstance(error, httpx.ConnectError):
                raise InputError(
                    "matinee's Prefect server has stopped, and this schedule with it.\nRun the command again."
                ) from error
            if answering:
                endings.show("The Prefect server does not answer. The schedule goes on when it does.")
            answering = False
        await asyncio.sleep(POLL_SECONDS)


def _stop_signal() -> asyncio.Task[Any]:
    """Ends at Ctrl-C, SIGTERM, or the closing of the terminal. Under nohup, that last one stays ignored."""
    received = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, received.set)
    return asyncio.create_task(received.wait())
