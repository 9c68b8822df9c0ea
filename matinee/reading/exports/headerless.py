"""Files with no header and no quoting: one row to a line, split at a separator."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.reading.delimited import WRONG_WIDTH
from matinee.reading.rows import Sheet, raw_rows, text_type

BLOCK_BYTES = 10_000_000
PEEK_BYTES = 1000


class Lines(NamedTuple):
    text: pa.Array
    numbers: np.ndarray

    def where(self, wanted: np.ndarray) -> "Lines":
        return Lines(self.text.filter(wanted), self.numbers[wanted])


class Fields(NamedTuple):
    columns: list[pa.Array]
    numbers: np.ndarray
    ragged: np.ndarray
    """The numbers of the lines with too many or too few fields."""


@dataclass(frozen=True)
class Shape:
    """A file has this shape if its first line matches `opening` and its name contains `named`."""

    header: tuple[str, ...]
    opening: str
    fields: Callable[[Iterator[Lines]], Iterator[Fields]]
    named: str = ""

    def fits(self, line: str, name: str) -> bool:
        return self.named in name.lower() and re.fullmatch(self.opening, line) is not None

    def sheet(self, text: TextIO) -> Sheet:
        return Sheet(list(self.header), partial(self._read, text))

    def _read(self, text: TextIO, places: dict[str, int]) -> Iterator[pd.DataFrame]:
        for block in self.fields(_blocks(text)):
            table = pa.table({role: block.columns[place].cast(text_type(role)) for role, place in places.items()})
            yield raw_rows(table, block.numbers, {WRONG_WIDTH: block.ragged})


def first_line(text: TextIO) -> str:
    start = text.buffer.read(PEEK_BYTES)
    text.seek(0)
    return start.removeprefix(codecs.BOM_UTF8).strip().split(b"\n")[0].strip().decode("latin-1")


def split(lines: Lines, separator: str, width: int, *, open_ended: bool = False) -> Fields:
    """With `open_ended`, the last field may hold the separator."""
    parts = pc.split_pattern(lines.text, separator, max_splits=width - 1 if open_ended else None)
    whole = pc.list_value_length(parts).to_numpy() == width
    parts = parts.filter(whole)
    columns = [pc.list_element(parts, place) for place in range(width)]
    return Fields(columns, lines.numbers[whole], lines.numbers[~whole])


def _blocks(text: TextIO) -> Iterator[Lines]:
    """The lines that are not blank."""
    first = 1
    while block := text.buffer.read(BLOCK_BYTES) + text.buffer.readline():
        decoded = _decoded(block.removeprefix(codecs.BOM_UTF8).removesuffix(b"\n"), text.encoding)
        lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([decoded]), "\n").flatten())
        yield Lines(lines, first + np.arange(len(lines))).where(pc.binary_length(lines).to_numpy() > 0)
        first += len(lines)


def _decoded(block: bytes, encoding: str) -> str:
    """These datasets come in Latin-1 or in UTF-8, by edition, and nothing in a file says which."""
    try:
        return block.decode(encoding)
    except UnicodeError:
        return block.decode("latin-1")
