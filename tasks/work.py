"""A step's hands: it reads shards, enforces schemas and stores tables."""

import tempfile
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, overload

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from matinee.frames import to_frame
from matinee.results.parts import write_for_lookup
from matinee.shards import OverShards
from schemas.columns import Schema, enforce
from tasks.pools import Pool, Threads
from tasks.stored import File, Part, Table, file_digest

Result = TypeVar("Result")


@dataclass(frozen=True)
class Work:
    cache: Path
    pool: Pool = field(default_factory=Threads)
    afresh: bool = False
    """Whether the step is to take nothing from the cache."""

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder that every worker can reach, for files that will not outlive the step."""
        with tempfile.TemporaryDirectory(dir=self.folder("scratch")) as folder:
            yield Path(folder)

    def save_file(self, write: Callable[[Path], object], suffix: str) -> File:
        """Stores what `write` writes. A file gets its name only when it is whole."""
        draft = self.folder("scratch") / uuid.uuid4().hex
        try:
            write(draft)
            return File(stored_at=draft.replace(self.folder("files") / f"{file_digest(draft)}{suffix}"))
        finally:
            draft.unlink(missing_ok=True)

    def save_text(self, text: str, suffix: str) -> File:
        return self.save_file(lambda path: path.write_text(text, encoding="utf-8"), suffix)

    def save_part(self, frame: pd.DataFrame, schema: Schema, *, for_lookup: bool = False) -> Part:
        """By default quick to write; `for_lookup`, as it will be published."""
        enforce(schema, frame)
        return self._store(_to_arrow(frame), for_lookup=for_lookup)

    def _store(self, table: pa.Table, *, for_lookup: bool = False) -> Part:
        repetitive = [column.name for column in table.schema if pa.types.is_dictionary(column.type)]
        quick = {"compression": "lz4", "use_dictionary": repetitive, "write_statistics": False}
        write = partial(write_for_lookup, table) if for_lookup else partial(pq.write_table, table, **quick)
        return Part(stored_at=self.save_file(write, ".parquet").stored_at, rows=len(table))

    def save(self, frame: pd.DataFrame, schema: Schema) -> Table:
        return Table(parts=(self.save_part(frame, schema),))

    def gather(self, function: Callable[..., Result], *tables: Table) -> list[Result]:
        """The function's result for each shard of the tables."""
        return self.pool.map(partial(_read_and_call, function), _shards(tables))

    def hold(self, function: Callable[..., Result], *tables: Table) -> OverShards[Result]:
        """Keeps the function's result for each shard in memory, for a loop that passes over them many times."""
        return partial(self.pool.map, items=self.pool.hold(partial(_read_and_call, function), _shards(tables)))

    @overload
    def map(self, function: Callable[..., pd.DataFrame], *tables: Table, into: Schema) -> Table: ...
    @overload
    def map(self, function: Callable[..., Sequence[Any]], *tables: Table, into: tuple[Schema, ...]) -> list[Table]: ...
    def map(self, function: Callable[..., Any], *tables: Table, into: Any) -> Table | list[Table]:
        """Stores the frame, or the frames, that the function makes of each shard."""
        saved = self.gather(partial(self._call_and_save, function, into), *tables)
        if isinstance(into, tuple):
            return [Table(parts=parts) for parts in zip(*saved, strict=True)]
        return Table(parts=tuple(saved))

    def reshard(self, functions: Sequence[Callable[[], pd.DataFrame]], shards: int, into: Schema) -> Table:
        """Deals the rows that the functions make to the shards named in their `shard` column."""
        with self.scratch() as folder:
            paths = [folder / f"{number}.arrow" for number in range(len(functions))]
            self.pool.map(partial(_deal, shards), list(zip(functions, paths, strict=True)))
            return Table(parts=tuple(self.pool.map(partial(self._collect, paths, into), range(shards))))

    def _collect(self, paths: list[Path], schema: Schema, shard: int) -> Part:
        batches = [pa.ipc.open_file(pa.memory_map(str(path))).get_batch(shard) for path in paths]
        table = pa.concat_tables(map(_compacted, batches), promote_options="permissive").unify_dictionaries()
        enforce(schema, to_frame(table))
        return self._store(table)

    def _call_and_save(self, function: Callable[..., Any], into: Any, *frames: pd.DataFrame) -> Any:
        made = function(*frames)
        if isinstance(into, tuple):
            return [self.save_part(frame, schema) for frame, schema in zip(made, into, strict=True)]
        return self.save_part(made, into)

    def folder(self, name: str) -> Path:
        folder = self.cache / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def _to_arrow(frame: pd.DataFrame) -> pa.Table:
    """Categories are always text: left to itself, Arrow gives a column with none a type that loses its nature."""
    table = pa.Table.from_pandas(frame, preserve_index=False, nthreads=1)
    text = pa.dictionary(pa.int32(), pa.string())
    fields = [column.with_type(text) if pa.types.is_dictionary(column.type) else column for column in table.schema]
    return table.cast(pa.schema(fields, table.schema.metadata))


def _shards(tables: Sequence[Table]) -> list[list[tuple[Part, list[str] | None]]]:
    columns = [table.columns for table in tables]
    return [list(zip(parts, columns, strict=True)) for parts in zip(*(table.parts for table in tables), strict=True)]


def _read_and_call(function: Callable[..., Result], shard: list[tuple[Part, list[str] | None]]) -> Result:
    return function(*(part.read(columns) for part, columns in shard))


def _deal(shards: int, job: tuple[Callable[[], pd.DataFrame], Path]) -> None:
    make, path = job
    frame = make()
    shard = frame.pop("shard").to_numpy()
    table = _to_arrow(frame).replace_schema_metadata()
    batch = pa.record_batch([column.combine_chunks() for column in table.columns], schema=table.schema)
    order = np.argsort(shard.astype(np.min_scalar_type(shards)), kind="stable")
    with pa.ipc.new_file(str(path), batch.schema) as file:
        for rows in np.split(order, np.cumsum(np.bincount(shard, minlength=shards))[:-1]):
            file.write_batch(batch.take(rows))


def _compacted(batch: pa.RecordBatch) -> pa.Table:
    """A few rows come with all their block's categories, and merging those would cost blocks times shards."""

    def compact(column: pa.Array) -> pa.Array:
        if not pa.types.is_dictionary(column.type) or len(column.dictionary) <= len(column):
            return column
        used = column.indices.dictionary_encode()
        return pa.DictionaryArray.from_arrays(used.indices, column.dictionary.take(used.dictionary))

    return pa.table(list(map(compact, batch.columns)), schema=batch.schema)
