"""The files that a LOG argument stands for: itself, all those in a folder, or those that match a pattern."""

import glob
import re
from pathlib import Path

from matinee.errors import InputError

_NO_LOG = re.compile(r"(?i)[._].*|~\$.*|(readme|licen[cs]e)(\..*)?|.*(~|\.(md|pdf|toml|tmp|part|partial|crdownload))")
"""Hidden files, notes, and files that are still being written."""
_RESULTS_MARK = ".matinee-lock"


def could_be_log(name: str) -> bool:
    return bool(name) and not _NO_LOG.fullmatch(name)


def log_files(log: str, but: Path | None = None) -> list[Path]:
    path = Path(log)
    if path.is_file() or not (path.is_dir() or glob.has_magic(log)):
        return [path]
    matches = [path] if path.is_dir() else [Path(match) for match in glob.glob(log, recursive=True)]  # noqa: PTH207
    found = sorted({file for match in matches for file in _within(match) if not (but and file.samefile(but))})
    if not found:
        raise InputError(f"There is no log file {'in' if path.is_dir() else 'that matches'} {log}.\nCheck the path.")
    return found


def _within(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / _RESULTS_MARK).exists():
        return []
    return [file for inner in path.iterdir() if could_be_log(inner.name) for file in _within(inner)]
