"""The last task: the run's files go live together. It is never cached, since every run is recorded."""

import json
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from prefect import get_run_logger, task
from prefect.cache_policies import NO_CACHE

from matinee.errors import HeldBack
from matinee.publishing.checks import LogFile, bad_new_files, last_growth, shrinkage, staleness
from matinee.publishing.days import thin_days
from matinee.publishing.settings import PublishSettings
from matinee.results.folder import FORMAT, ResultsFolder, read_summary
from matinee.results.kept_runs import prune_runs
from schemas.published import PUBLISHED
from tasks.stored import File, Table
from tasks.vetting import Inspection


@task(task_run_name="publish", persist_result=False, cache_policy=NO_CACHE)
def publish(
    folder: ResultsFolder,
    tables: dict[str, Table],
    files: dict[str, File],
    summary: dict[str, Any],
    inspection: Inspection,
    log_files: list[LogFile],
    settings: PublishSettings,
    force: bool,
) -> Path:
    """Makes the run live, unless a check holds it back, and prunes old runs."""
    replaced = folder.live_run()
    verdict = _vet(summary, _real_summary(replaced), inspection, log_files, settings)
    for warning in verdict["warnings"]:
        get_run_logger().warning("%s", warning)
    if verdict["overridden"] and not force:
        raise HeldBack(_held_back(verdict["overridden"], replaced))
    for objection in verdict["overridden"]:
        get_run_logger().warning("Published by force. %s", objection)
    run = _write(folder, tables, files, summary | verdict)
    prune_runs(folder, settings.keep_runs, replaced)
    return run


def _real_summary(run: Path | None) -> dict[str, Any] | None:
    return summary if run and not (summary := read_summary(run))["simulated"] else None


def _vet(
    summary: dict[str, Any],
    live: dict[str, Any] | None,
    inspection: Inspection,
    log_files: list[LogFile],
    settings: PublishSettings,
) -> dict[str, Any]:
    now = datetime.now(UTC)
    grown_at = last_growth(summary, live, now)
    return {
        "grown_at": grown_at.isoformat(timespec="seconds"),
        "warnings": [
            *staleness(summary, grown_at, now, settings.stale_hours),
            *thin_days(inspection.days, datetime.fromisoformat(summary["last_click"]), settings.thin_day_share),
        ],
        "overridden": [
            *shrinkage(summary, live, settings.most_shrinkage),
            *bad_new_files(summary, live, log_files),
            *(f"An output is broken. {fault}" for fault in inspection.broken),
        ],
    }


def _held_back(objections: list[str], live: Path | None) -> str:
    state = f"Run {live.name} is still live." if live else "Nothing is published."
    remedy = "Look into the input with `matinee check`. To publish all the same, run again with --force."
    return "\n".join([f"This run is held back. {state}", *(f"  {line}" for line in objections), remedy])


def _write(folder: ResultsFolder, tables: dict[str, Table], files: dict[str, File], summary: dict[str, Any]) -> Path:
    """Copies the results out of the cache, so that nothing done to one can harm the other."""
    started = time.perf_counter()
    with folder.new_run() as (run, draft):
        for name, table in tables.items():
            _copy_table(table, draft / f"{name}.parquet", in_parts="user_id" in PUBLISHED[name].columns)
        for name, file in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            shutil.copyfile(file.stored_at, draft / name)
        steps = summary["steps"] | {"publish": {"seconds": round(time.perf_counter() - started, 3), "cached": False}}
        stamp = {"format": FORMAT, "run": run, "published_at": datetime.now(UTC).isoformat(timespec="seconds")}
        own = sorted(str(path.relative_to(draft)) for path in draft.rglob("*") if path.is_file())
        text = json.dumps(
            stamp | summary | {"steps": steps, "files": own}, indent=2, ensure_ascii=False, allow_nan=False
        )
        (draft / "summary.json").write_text(text + "\n", encoding="utf-8")
    return folder.runs / run


def _copy_table(table: Table, path: Path, *, in_parts: bool) -> None:
    if in_parts:
        path.mkdir()
    for number, part in enumerate(table.parts):
        shutil.copyfile(part.stored_at, path / f"part-{number:05}.parquet" if in_parts else path)
