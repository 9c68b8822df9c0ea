"""CSV that is safe to open in a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

if TYPE_CHECKING:
    import pandas as pd

FORMULA = r"^(?:[\s\p{Z}]*[=+\-@＝＋－＠]|[\t\r\n])"
NUMBER = r"^[+-]?\d+(?:\.\d*)?$"


def write_csv(frames: "Iterable[pd.DataFrame | pa.RecordBatch]", file: TextIO) -> None:
    file.writelines(csv_text(frames))


def csv_text(frames: "Iterable[pd.DataFrame | pa.RecordBatch]") -> Iterator[str]:
    """A piece for each frame. Text is quoted, and gets an apostrophe in front if a spreadsheet would run it."""
    for number, frame in enumerate(frames):
        table, sink = pa.table(frame), pa.BufferOutputStream()
        options = csv.WriteOptions(include_header=number == 0, quoting_header="none")
        csv.write_csv(pa.table([_cells(column) for column in table.columns], table.column_names), sink, options)
        yield str(sink.getvalue(), "utf-8")


def _cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_timestamp(column.type):
        # Excel shows a time that has a fraction of a second as minutes and seconds alone.
        return pc.replace_substring_regex(column.cast(pa.string()), r"\.0+\b", "")
    if pa.types.is_primitive(column.type) or pa.types.is_null(column.type):
        return column
    text = column.cast(pa.string())
    suspect = pc.match_substring_regex(text, FORMULA)
    if not pc.any(suspect).as_py():
        return text
    formula = pc.and_not(suspect, pc.match_substring_regex(text, NUMBER))
    return pc.if_else(formula, pc.binary_join_element_wise("'", text, ""), text)
