"""Step: the rejected rows, as they were read."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from matinee.reading.columns import LOG_COLUMNS
from matinee.spreadsheet import write_csv
from schemas.rows import REJECTIONS
from tasks.ingest import RawFile
from tasks.step import step
from tasks.stored import File, Part, Table
from tasks.validate import Block, blocks_of
from tasks.work import Work

ROWS_PER_STRETCH = 2_000_000


@step
def rejected_rows(work: Work, files: list[RawFile], rejections: Table) -> File:
    """Writes each rejected row with its file, line and reason."""
    columns = [
        "file",
        "line",
        "reason",
        *(role for role in LOG_COLUMNS if any(role in file.headings for file in files)),
    ]

    def rows() -> Iterator[pd.DataFrame]:
        yield pd.DataFrame(columns=columns)
        for block, own in _by_block(work, list(blocks_of(files)), rejections):
            if len(own):
                found = block.part.arrow().take(own.index.to_numpy() - block.first_row).to_pandas()
                yield found.assign(file=files[block.file].name, reason=own.astype("str").array).reindex(columns=columns)

    def write(path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_csv(rows(), file)

    return work.save_file(write, ".csv")


def _by_block(work: Work, blocks: list[Block], rejections: Table) -> Iterator[tuple[Block, pd.Series]]:
    """Each block with its reasons by row. They are dealt to stretches of the log, so that few are held at once."""
    stretches = [list(own) for _, own in groupby(blocks, lambda block: block.first_row // ROWS_PER_STRETCH)]
    starts = [stretch[0].first_row for stretch in stretches]
    dealt = work.reshard([partial(_with_stretch, starts, part) for part in rejections.parts], len(starts), REJECTIONS)
    for stretch, part in zip(stretches, dealt.parts, strict=True):
        reasons = part.read().set_index("row")["reason"].sort_index()
        for block in stretch:
            yield block, reasons.loc[block.first_row : block.first_row + block.part.rows - 1]


def _with_stretch(starts: list[int], part: Part) -> pd.DataFrame:
    rejections = part.read()
    return rejections.assign(shard=np.searchsorted(starts, rejections["row"], side="right") - 1)
