"""Rewriting stored runs without the forgotten viewers."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import csv

from matinee.grouping import place_in_run
from matinee.reading.columns import LOG_COLUMNS
from matinee.results.folder import ResultsFolder
from matinee.results.forgotten import Forgotten
from matinee.results.parts import write_for_lookup
from matinee.results.replacing import replacing
from matinee.spreadsheet import write_csv

_ID_COLUMNS = ("user_id", "neighbour_id")


def scrub_runs(folder: ResultsFolder, forgotten: Forgotten) -> int:
    """How many rows were removed. Each file is replaced whole, so a reader never sees half of one."""
    scrubbers: dict[str, Callable[[ResultsFolder, Forgotten, Path], int]] = {
        "*/**/*.parquet": _scrub_table,
        "*/rejected.csv": _scrub_rejected,
        # Last, because a new summary is what tells `matinee serve` to load the run again.
        "*/summary.json": _renew,
    }
    paths = [(scrub, path) for pattern, scrub in scrubbers.items() for path in folder.runs.glob(pattern)]
    return sum(scrub(folder, forgotten, path) for scrub, path in paths if path.is_file())


def _scrub_table(folder: ResultsFolder, forgotten: Forgotten, path: Path) -> int:
    names = [name for name in _ID_COLUMNS if name in pq.read_schema(path).names]
    named = np.any([forgotten.among(ids.to_pandas()) for ids in pq.read_table(path, columns=names).columns], axis=0)
    if not named.any():
        return 0
    table = pq.read_table(path).filter(~named)
    if "neighbour_id" in names:
        ranks = pa.array(place_in_run(table["user_id"].to_numpy()) + 1, table["rank"].type)
        table = table.set_column(table.schema.get_field_index("rank"), table.field("rank"), ranks)
    with replacing(folder, path) as draft:
        write_for_lookup(table, draft)
    return int(named.sum())


def _scrub_rejected(folder: ResultsFolder, forgotten: Forgotten, path: Path) -> int:
    as_written = csv.ConvertOptions(
        column_types=dict.fromkeys(("file", "reason", *LOG_COLUMNS), pa.string()),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    rows = csv.read_csv(path, None, csv.ParseOptions(newlines_in_values=True), as_written).to_pandas()
    named = forgotten.among(rows["user_id"]) | forgotten.among(rows["user_id"].str.removeprefix("'"))
    if named.any():
        with replacing(folder, path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            write_csv([rows[~named].reset_index(drop=True)], file)
    return int(named.sum())


def _renew(folder: ResultsFolder, _forgotten: Forgotten, path: Path) -> int:
    with replacing(folder, path) as draft:
        draft.write_bytes(path.read_bytes())
    return 0
