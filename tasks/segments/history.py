"""What `reconcile` is told of earlier runs.

Each run stores what it was told. A rerun on the same input and settings is told the very same, so it is a cache hit.
"""

import shutil
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from matinee.results.folder import read_summary
from matinee.segments.model import SegmentModel
from tasks.stored import File, Outcome
from tasks.work import Work

FOLDER = "history"
_BASIS = f"{FOLDER}/basis.json"


class History(Outcome):
    model: SegmentModel | None = None
    earlier: tuple[File, ...] = ()
    """The published segments of the last run on different input, whose log ended at `since`."""
    since: datetime | None = None


class Occasion(BaseModel):
    inputs: list[str]
    settings: dict[str, Any]


class _Basis(BaseModel):
    occasion: Occasion
    model: SegmentModel | None
    since: datetime | None


def recall(work: Work, live: Path | None, occasion: Occasion, *, simulated: bool) -> History:
    if live is None or not (live / _BASIS).is_file() or (summary := read_summary(live))["simulated"] != simulated:
        return History()
    basis, published = _Basis.model_validate_json((live / _BASIS).read_bytes()), SegmentModel.published_in(live)
    folder, since = live / FOLDER, basis.since
    if published and basis.occasion.inputs != occasion.inputs:
        folder, since = live / "segments.parquet", summary["last_click"]
    parts = sorted(folder.glob("*.parquet"))
    return History(
        model=basis.model if basis.occasion == occasion else published or basis.model,
        earlier=tuple(work.save_file(partial(shutil.copyfile, part), ".parquet") for part in parts),
        since=since,
    )


def files_to_keep(work: Work, history: History, occasion: Occasion) -> dict[str, File]:
    basis = _Basis(occasion=occasion, model=history.model, since=history.since)
    parts = {f"{FOLDER}/part-{number:05}.parquet": part for number, part in enumerate(history.earlier)}
    return parts | {_BASIS: work.save_text(basis.model_dump_json(), ".json")}
