"""CSV and TSV files."""

from collections.abc import Iterator
from functools import partial
from typing import TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from matinee.reading.layout import Layout, read_layout, whole_line
from matinee.reading.opening import Opening
from matinee.reading.overlap import overlapped
from matinee.reading.records import Records, find_records
from matinee.reading.rows import Sheet, raw_rows, text_type

BLOCK_CHARACTERS = 20_000_000
PIECE_BYTES = 2**20
"""Arrow is quickest on pieces that fit the processor's cache, and needs room in one for any record."""
UNCLOSED_QUOTE = "unclosed quote"
WRONG_WIDTH = "wrong number of fields"


def delimited_sheet(text: TextIO, opening: Opening | None = None) -> Sheet:
    opening = opening or Opening("The file")
    layout = read_layout(text, opening)
    return Sheet(layout.header, partial(_read, text, layout, opening))


def _read(text: TextIO, layout: Layout, opening: Opening, columns: dict[str, int]) -> Iterator[pd.DataFrame]:
    return overlapped(partial(_rows, layout, columns), _blocks(text, layout, opening), threads=2)


def _blocks(text: TextIO, layout: Layout, opening: Opening) -> Iterator[tuple[int, Records]]:
    """Each block's first line, and its records."""
    rest, line = b"", layout.first_line
    while block := rest + (more := text.read(BLOCK_CHARACTERS) + whole_line(text, opening)).encode():
        ended = block if block.endswith(b"\n") else block + b"\n"
        records = find_records(ended, layout, is_last=len(more) < BLOCK_CHARACTERS)
        opening.keep_within("most_line_bytes", records.longest_line, "a line")
        yield line, records
        rest, line = records.rest, line + records.lines_used


def _rows(layout: Layout, columns: dict[str, int], block: tuple[int, Records]) -> pd.DataFrame:
    line, records = block
    table, ragged = _parse(records, layout.delimiter, len(layout.header), columns)
    faults = {UNCLOSED_QUOTE: line + records.unclosed, WRONG_WIDTH: line + records.lines[ragged]}
    return raw_rows(table, line + np.delete(records.lines, ragged), faults)


def _parse(records: Records, delimiter: str, width: int, columns: dict[str, int]) -> tuple[pa.Table, list[int]]:
    """The wanted columns, and which records have too many or too few fields."""
    types = {role: text_type(role) for role in columns}
    if not records.text:
        return pa.schema(types).empty_table(), []
    ragged: list[int] = []

    def skip(row: arrow_csv.InvalidRow) -> str:
        ragged.append(row.number - 1)
        return "skip"

    wanted = {str(place): pa.string() for place in columns.values()}
    names = [str(place) for place in range(width)]
    # Arrow numbers records only when it reads on one thread.
    table = arrow_csv.read_csv(
        pa.py_buffer(records.text),
        arrow_csv.ReadOptions(
            column_names=names, use_threads=False, block_size=max(PIECE_BYTES, records.longest_record + 1)
        ),
        arrow_csv.ParseOptions(delimiter=delimiter, newlines_in_values=True, invalid_row_handler=skip),
        arrow_csv.ConvertOptions(column_types=wanted, include_columns=list(wanted), check_utf8=False),
    )
    texts = {role: table[str(place)].combine_chunks() for role, place in columns.items()}
    return pa.table({role: text.cast(types[role]) for role, text in texts.items()}), ragged
