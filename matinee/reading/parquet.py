"""Parquet files."""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from matinee.reading.opening import Opening
from matinee.reading.rows import Sheet
from matinee.reading.typed import BLOCK_ROWS, as_text, typed_rows


def parquet_sheet(file: IO[bytes], opening: Opening) -> Sheet:
    parquet = pq.ParquetFile(file, pre_buffer=False)
    header, groups = parquet.schema_arrow.names, range(parquet.num_row_groups)
    opening.keep_within("most_gigabytes", sum(parquet.metadata.row_group(n).total_byte_size for n in groups) / 1e9)

    def read(columns: dict[str, int]) -> Iterator[pd.DataFrame]:
        first, size = 1, 0
        names = list(dict.fromkeys(header[place] for place in columns.values()))
        for batch in parquet.iter_batches(BLOCK_ROWS, columns=names, use_threads=False):
            opening.keep_within("most_gigabytes", (size := size + batch.nbytes) / 1e9)
            texts = {role: as_text(batch[header[place]]) for role, place in columns.items()}
            yield typed_rows(texts, first + np.arange(len(batch)), {})
            first += len(batch)

    return Sheet(header, read)
