"""How a published table is written: small, and in groups of rows that a reader can skip by their first column."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def write_for_lookup(table: pa.Table, path: Path) -> None:
    pq.write_table(table, path, row_group_size=65_536, write_statistics=table.column_names[:1])
