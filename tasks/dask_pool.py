"""Work on shards, spread over a Dask cluster by a step that is itself running on one of its workers."""

from collections.abc import Callable, Sequence
from contextvars import Context, copy_context
from dataclasses import dataclass
from typing import Any

from distributed import Client, Future, Worker, get_client, worker_client


@dataclass(frozen=True)
class _Sealed:
    """Dask looks into lists and tuples for tasks of its own, and cannot look into this."""

    content: Any


class DaskPool:
    """Everything is submitted and nothing is scattered, so whatever a lost worker held can be computed again."""

    def map(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return _without_prefect().run(_map, function, items)

    def hold(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return _without_prefect().run(lambda: _submit(get_client(), function, items))


def _without_prefect() -> Context:
    """A worker starts its next task in the context of the one that made way for it.

    Prefect would take that step for a part of this one, and never store its result.
    """
    context = Context()
    for variable, value in copy_context().items():
        if isinstance(value, Worker):
            context.run(variable.set, value)
    return context


def _map(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    if len(items) == 1 and not isinstance(items[0], Future):
        return [function(items[0])]
    # The step gives up its worker's thread while it waits, or steps could take every thread and wait for ever.
    with worker_client() as client:
        return [result.content for result in client.gather(_submit(client, function, items))]


def _submit(client: Client, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Future]:
    """The function can carry a large table, so it travels once to each worker and not once with each shard."""
    shared = client.submit(_same, _Sealed(function), pure=False)
    sealed = [item if isinstance(item, Future) else _Sealed(item) for item in items]
    return [client.submit(_apply, shared, item, pure=False) for item in sealed]


def _same(function: _Sealed) -> _Sealed:
    return function


def _apply(function: _Sealed, item: _Sealed) -> _Sealed:
    return _Sealed(function.content(item.content))
