"""Who computes a run's steps and shards: this process's threads, or a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from matinee.errors import InputError
from schemas.cluster import ClusterSettings
from tasks.work import Work


@contextmanager
def computing(settings: ClusterSettings, work: Work) -> Iterator[tuple[TaskRunner[Any], Work]]:
    if not settings.address:
        with ThreadPoolTaskRunner[Any]() as threads:
            yield threads, work
        return
    if not find_spec("prefect_dask"):
        raise InputError("Setting cluster.address needs Dask.\nInstall matinee with its extra: matinee[dask].")
    from flows.cluster import dask_runner
    from tasks.dask_pool import DaskPool

    with work.scratch() as scratch, dask_runner(settings, scratch) as runner:
        yield runner, replace(work, pool=DaskPool())
