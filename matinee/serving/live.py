"""Following the live run: a new one is loaded beside the old, off the event loop, and then takes its place."""

import asyncio
import logging
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from matinee.errors import InputError
from matinee.results.folder import ResultsFolder
from matinee.serving.loaded import LoadedRun

POLL_SECONDS = 0.25
RETRY_SECONDS = 5
log = logging.getLogger(__name__)


class NoRunError(Exception):
    """There is no run to answer from."""


@dataclass(frozen=True)
class Edition:
    """Erasing a viewer rewrites a run in place and its summary last, so the run's path alone does not identify it."""

    summary: Path
    inode: int
    modified: int

    @classmethod
    def of(cls, summary: Path) -> "Edition | None":
        try:
            status = summary.stat()
        except OSError:
            return None
        return cls(summary, status.st_ino, status.st_mtime_ns)

    def stands(self) -> bool:
        return Edition.of(self.summary) == self


class LiveRun:
    def __init__(self, folder: ResultsFolder) -> None:
        self._folder = folder
        self._held: tuple[Edition, LoadedRun] | None = None
        self._failed: Edition | None = None
        self._retry_at = 0.0
        self._loading = asyncio.Lock()

    @property
    def fault(self) -> str | None:
        return "The live run could not be read. The server's log says why." if self._failed else None

    async def current(self) -> LoadedRun:
        """A run that has been rewritten or removed may hold an erased viewer, so the caller waits for its successor."""
        if self._held is None or not self._held[0].stands():
            await self.refresh()
        if self._held is None:
            raise NoRunError(self.fault or "Nothing has been published yet. Use `matinee run`.")
        return self._held[1]

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self.refresh()

    async def refresh(self) -> None:
        async with self._loading:
            while edition := self._edition_to_load():
                await self._load(edition)
                await asyncio.to_thread(pa.default_memory_pool().release_unused)
            if self._held and not self._held[0].stands():
                self._held = None

    def _edition_to_load(self) -> Edition | None:
        edition = Edition.of(self._folder.latest.resolve() / "summary.json")
        if edition != self._failed:
            self._failed = None
        elif asyncio.get_running_loop().time() < self._retry_at:
            return None
        return None if self._held and self._held[0] == edition else edition

    async def _load(self, edition: Edition) -> None:
        try:
            run = await asyncio.to_thread(LoadedRun, edition.summary.parent)
        except Exception as error:
            if edition != self._failed and edition.stands():
                cause = error if isinstance(error, InputError | OSError) else type(error).__name__
                log.error("Cannot read %s: %s\nPublish a run again, or roll back.", edition.summary.parent, cause)
            self._failed, self._retry_at = edition, asyncio.get_running_loop().time() + RETRY_SECONDS
        else:
            if edition.stands():
                self._held, self._failed = (edition, run), None
                log.info("Serving run %s.", run.summary["run"])
