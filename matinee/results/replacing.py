"""Replacing one file of a results folder, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matinee.results.folder import ResultsFolder, sync


@contextmanager
def replacing(folder: ResultsFolder, path: Path) -> Iterator[Path]:
    """The caller holds the folder's lock."""
    draft = folder.cache / "scratch" / "replacement"
    draft.touch(0o600)
    yield draft
    sync(draft)
    draft.replace(path)
    sync(path.parent)
