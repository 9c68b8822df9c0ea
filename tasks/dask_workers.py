"""What is done on each Dask worker, besides the steps."""

import os
import warnings
from pathlib import Path

from distributed import Worker, WorkerPlugin

from tasks.code import edition


class Prepared(WorkerPlugin):
    """Set up before Prefect is imported, also on a worker that joins later or takes the place of a lost one."""

    name = "matinee"

    def __init__(self, environment: dict[str, str]) -> None:
        self.environment = environment

    def setup(self, worker: Worker) -> None:
        os.environ.update(self.environment)
        os.umask(0o077)
        # `DaskPool` sends large tables in the graph on purpose: scattered ones would not survive a lost worker.
        warnings.filterwarnings("ignore", "Sending large graph")


def unfit(expected: str, scratch: Path) -> str | None:
    """Why this worker cannot take part. With other code, it would store its results under this code's cache keys."""
    if edition() != expected:
        return "has another version of matinee, of Python or of a library"
    return None if os.access(scratch, os.W_OK) else f"cannot write to {scratch}"


def send_records(seconds: float) -> None:
    """Prefect sends a task's records in the background, and a worker that stops first would lose them."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    for queue in (APILogWorker, EventsWorker):
        queue.drain_all(timeout=seconds, at_exit=False)
