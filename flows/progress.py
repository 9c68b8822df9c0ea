"""Where a run tells of its progress. By default nowhere: Prefect's UI has it all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_show: ContextVar[Callable[[str], None]] = ContextVar("progress", default=lambda line: None)


def tell(line: str) -> None:
    _show.get()(line)


@contextmanager
def progress_to(show: Callable[[str], None]) -> Iterator[None]:
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)
