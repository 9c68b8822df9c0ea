"""Step: the rejected rows, as they were read."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from matinee.reading.columns import LOG_COLUMNS
from matinee.spreadsheet import write_csv
from tasks.ingest import RawFile
from tasks.step import step
from tasks.stored import File, Table
from tasks.validate import blocks_of
from tasks.work import Work


@step
def rejected_rows(work: Work, files: list[RawFile], rejections: Table) -> File:
    """Writes each rejected row with its file, line and reason."""
    reasons = rejections.read().set_index("row")["reason"].astype("str").sort_index()
    columns = [
        "file",
        "line",
        "reason",
        *(role for role in LOG_COLUMNS if any(role in file.headings for file in files)),
    ]

    def rows() -> Iterator[pd.DataFrame]:
        yield pd.DataFrame(columns=columns)
        for block in blocks_of(files):
            own = reasons.loc[block.first_row : block.first_row + block.part.rows - 1]
            if len(own):
                found = block.part.arrow().take(own.index.to_numpy() - block.first_row).to_pandas()
                yield found.assign(file=files[block.file].name, reason=own.array).reindex(columns=columns)

    def write(path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_csv(rows(), file)

    return work.save_file(write, ".csv")
