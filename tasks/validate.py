"""Step: typed rows, dealt to shards by viewer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from matinee.errors import InputError
from matinee.publishing.checks import LogFile
from matinee.reading.columns import confirm_mapped
from matinee.reading.conventions import Conventions, Survey, decide_conventions, survey_block, surveyed_columns
from matinee.reading.settings import ColumnSettings, ValueSettings
from matinee.reading.text import is_mangled
from matinee.reading.values import MANGLED, TRAILER, parse_rows, title_details
from matinee.segments.log_facts import has_time_of_day
from matinee.shards import shard_count, shard_of, viewer_keys
from schemas.rows import CATALOGUE, TYPED_ROWS
from tasks.ingest import RawFile, RawLog
from tasks.plausibility import confirm_scale, reject_strays
from tasks.step import step
from tasks.stored import Outcome, Part, Table
from tasks.work import Work


class TypedLog(Outcome):
    shards: Table
    catalogue: Table | None
    measures: list[str]
    """Those of duration and rating that some valid row has."""
    files: list[LogFile]
    conventions: list[Conventions]
    """For each file, and last for the catalogue."""
    untimed_files: list[int]
    """The files of dates with no time."""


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
def validate(work: Work, raw: RawLog, columns: ColumnSettings, settings: ValueSettings, whole: bool) -> TypedLog:
    """Parses every value, and stops the run if too many rows are bad.

    Unless the log is `whole`, it is a few viewers' clicks, and is not judged by what is usual in it.
    """
    read = sum(file.blocks.rows for file in raw.files)
    if not read:
        raise InputError(f"{raw.files[0].name} has a header but no rows.\nCheck the export.")
    if whole:
        confirm_mapped(columns, [file.headings for file in filter(None, [*raw.files, raw.catalogue])])
    conventions = _conventions(work, raw.files, settings)
    listed = _conventions(work, [raw.catalogue], settings) if raw.catalogue else []
    rows = _typed(work, raw.files, conventions, settings.time_zone, shard_count(read))
    if whole:
        confirm_scale(work, rows, raw.files, conventions)
        rows = reject_strays(work, rows) if settings.reject_stray_times else rows
    surveys = work.gather(_survey, rows.only("file", "row", "reason", "time", "duration", "rating"))
    faults = pd.concat(found for found, _, _ in surveys)
    rejected = faults.drop(TRAILER, level="reason", errors="ignore").groupby("file")["size"].sum()
    files = [
        LogFile(name=file.name, read=file.blocks.rows, rejected=rejected.get(number, 0), forgotten=file.forgotten_rows)
        for number, file in enumerate(raw.files)
    ]
    if _too_many_rejected(files, settings.most_rejected_share) or faults["size"].sum() == read:
        raise InputError(_refusal(faults, raw.files, settings.most_rejected_share))
    return TypedLog(
        shards=rows,
        catalogue=work.save(_catalogue(raw.catalogue, *listed), CATALOGUE) if raw.catalogue else None,
        measures=sorted(set().union(*(measures for _, measures, _ in surveys))),
        files=files,
        conventions=conventions + listed,
        untimed_files=sorted(set(range(len(files))).difference(*(timed for _, _, timed in surveys))),
    )


def _conventions(work: Work, files: list[RawFile], settings: ValueSettings) -> list[Conventions]:
    blocks, surveys = list(blocks_of(files)), [Survey() for _ in files]
    for block, survey in zip(blocks, work.pool.map(partial(_survey_block, files), blocks), strict=True):
        surveys[block.file] += survey
    return decide_conventions([(f.name, f.headings, s) for f, s in zip(files, surveys, strict=True)], settings)


def _survey_block(files: list[RawFile], block: Block) -> Survey:
    return survey_block(block.part.read(surveyed_columns(files[block.file].headings)))


def _typed(work: Work, files: list[RawFile], conventions: list[Conventions], zone: str, shards: int) -> Table:
    # The clock is no argument of the step, or its cache key would change every day. A day allows for any time zone.
    latest = pd.Timestamp.now("UTC").tz_localize(None) + pd.Timedelta(days=1)
    jobs = [partial(_parse, block, conventions[block.file], zone, latest, shards) for block in blocks_of(files)]
    return work.reshard(jobs, shards, TYPED_ROWS)


def _parse(block: Block, conventions: Conventions, zone: str, latest: pd.Timestamp, shards: int) -> pd.DataFrame:
    rows = parse_rows(block.part.read(), conventions, zone, latest)
    viewer, user_ids = pd.factorize(rows["user_id"].fillna(""))
    return rows.assign(
        file=np.int32(block.file),
        row=block.first_row + np.arange(len(rows)),
        shard=shard_of(viewer_keys(user_ids), shards)[viewer],
    )


def _survey(rows: pd.DataFrame) -> tuple[pd.DataFrame, set[str], set[int]]:
    """The faults, the measures that some valid row has, and the files with a time of day."""
    faults = rows[rows["reason"].notna()].astype({"reason": "str"}).groupby(["reason", "file"])["row"]
    valid = rows.loc[rows["reason"].isna(), ["file", "time", "duration", "rating"]]
    measures = {name for name in ("duration", "rating") if valid[name].notna().any()}
    return faults.agg(["size", "min"]), measures, set(valid["file"][has_time_of_day(valid)].unique().tolist())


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


def _catalogue(file: RawFile, conventions: Conventions) -> pd.DataFrame:
    if not file.blocks.rows:
        raise InputError(f"The catalogue {file.name} has a header but no rows.\nCheck the export.")
    blocks = [part.read() for part in file.blocks.parts]
    for line, fault in pd.concat(block[["line", "fault"]] for block in blocks).dropna().head(1).to_numpy():
        raise InputError(
            f"{file.name}, line {line}: {fault}.\nPut quotes around a value that holds a comma or a quote."
        )
    for line in pd.concat(block["line"][is_mangled(block["movie_id"])] for block in blocks).head(1):
        raise InputError(f"{file.name}, line {line}: {MANGLED}.\nExport the file again, with its ids as text.")
    return pd.concat([title_details(block, conventions).astype("str") for block in blocks], ignore_index=True)
