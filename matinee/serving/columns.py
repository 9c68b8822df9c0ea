"""Published tables in memory: an array for each column, with each distinct text stored once."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from matinee.results.reader import Row

Places = slice | np.ndarray


def read_coded(parts: list[Path], columns: Sequence[str] | None = None) -> dict[str, pa.Array]:
    """Text comes as dictionary arrays. The files are closed on return, so the run may then be pruned."""
    text = [field.name for field in pq.read_schema(parts[0]) if field.type in (pa.string(), pa.large_string())]
    tables = []
    for part in parts:
        with pq.ParquetFile(part, read_dictionary=text) as file:
            tables.append(file.read(columns, use_threads=False))
    table = pa.concat_tables(tables)
    return {name: table[name].combine_chunks() for name in table.column_names}


class Column:
    """Slicing NumPy arrays is several times quicker than making Arrow scalars."""

    def __init__(self, array: pa.Array) -> None:
        self.texts: np.ndarray | None = None
        if pa.types.is_dictionary(array.type):
            self.texts = np.array([*array.dictionary.to_pylist(), None], dtype=object)
            array = array.indices.fill_null(-1)
        self.stored = array.to_numpy(zero_copy_only=False)

    def __getitem__(self, places: Places) -> list:
        stored = self.stored[places]
        return (stored if self.texts is None else self.texts[stored]).tolist()


class Columns:
    def __init__(self, arrays: dict[str, pa.Array]) -> None:
        self.columns = {name: Column(array) for name, array in arrays.items()}

    def rows(self, places: Places) -> list[Row]:
        values = [column[places] for column in self.columns.values()]
        return [dict(zip(self.columns, row, strict=False)) for row in zip(*values, strict=True)]


class SortedTexts:
    """Searched as UTF-8 bytes, which is the order that Arrow sorts them in."""

    def __init__(self, texts: pa.Array) -> None:
        _, offsets, data = texts.cast(pa.large_string()).buffers()
        self._offsets, self._bytes = memoryview(offsets).cast("q"), data.to_pybytes()
        self._places = range(len(texts))

    def _at(self, place: int) -> bytes:
        return self._bytes[self._offsets[place] : self._offsets[place + 1]]

    def find(self, text: str) -> int | None:
        wanted = text.encode()
        place = bisect_left(self._places, wanted, key=self._at)
        return place if place in self._places and self._at(place) == wanted else None


class KeyedColumns(Columns):
    """A table in which the rows of one key stand together."""

    def __init__(self, parts: list[Path], key: str, columns: Sequence[str] | None = None) -> None:
        arrays = read_coded(parts, None if columns is None else [key, *columns])
        keys = arrays.pop(key)
        super().__init__(arrays)
        starts = np.flatnonzero(np.diff(keys.indices.to_numpy(), prepend=-1))
        distinct = keys.take(starts).dictionary_decode()
        order = pc.sort_indices(distinct).to_numpy()
        self._keys = SortedTexts(distinct.take(order))
        self._starts, self._ends = starts[order], np.append(starts[1:], len(keys))[order]

    def places(self, key: str) -> slice:
        at = self._keys.find(key)
        return slice(0, 0) if at is None else slice(self._starts[at], self._ends[at])

    def rows_of(self, key: str) -> list[Row]:
        return self.rows(self.places(key))
