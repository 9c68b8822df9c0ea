"""Reading a published run. It uses Arrow alone, because pandas takes longer to import than a lookup takes."""

from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from matinee.errors import InputError
from matinee.results.folder import ResultsFolder, read_summary

Row = dict[str, Any]


class PublishedRun:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.summary = read_summary(path)
        self.stamp: Row = {"run": self.summary["run"], "simulated": self.summary["simulated"]}

    @classmethod
    def live(cls, out: Path) -> "PublishedRun":
        run = ResultsFolder(out).live_run()
        if run is None:
            raise InputError(f"Nothing has been published in {out}.\nUse `matinee run` first, or give another --out.")
        return cls(run)

    @property
    def list_length(self) -> int:
        return self.summary["settings"]["lists"]["length"]

    def parts(self, table: str) -> list[Path]:
        path = self.path / f"{table}.parquet"
        return sorted(path.glob("*.parquet")) if path.is_dir() else [path]

    def rows_of(self, table: str, user_id: str) -> list[Row]:
        """Each part is sorted by `user_id`, and records the range of ids in each group of rows."""
        rows: list[Row] = []
        for part in self.parts(table):
            with pq.ParquetFile(part) as file:
                for group in range(file.num_row_groups):
                    ids = file.metadata.row_group(group).column(0).statistics
                    if ids is None or not ids.has_min_max or ids.min <= user_id <= ids.max:
                        found = file.read_row_group(group)
                        first, end = (side(found["user_id"], user_id, key=str) for side in (bisect_left, bisect_right))
                        rows += found[first:end].drop_columns("user_id").to_pylist()
        return rows

    def knows(self, user_id: str) -> bool:
        return bool(self.rows_of("top_titles", user_id))

    def trending(self) -> list[Row]:
        with pq.ParquetFile(self.parts("trending")[0]) as file:
            return file.read()[: self.list_length].to_pylist()

    def viewer(self, user_id: str) -> Row:
        """A viewer's segment and list. One who was not in the run gets what is trending."""
        known = self.knows(user_id)
        segment = next(iter(self.rows_of("segments", user_id)), {})
        return {
            "user_id": user_id,
            "known": known,
            "segment": segment.get("segment"),
            "segment_name": segment.get("name"),
            "lapsed": segment.get("lapsed"),
            "recommendations": self.rows_of("recommendations", user_id) if known else self.trending(),
            **self.stamp,
        }
