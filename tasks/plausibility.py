"""What only the whole log can show: times far from the rest, and durations in another unit."""

from functools import partial

import numpy as np
import pandas as pd

from matinee.errors import InputError
from matinee.reading.conventions import Conventions
from matinee.reading.scale import count_gaps, count_sizes, is_odd, likely_unit
from matinee.reading.strays import STRAY, usual_days
from matinee.reading.values import with_reason
from matinee.segments.log_facts import day_numbers
from schemas.rows import TYPED_ROWS
from tasks.ingest import RawFile
from tasks.stored import Table
from tasks.work import Work


def reject_strays(work: Work, rows: Table) -> Table:
    clicks = _added(work.gather(_clicks_by_day, rows.only("time", "reason")))
    if clicks.empty or (usual := usual_days(clicks)) == (clicks.index[0], clicks.index[-1]):
        return rows
    return work.map(partial(_reject_outside, *usual), rows, into=TYPED_ROWS)


def confirm_scale(work: Work, rows: Table, files: list[RawFile], conventions: list[Conventions]) -> None:
    sizes = _added(work.gather(count_sizes, rows.only("file", "reason", "duration")))
    odd = [number for number, size in sizes.iterrows() if not conventions[number].duration_unit and is_odd(size)]
    if not odd:
        return
    gaps = _added(work.gather(count_gaps, rows.only("file", "reason", "duration", "user_id", "time")))
    for number in odd:
        if unit := likely_unit(sizes.loc[number], gaps.reindex(sizes.index, fill_value=0).loc[number]):
            raise InputError(
                f"{files[number].name}: the durations in column {files[number].headings['duration']!r} look like "
                f"{unit}, not seconds.\nState their unit: --set values.duration_unit={unit} (or seconds)."
            )


def _added(counts: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(counts).groupby(level=0).sum()


def _clicks_by_day(rows: pd.DataFrame) -> pd.Series:
    return pd.Series(day_numbers(rows)[rows["reason"].isna()], dtype=np.int64).value_counts()


def _reject_outside(first: int, last: int, rows: pd.DataFrame) -> pd.DataFrame:
    day = day_numbers(rows)
    return rows.assign(
        reason=with_reason(rows["reason"], rows["reason"].isna() & ((day < first) | (day > last)), STRAY)
    )
