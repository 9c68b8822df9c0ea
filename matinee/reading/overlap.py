"""Working on one block while the next is being read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Block = TypeVar("Block")
Result = TypeVar("Result")


def overlapped(function: Callable[[Block], Result], blocks: Iterable[Block], threads: int) -> Iterator[Result]:
    """Like `map`. Unlike `Executor.map`, it draws a block only as a thread comes free, so memory stays bounded."""
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads, thread_name_prefix="block") as pool:
        for block in blocks:
            pending.append(pool.submit(function, block))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
