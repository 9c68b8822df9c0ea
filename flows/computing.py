"""Who computes a run's steps and shards: this process's threads, or a Dask cluster."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from prefect.exceptions import TerminationSignal
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from matinee.errors import InputError
from schemas.cluster import ClusterSettings
from tasks.pools import Threads
from tasks.work import Work


@contextmanager
def computing(settings: ClusterSettings, work: Work) -> Iterator[tuple[TaskRunner[Any], Work]]:
    if not settings.address:
        pool = Threads()
        with ThreadPoolTaskRunner[Any]() as threads:
            try:
                yield threads, replace(work, pool=pool)
            except (KeyboardInterrupt, TerminationSignal):
                pool.stopped = True
                _wait_for_steps(threads)
                raise
        return
    if not find_spec("prefect_dask"):
        raise InputError("Setting cluster.address needs Dask.\nInstall matinee with its extra: matinee[dask].")
    from flows.cluster import dask_runner
    from tasks.dask_pool import DaskPool

    with work.scratch() as scratch, dask_runner(settings, scratch) as runner:
        yield runner, replace(work, pool=DaskPool())


def _wait_for_steps(threads: ThreadPoolTaskRunner[Any]) -> None:
    """No step may outlive the lock on the results. A second Ctrl-C ends the process, which is as safe as `kill -9`.

    A schedule follows the terminal's Ctrl-C with a SIGTERM of its own, and that must not cut the wait short.
    """
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    on_terminate = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threads.cancel_all()
    signal.signal(signal.SIGINT, on_interrupt)
    signal.signal(signal.SIGTERM, on_terminate)
