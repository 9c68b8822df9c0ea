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
from matinee.reading.records import Records, find_records
from matinee.reading.rows import Sheet, raw_rows, text_type

BLOCK_CHARACTERS = 20_000_000
UNCLOSED_QUOTE = "unclosed quote"
WRONG_WIDTH = "wrong number of fields"


def delimited_sheet(text: TextIO, opening: Opening | None = None) -> Sheet:
    opening = opening or Opening("The file")
    layout = read_layout(text, opening)
    return Sheet(layout.header, partial(_read, text, layout, opening))


def _read(text: TextIO, layout: Layout, opening: Opening, columns: dict[str, int]) -> Iterator[pd.DataFrame]:
    rest, line, delimiter, width = b"", layout.first_line, layout.delimiter, len(layout.header)
    while block := rest + (more := text.read(BLOCK_CHARACTERS) + whole_line(text, opening)).encode():
        ended = block if block.endswith(b"\n") else block + b"\n"
        records = find_records(ended, layout, is_last=len(more) < BLOCK_CHARACTERS)
        opening.keep_within("most_line_bytes", records.longest_line, "a line")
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

    wanted = {str(place): types[role] for role, place in columns.items()}
    names = [str(place) for place in range(width)]
    # Arrow numbers records only when it reads on one thread.
    table = arrow_csv.read_csv(
        pa.py_buffer(records.text),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(records.text) + 1),
        arrow_csv.ParseOptions(delimiter=delimiter, newlines_in_values=True, invalid_row_handler=skip),
        arrow_csv.ConvertOptions(column_types=wanted, include_columns=list(wanted), check_utf8=False),
    )
    return pa.table({role: table[str(place)].cast(types[role]) for role, place in columns.items()}), ragged
