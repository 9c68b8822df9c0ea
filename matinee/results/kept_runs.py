"""The runs that a results folder keeps: listing, restoring and pruning them. Writers hold the folder's lock."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from matinee.errors import InputError
from matinee.results.folder import ResultsFolder, read_summary, sync

RUN_ID = re.compile(r"\d{8}T\d{6}\.\d{6}Z")
DOOMED = ".being-removed.json"


def kept_runs(folder: ResultsFolder) -> dict[str, dict[str, Any]]:
    """Each run's summary by its id, newest first."""
    found = {}
    for run in _run_folders(folder):
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            if (summary := read_summary(run))["run"] == run.name:
                found[run.name] = summary
    return found


def roll_back(folder: ResultsFolder, run: str | None) -> str:
    """Makes that run live, or else the one before the live one, and gives its id."""
    runs, live = kept_runs(folder), folder.live_run()
    run = run or next((name for name in runs if live is None or name < live.name), None)
    if run is None:
        raise InputError(f"{folder.path} keeps no run before the live one.\n`matinee runs` lists those it keeps.")
    if run not in runs:
        raise InputError(f"{folder.path} keeps no run {run}.\n`matinee runs` lists those it keeps.")
    for name in runs[run].get("files", []):
        if not (folder.runs / run / name).is_file():
            raise InputError(f"Run {run} has lost its file {name}.\nName another; `matinee runs` lists them.")
    folder.make_live(run)
    return run


def prune_runs(folder: ResultsFolder, keep: int, replaced: Path | None = None) -> None:
    """Keeps the live run, then the one that it `replaced`, which may still have readers, then the newest."""
    runs = kept_runs(folder)
    by_claim = dict.fromkeys([*(run.name for run in (folder.live_run(), replaced) if run), *runs])
    for name in list(by_claim)[max(keep, 1) :]:
        if "files" in runs.get(name, {}):
            remove_run(folder.runs / name)
    finish_removals(folder)


def remove_run(run: Path) -> None:
    """One rename takes the run off the list, and leaves word of what to delete in case the process is killed."""
    (run / "summary.json").replace(run / DOOMED)
    sync(run)
    _delete_own_files(run)


def finish_removals(folder: ResultsFolder) -> None:
    for run in _run_folders(folder):
        if (run / DOOMED).is_file():
            _delete_own_files(run)
        else:
            _remove_if_empty(run)


def _delete_own_files(run: Path) -> None:
    inside = run.resolve()
    for name in json.loads((run / DOOMED).read_bytes())["files"]:
        path = inside / name
        # A link, or a path through one, leads to something that matinee did not put there.
        if path.resolve() == path and inside in path.parents:
            if path.is_file():
                path.unlink()
            if path.parent != inside:
                _remove_if_empty(path.parent)
    (run / DOOMED).unlink()
    _remove_if_empty(run)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _run_folders(folder: ResultsFolder) -> list[Path]:
    named = (path for path in folder.runs.glob("*/") if RUN_ID.fullmatch(path.name) and not path.is_symlink())
    return sorted(named, reverse=True)
