"""Replacing one file of a results folder, whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matinee.results.folder import ResultsFolder


@contextmanager
def replacing(folder: ResultsFolder, path: Path) -> Iterator[Path]:
    """The caller holds the folder's lock."""
    draft = folder.cache / "scratch" / "replacement"
    draft.touch(0o600)
    yield draft
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(path)
