"""The folder given as --out: its runs, its step cache, and the link to the live run."""

import errno
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from matinee.errors import InputError, WriteFailed

FORMAT = 1
OWNER_ONLY = 0o700
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
OWN_SCRATCH = re.compile(r"tmp\w{8}|[0-9a-f]{32}|latest|replacement")
"""The names that `tempfile`, a UUID, `make_live` and `replacing` give."""


def read_summary(run: Path) -> dict[str, Any]:
    summary = json.loads((run / "summary.json").read_bytes())
    if summary["format"] > FORMAT:
        raise InputError(f"{run} was published by a later release of matinee.\nUpgrade matinee to open it.")
    return summary


@dataclass(frozen=True)
class ResultsFolder:
    path: Path

    @property
    def cache(self) -> Path:
        return self.path / "step-cache"

    @property
    def runs(self) -> Path:
        return self.path / "runs"

    @property
    def latest(self) -> Path:
        return self.path / "latest"

    def live_run(self) -> Path | None:
        """Resolved once, so that a reader sees one whole run even while another is published."""
        return self.latest.resolve() if (self.latest / "summary.json").is_file() else None

    def holds_real_results(self) -> bool:
        live = self.live_run()
        return live is not None and not read_summary(live)["simulated"]

    @contextmanager
    def locked(self, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Makes the caller the folder's only writer. The system frees the lock of a process that is killed."""
        from filelock import FileLock, Timeout

        if os.path.lexists(self.latest) and not self.latest.is_symlink():
            raise InputError(f"{self.latest} is not matinee's link to its live run.\nMove it, or choose another --out.")
        try:
            for folder in (self.path, self.cache, self.runs):
                folder.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
            # The folder itself may be one that the user shares. All that names a viewer is within these two.
            for folder in (self.cache, self.runs):
                folder.chmod(OWNER_ONLY)
        except OSError as error:
            raise InputError(f"Cannot write to {self.path}: {error.strerror}.\nChoose another --out.") from None
        lock = FileLock(self.path / ".matinee-lock", mode=0o600)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
        umask = os.umask(0o077)
        try:
            self._clear_scratch()
            yield
        except OSError as error:
            if error.errno not in NO_ROOM:
                raise
            raise WriteFailed(
                f"Cannot write to {self.path}: {os.strerror(error.errno)}.\n"
                "No published run is harmed. Make room and repeat the command: it resumes where it stopped."
            ) from error
        finally:
            os.umask(umask)
            lock.release()

    def _clear_scratch(self) -> None:
        (self.cache / "scratch").mkdir(exist_ok=True)
        for path in (self.cache / "scratch").iterdir():
            if not OWN_SCRATCH.fullmatch(path.name):
                continue
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()

    @contextmanager
    def new_run(self) -> Iterator[tuple[str, Path]]:
        """An id and an empty folder. If the block ends well, the folder is the live run."""
        run = datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
        with tempfile.TemporaryDirectory(dir=self.cache / "scratch") as scratch:
            draft = Path(scratch, run)
            draft.mkdir(OWNER_ONLY)
            yield run, draft
            for path in [*draft.rglob("*"), draft]:
                path.chmod(OWNER_ONLY if path.is_dir() else 0o600)
                sync(path)
            draft.rename(self.runs / run)
        sync(self.runs)
        self.make_live(run)

    def make_live(self, run: str) -> None:
        link = self.cache / "scratch" / "latest"
        link.symlink_to(Path("runs", run))
        link.replace(self.latest)
        sync(self.path)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
