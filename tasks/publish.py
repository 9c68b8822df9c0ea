"""The last task: the run's files go live together. It is never cached, since every run is recorded."""

import json
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from prefect import task

from matinee.results.folder import FORMAT, ResultsFolder
from schemas.published import PUBLISHED
from tasks.stored import File, Table


@task(task_run_name="publish", persist_result=False)
def publish(folder: ResultsFolder, tables: dict[str, Table], files: dict[str, File], summary: dict[str, Any]) -> Path:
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
        text = json.dumps(stamp | summary | {"steps": steps}, indent=2, ensure_ascii=False, allow_nan=False)
        (draft / "summary.json").write_text(text + "\n", encoding="utf-8")
    return folder.runs / run


def _copy_table(table: Table, path: Path, *, in_parts: bool) -> None:
    if in_parts:
        path.mkdir()
    for number, part in enumerate(table.parts):
        shutil.copyfile(part.stored_at, path / f"part-{number:05}.parquet" if in_parts else path)
