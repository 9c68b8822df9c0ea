"""Where the work on shards runs."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Any, Protocol


class Pool(Protocol):
    def map(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        """The function's result for each item, or for each handle that `hold` gave."""

    def hold(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        """Like `map`, but the results stay where they were computed, and handles come back."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


# Shared by all steps, so that no more shards are in memory than there are cores to work on them.
_threads = ThreadPoolExecutor(usable_cores(), thread_name_prefix="shard")


class Threads:
    """This machine's cores. NumPy, Arrow and the Numba kernels release the interpreter's lock."""

    stopped = False
    """Once set, every step fails at its next shard."""

    def map(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        if len(items) == 1:
            return [self._call(function, items[0])]
        futures = [_threads.submit(self._call, function, item) for item in items]
        wait(futures)
        return [future.result() for future in futures]

    hold = map

    def _call(self, function: Callable[[Any], Any], item: Any) -> Any:
        if self.stopped:
            raise CancelledError("The run was stopped.")
        return function(item)
