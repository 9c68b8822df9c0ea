"""Step: typed rows, dealt to shards by viewer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from matinee.errors import InputError
from matinee.publishing.checks import LogFile
from matinee.reading.settings import ValueSettings
from matinee.reading.values import TRAILER, parse_rows, title_details
from matinee.shards import shard_count, shard_of, viewer_keys
from schemas.rows import CATALOGUE, TYPED_ROWS
from tasks.ingest import RawFile, RawLog
from tasks.step import step
from tasks.stored import Outcome, Part, Table
from tasks.work import Work


class TypedLog(Outcome):
    shards: Table
    catalogue: Table | None
    measures: list[str]
    """Those of duration and rating that some valid row has."""
    files: list[LogFile]


@dataclass(frozen=True)
class Block:
    file: int
    first_row: int
    part: Part


def blocks_of(files: list[RawFile]) -> Iterator[Block]:
    first_row = 0
    for number, file in enumerate(files):
        for part in file.blocks.parts:
            yield Block(number, first_row, part)
            first_row += part.rows


@step
def validate(work: Work, raw: RawLog, settings: ValueSettings, last_year: int) -> TypedLog:
    """Parses every value, and stops the run if too many rows are bad."""
    read = sum(file.blocks.rows for file in raw.files)
    if not read:
        raise InputError(f"{raw.files[0].name} has a header but no rows.\nCheck the export.")
    shards = shard_count(read)
    jobs = [partial(_parse, block, settings, last_year, shards) for block in blocks_of(raw.files)]
    rows = work.reshard(jobs, shards, TYPED_ROWS)
    surveys = work.gather(_survey, rows.only("file", "row", "reason", "duration", "rating"))
    faults = pd.concat(found for found, _ in surveys)
    rejected = faults.drop(TRAILER, level="reason", errors="ignore").groupby("file")["size"].sum()
    files = [
        LogFile(name=file.name, read=file.blocks.rows, rejected=rejected.get(number, 0), forgotten=file.forgotten_rows)
        for number, file in enumerate(raw.files)
    ]
    if _too_many_rejected(files, settings.most_rejected_share) or faults["size"].sum() == read:
        raise InputError(_refusal(faults, raw.files, settings.most_rejected_share))
    return TypedLog(
        shards=rows,
        catalogue=work.save(_catalogue(raw.catalogue), CATALOGUE) if raw.catalogue else None,
        measures=sorted(set().union(*(measures for _, measures in surveys))),
        files=files,
    )


def _parse(block: Block, settings: ValueSettings, last_year: int, shards: int) -> pd.DataFrame:
    rows = parse_rows(block.part.read(), settings, last_year)
    viewer, user_ids = pd.factorize(rows["user_id"].fillna(""))
    return rows.assign(
        file=np.int32(block.file),
        row=block.first_row + np.arange(len(rows)),
        shard=shard_of(viewer_keys(user_ids), shards)[viewer],
    )


def _survey(rows: pd.DataFrame) -> tuple[pd.DataFrame, set[str]]:
    faults = rows[rows["reason"].notna()].astype({"reason": "str"}).groupby(["reason", "file"])["row"].agg(["size", "min"])
    valid = rows.loc[rows["reason"].isna(), ["duration", "rating"]]
    return faults, set(valid.columns[valid.notna().any()])


def _too_many_rejected(files: list[LogFile], most_share: float) -> bool:
    """A mostly rejected file among good ones is left to the publish checks, which know whether it is new."""
    judged = [file for file in files if not file.is_mostly_rejected(most_share)]
    read, rejected = sum(file.read for file in judged), sum(file.rejected for file in judged)
    return rejected > most_share * read or rejected == read


def _refusal(faults: pd.DataFrame, files: list[RawFile], most_share: float) -> str:
    read, rejected = sum(file.blocks.rows for file in files), faults["size"].sum()
    lines = [f"{rejected:,} of {read:,} rows were rejected, and the limit is {most_share:.0%}:"]
    faults = faults.groupby(level=0, observed=True).agg({"size": "sum", "min": "min"}).nlargest(3, "size")
    for reason, count, row in faults.itertuples():
        block = [block for block in blocks_of(files) if block.first_row <= row][-1]
        line = block.part.read(["line"])["line"][row - block.first_row]
        lines.append(f"  {count:,} for {reason}, first in {files[block.file].name} on line {line}")
    return "\n".join([*lines, "Mend those rows, or raise the limit: --set values.most_rejected_share=0.5."])


def _catalogue(file: RawFile) -> pd.DataFrame:
    if not file.blocks.rows:
        raise InputError(f"The catalogue {file.name} has a header but no rows.\nCheck the export.")
    blocks = [part.read() for part in file.blocks.parts]
    for line, fault in pd.concat(block[["line", "fault"]] for block in blocks).dropna().head(1).to_numpy():
        raise InputError(
            f"{file.name}, line {line}: {fault}.\nPut quotes around a value that holds a comma or a quote."
        )
    return pd.concat([title_details(block).astype("str") for block in blocks], ignore_index=True)
