"""A published table's rows, a batch at a time: all of them, or those of one segment's viewers."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from matinee.errors import InputError
from matinee.results.reader import PublishedRun


def table_rows(run: PublishedRun, table: str, segment: str | None = None) -> Iterator[pa.RecordBatch]:
    """`segment` is an id or a name. Faults are raised at once. The first batch is empty, to give the headings."""
    tables = sorted(path.stem for path in run.path.glob("*.parquet"))
    if table not in tables:
        raise InputError(f"There is no table {table!r}.\nThe tables are: {', '.join(tables)}.")
    parts = run.parts(table)
    schema = pq.read_schema(parts[0])
    if segment is None:
        batches: Iterator[pa.RecordBatch] = chain.from_iterable(map(_batches, parts))
    elif "user_id" in schema.names:
        batches = _of_segment(parts, run.parts("segments"), _segment_id(run, segment))
    else:
        raise InputError(f"The table {table} is not about viewers, so it has no segments.\nLeave out --segment.")
    return chain([pa.RecordBatch.from_pylist([], schema)], batches)


def _batches(part: Path, *columns: str) -> Iterator[pa.RecordBatch]:
    with pq.ParquetFile(part) as file:
        yield from file.iter_batches(columns=list(columns) or None)


def _segment_id(run: PublishedRun, wanted: str) -> int:
    names: dict[int, str] = {}
    for part in run.parts("segments"):
        for batch in _batches(part, "segment", "name"):
            ids = pc.unique(batch["segment"])
            names |= zip(
                ids.to_pylist(), batch["name"].take(pc.index_in(ids, batch["segment"])).to_pylist(), strict=True
            )
    spellings = {name.casefold(): number for number, name in names.items()} | {str(number): number for number in names}
    if (found := spellings.get(wanted.casefold())) is None:
        known = ", ".join(f"{number} {names[number]!r}" for number in sorted(names))
        raise InputError(
            f"There is no segment {wanted!r}.\n" + (f"The segments are: {known}." if names else "This run has none.")
        )
    return found


def _of_segment(parts: list[Path], segment_parts: list[Path], segment: int) -> Iterator[pa.RecordBatch]:
    """A viewer is in the same part of every table, so only that part's members are held."""
    for part, segment_part in zip(parts, segment_parts, strict=True):
        with pq.ParquetFile(segment_part) as file:
            viewers = file.read(["user_id", "segment"])
        members = viewers["user_id"].filter(pc.equal(viewers["segment"], segment))
        for batch in _batches(part):
            yield batch.filter(pc.is_in(batch["user_id"], members))
