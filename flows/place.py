"""Segments for viewers who need not have been in the run, from the published model and their own clicks."""

from functools import partial
from pathlib import Path

import pandas as pd

from flows.inline import inline
from flows.reading import read_log
from matinee.errors import InputError
from matinee.results.reader import PublishedRun
from matinee.segments.model import SegmentModel
from matinee.segments.placing import as_published, place_viewers
from schemas.settings import Settings
from tasks.sources import find_sources


def place_log(logs: list[str], out: Path | str = "results", titles: str | None = None) -> pd.DataFrame:
    """`user_id`, `segment`, `name` and the axes. The log is read and cleaned with the published run's settings."""
    run = PublishedRun.live(Path(out))
    model = SegmentModel.published_in(run.path)
    if model is None:
        raise InputError(f"The run published in {out} has no segments.\nIts report says why.")
    reading = {name: run.summary["settings"][name] for name in ("files", "columns", "values", "cleaning")}
    # One bad row among one viewer's few is no sign of a misread file.
    settings = Settings.model_validate(reading | {"values": reading["values"] | {"most_rejected_share": 1}})
    with inline() as work:
        read = read_log(*find_sources(logs, titles, settings.files, settings.columns), settings, whole=False)
        if read.typed.untimed_files and "most_active_time_day" not in model.yardstick.left_out:
            raise InputError(
                f"{read.raw.files[read.typed.untimed_files[0]].name} has dates with no time, and the published "
                "segments use the time of day.\nGive the clicks with their times."
            )
        log = read.clean
        details = as_published(log.titles.read(), pd.read_parquet(run.path / "titles.parquet"))
        shards = work.gather(partial(place_viewers, model, details), log.viewers, log.clicks)
    return pd.concat(shards).sort_values("user_id", ignore_index=True)
