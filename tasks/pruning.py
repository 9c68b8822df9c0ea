"""Keeping the step cache to its size. matinee names all that it stores there by a digest, and removes nothing else."""

import json
import re
from contextlib import suppress
from pathlib import Path

from matinee.results.folder import ResultsFolder
from tasks.calls import read_record, records_folder
from tasks.stored import files_in

RECORD = re.compile(r"[0-9a-f]{64}")
STORED_FILE = re.compile(r"[0-9a-f]{64}\.\w+")


def prune_cache(folder: ResultsFolder, keep: int) -> None:
    """Keeps each step's `keep` most recently used records, and their files. The caller holds the folder's lock."""
    wanted: set[str] = set()
    for step in records_folder(folder.cache).glob("*/"):
        if not step.is_symlink():
            wanted |= _prune_step(step, keep)
    stored = _named(folder.cache / "files", STORED_FILE)
    kept = wanted & {path.name for path in stored}
    for memo in _named(folder.cache / "memos", RECORD):
        if not keep or not _is_usable(memo, kept):
            memo.unlink()
    for path in stored:
        if path.name not in kept:
            path.unlink()


def _prune_step(step: Path, keep: int) -> set[str]:
    """The names of the files that the kept records refer to."""
    outcomes: list[str] = []
    for path in sorted(_named(step, RECORD), key=lambda path: path.stat().st_mtime_ns, reverse=True):
        if len(outcomes) < keep and (record := read_record(path)):
            outcomes.append(record["outcome"])
        else:
            path.unlink()
    return set().union(*map(_file_names, outcomes))


def _is_usable(memo: Path, kept: set[str]) -> bool:
    with suppress(ValueError):
        return _file_names(memo.read_bytes()) <= kept
    return False


def _file_names(outcome: str | bytes) -> set[str]:
    return {file.stored_at.name for file in files_in(json.loads(outcome))}


def _named(folder: Path, name: re.Pattern[str]) -> list[Path]:
    return [path for path in folder.glob("*") if name.fullmatch(path.name) and path.is_file() and not path.is_symlink()]
