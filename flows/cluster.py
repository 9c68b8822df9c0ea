"""A Dask cluster for one run: the user's own, or one started on this machine."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distributed import Client, LocalCluster
from prefect_dask import DaskTaskRunner

from matinee.errors import InputError
from schemas.cluster import ClusterSettings
from tasks.code import code_digest
from tasks.pools import usable_cores

PATIENCE_SECONDS = 60
_SAMPLE_OF_CODE = "schemas.settings"


@contextmanager
def dask_runner(settings: ClusterSettings, scratch: Path) -> Iterator[DaskTaskRunner]:
    with ExitStack() as stack:
        if settings.address == "local":
            runner = DaskTaskRunner(cluster=stack.enter_context(_local_cluster(settings, scratch)))
        else:
            runner = DaskTaskRunner(address=settings.address, client_kwargs={"timeout": 10})
        stack.enter_context(runner)
        try:
            runner.client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Setting cluster.address: no Dask scheduler with a worker answers at {settings.address} ({error}).\n"
                "Start them, correct the address, or use --set cluster.address=local."
            ) from None
        _confirm_workers(runner.client, scratch)
        yield runner


def _local_cluster(settings: ClusterSettings, scratch: Path) -> LocalCluster:
    """With keys of its own, since whoever can talk to a scheduler can run code on it."""
    return LocalCluster(
        n_workers=settings.workers or usable_cores(),
        threads_per_worker=1,
        memory_limit=int(settings.worker_memory_gb * 1e9) if settings.worker_memory_gb else "auto",
        host="127.0.0.1",
        security=True,
        dashboard_address=None,
        local_directory=str(scratch),
        silence_logs=logging.CRITICAL,
    )


def _confirm_workers(client: Client, scratch: Path) -> None:
    """A worker with other code would store its results under this code's cache keys."""

    def look() -> str | None:
        try:
            from tasks.code import code_digest
        except ImportError:
            return "does not have matinee installed"
        if code_digest(_SAMPLE_OF_CODE) != ours:
            return "has another version of matinee, of Python or of a library"
        return None if os.access(scratch, os.W_OK) else "cannot write to --out under the same path"

    ours = code_digest(_SAMPLE_OF_CODE)
    for worker, fault in client.run(look).items():
        if fault:
            raise InputError(f"The Dask worker at {worker} {fault}.\nSee docs/cluster.md for how to start workers.")
