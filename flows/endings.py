"""Tell of each run of a deployment as it ends, and close the steps that a killed run left open."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import UUID

from prefect.client.orchestration import PrefectClient
from prefect.client.schemas.filters import DeploymentFilter, FlowRunFilter, TaskRunFilter
from prefect.client.schemas.objects import TERMINAL_STATES
from prefect.client.schemas.sorting import FlowRunSort
from prefect.states import Crashed

from flows.server.session import Server

ENDED = FlowRunFilter.model_validate({"state": {"type": {"any_": list(TERMINAL_STATES)}}})
UNFINISHED = TaskRunFilter.model_validate({"state": {"type": {"any_": ["PENDING", "RUNNING"]}}})


@dataclass
class Endings:
    client: PrefectClient
    server: Server
    deployment: UUID
    show: Callable[[str], None]
    told_until: datetime = field(default_factory=lambda: datetime.now(UTC))

    async def report(self) -> None:
        runs = await self.client.read_flow_runs(
            deployment_filter=DeploymentFilter.model_validate({"id": {"any_": [self.deployment]}}),
            flow_run_filter=ENDED,
            sort=FlowRunSort.END_TIME_DESC,
            limit=5,
        )
        for run in reversed(runs):
            state = run.state
            if state is None or state.timestamp <= self.told_until:
                continue
            if state.is_crashed() or state.is_cancelled():
                await self._close_steps(run.id)
            self.told_until = state.timestamp
            why = "" if state.is_completed() else ": " + " ".join((state.message or "").split())
            self.show(f"{state.timestamp.astimezone():%Y-%m-%d %H:%M:%S}  {run.name}  {state.name}{why}")

    async def _close_steps(self, run: UUID) -> None:
        await asyncio.to_thread(self.server.wait)
        steps = await self.client.read_task_runs(
            flow_run_filter=FlowRunFilter.model_validate({"id": {"any_": [run]}}),
            task_run_filter=UNFINISHED,
        )
        for step in steps:
            await self.client.set_task_run_state(step.id, Crashed(message="The run ended first."), force=True)
