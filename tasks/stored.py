"""What steps hand to each other: small descriptions of files that are named after their content."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel, ConfigDict

from matinee.frames import to_frame

Artifacts = dict[str, list[dict[str, Any]]]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Outcome(BaseModel):
    """The result of a step."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def artifacts(self) -> Artifacts:
        """Tables for the Prefect UI, by key. They name no viewer."""
        return {}


class File(Outcome):
    stored_at: Path

    def is_intact(self) -> bool:
        return self.stored_at.is_file() and file_digest(self.stored_at) == self.stored_at.stem


class Part(File):
    rows: int

    def arrow(self, columns: list[str] | None = None) -> pa.Table:
        with pq.ParquetFile(self.stored_at) as file:
            return file.read(columns, use_threads=False, use_pandas_metadata=True)

    def read(self, columns: list[str] | None = None) -> pd.DataFrame:
        return to_frame(self.arrow(columns))


class Table(Outcome):
    """One part for each shard, or a single part for a table that is not about viewers."""

    parts: tuple[Part, ...]
    columns: list[str] | None = None

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)

    def only(self, *columns: str) -> "Table":
        """The same table, of which just these columns will be read."""
        return Table(parts=self.parts, columns=list(columns))

    def read(self, columns: list[str] | None = None) -> pd.DataFrame:
        return pd.concat([part.read(columns or self.columns) for part in self.parts], ignore_index=True)


def files_in(value: Any) -> Iterator[File]:
    """Every file that an outcome, in its JSON form, refers to."""
    if isinstance(value, dict) and isinstance(value.get("stored_at"), str):
        yield File(stored_at=value["stored_at"])
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from files_in(inner)
