"""Rows as they were read: text, with the line that each came from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from matinee.frames import to_frame

MOSTLY_DISTINCT = ("user_id", "datetime")


@dataclass(frozen=True)
class Sheet:
    """An open table. Given the position of each wanted column, `read` yields the rows in blocks."""

    header: list[str]
    read: Callable[[dict[str, int]], Iterator[pd.DataFrame]]


def text_type(role: str) -> pa.DataType:
    """Columns that repeat themselves are categories, so that each distinct value is parsed once."""
    return pa.string() if role in MOSTLY_DISTINCT else pa.dictionary(pa.int32(), pa.string())


def raw_rows(table: pa.Table, lines: np.ndarray, faults: dict[str, np.ndarray]) -> pd.DataFrame:
    """The rows in line order. A line with a fault has no values: which of them is which cannot be known."""
    rows = table.append_column("line", pa.array(lines, pa.int64()))
    broken = pa.table({
        "line": pa.array(np.concatenate([np.empty(0, np.int64), *faults.values()]), pa.int64()),
        "fault": pa.array(np.repeat(np.array(list(faults), str), list(map(len, faults.values()))), pa.string()),
    })  # fmt: skip
    if not len(broken):
        return to_frame(rows.append_column("fault", pa.nulls(len(rows), pa.string())))
    return to_frame(pa.concat_tables([rows, broken], promote_options="default").sort_by("line"))
