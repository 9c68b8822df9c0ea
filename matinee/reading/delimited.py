"""CSV files."""

import csv
from collections.abc import Iterator
from functools import partial
from typing import TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from matinee.reading.records import Records, find_records
from matinee.reading.rows import Sheet, raw_rows, text_type

BLOCK_CHARACTERS = 20_000_000
UNCLOSED_QUOTE = "unclosed quote"
WRONG_WIDTH = "wrong number of fields"


def delimited_sheet(text: TextIO) -> Sheet:
    header = next(csv.reader([text.readline()]), [])
    return Sheet(header, partial(_read, text, ",", len(header), 2))


def _read(text: TextIO, delimiter: str, width: int, line: int, columns: dict[str, int]) -> Iterator[pd.DataFrame]:
    rest = b""
    while block := rest + (more := text.read(BLOCK_CHARACTERS) + text.readline()).encode():
        ended = block if block.endswith(b"\n") else block + b"\n"
        records = find_records(ended, delimiter, width, is_last=len(more) < BLOCK_CHARACTERS)
        table, ragged = _parse(records, delimiter, width, columns)
        faults = {UNCLOSED_QUOTE: line + records.unclosed, WRONG_WIDTH: line + records.lines[ragged]}
        yield raw_rows(table, line + np.delete(records.lines, ragged), faults)
        rest, line = records.rest, line + records.lines_used


def _parse(records: Records, delimiter: str, width: int, columns: dict[str, int]) -> tuple[pa.Table, list[int]]:
    """The wanted columns, and which records have too many or too few fields."""
    types = {role: text_type(role) for role in columns}
    if not records.text:
        return pa.schema(types).empty_table(), []
    ragged: list[int] = []

    def skip(row: arrow_csv.InvalidRow) -> str:
        ragged.append(row.number - 1)
        return "skip"

    roles = {place: role for role, place in columns.items()}
    names = [roles.get(place, str(place)) for place in range(width)]
    # Arrow numbers records only when it reads on one thread.
    table = arrow_csv.read_csv(
        pa.py_buffer(records.text),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(records.text) + 1),
        arrow_csv.ParseOptions(delimiter=delimiter, newlines_in_values=True, invalid_row_handler=skip),
        arrow_csv.ConvertOptions(column_types=types, include_columns=list(columns), check_utf8=False),
    )
    return table, ragged
