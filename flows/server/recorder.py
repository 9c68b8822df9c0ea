"""Store task runs. This stands in for Prefect's recorder service, which cannot be asked to flush."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from prefect.server.events.schemas.events import ReceivedEvent
from prefect.server.services.task_run_recorder import record_bulk_task_run_events
from prefect.server.utilities.messaging import Message, create_consumer
from sqlalchemy.exc import OperationalError

FLUSH_SECONDS = 1
ATTEMPTS = 50


class Recorder:
    def __init__(self) -> None:
        self._pending: list[ReceivedEvent] = []
        self._writing = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        jobs = [asyncio.create_task(job) for job in (create_consumer("events").run(self._take), self._keep_flushing())]
        yield
        await self.flush()
        for job in jobs:
            job.cancel()

    async def flush(self) -> None:
        """Return once every task-run event received so far is in the database."""
        async with self._writing:
            batch, self._pending = self._pending, []
            if batch:
                await _store(batch)

    async def _take(self, message: Message) -> None:
        event = ReceivedEvent.model_validate_json(message.data)
        if event.event.startswith("prefect.task-run") and event.resource.get("prefect.orchestration") == "client":
            self._pending.append(event)

    async def _keep_flushing(self) -> None:
        while True:
            await asyncio.sleep(FLUSH_SECONDS)
            try:
                await self.flush()
            except Exception:
                logging.getLogger(__name__).exception("Could not store a batch of task runs")


async def _store(batch: list[ReceivedEvent]) -> None:
    # SQLite refuses a write, without waiting, when another writer got in after the transaction's first read.
    for _ in range(ATTEMPTS - 1):
        try:
            return await record_bulk_task_run_events(batch)
        except OperationalError:
            await asyncio.sleep(0.05)
    return await record_bulk_task_run_events(batch)
