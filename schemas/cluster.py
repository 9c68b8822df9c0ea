"""Where a run's steps are computed."""

from pydantic import Field

from matinee.settings import Section


class ClusterSettings(Section):
    address: str | None = None
    """A Dask scheduler's address, such as tcp://10.0.0.5:8786; or `local`, to start a cluster on this machine for the
    run. Unset, the run uses this process's threads."""
    workers: int | None = Field(default=None, ge=1)
    """The worker processes of a `local` cluster. Unset, one for each core."""
    worker_memory_gb: float | None = Field(default=None, gt=0)
    """The most memory for each of them. Unset, an equal share of the machine's."""
