"""Running steps at once, with no Prefect and nothing kept."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tasks.step import Inline, scheduled_by
from tasks.work import Work


@contextmanager
def inline() -> Iterator[Work]:
    with (
        tempfile.TemporaryDirectory(prefix="matinee-") as folder,
        scheduled_by(Inline(work := Work(Path(folder), afresh=True))),
    ):
        yield work
