"""A Dask cluster for one run: the user's own, or one started on this machine."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distributed import Client, LocalCluster
from prefect_dask import DaskTaskRunner

from flows.server.environment import NO_TELEMETRY
from matinee.errors import InputError
from schemas.cluster import ClusterSettings
from tasks.code import edition
from tasks.dask_workers import Prepared, send_records, unfit
from tasks.pools import usable_cores

CONNECT_SECONDS, PATIENCE_SECONDS = 10, 60


@contextmanager
def dask_runner(settings: ClusterSettings, scratch: Path) -> Iterator[DaskTaskRunner]:
    with ExitStack() as stack:
        if settings.address == "local":
            runner = DaskTaskRunner(cluster=stack.enter_context(_local_cluster(settings, scratch)))
        else:
            runner = DaskTaskRunner(address=settings.address, client_kwargs={"timeout": CONNECT_SECONDS})
        stack.enter_context(runner)
        try:
            runner.client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Setting cluster.address: no Dask scheduler with a worker answers at {settings.address} ({error}).\n"
                "Start them, correct the address, or use --set cluster.address=local."
            ) from None
        _prepare_workers(runner.client, scratch)
        stack.callback(_collect_records, runner.client)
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


def _prepare_workers(client: Client, scratch: Path) -> None:
    try:
        faults = client.run(unfit, edition(), scratch)
    except ImportError:
        faults = {"of the cluster": "cannot import matinee"}
    for worker, fault in faults.items():
        if fault:
            raise InputError(f"The Dask worker {worker} {fault}.\nSee docs/cluster.md for how to start workers.")
    client.register_plugin(Prepared(NO_TELEMETRY))


def _collect_records(client: Client) -> None:
    # On a thread of the worker's own pool: on its event loop, Prefect would hand back a coroutine and not wait.
    workers = client.scheduler_info(n_workers=-1)["workers"]
    sent = [
        client.submit(send_records, PATIENCE_SECONDS, workers=[one], allow_other_workers=True, pure=False)
        for one in workers
    ]
    client.gather(sent, errors="skip")
