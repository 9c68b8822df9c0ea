"""From text to typed rows, each with the reason why it cannot be used, if it cannot."""

import numpy as np
import pandas as pd

from matinee.reading.columns import LOG_COLUMNS, TITLE_COLUMNS
from matinee.reading.settings import ValueSettings
from matinee.reading.text import each_distinct, tidy, without_placeholders
from matinee.reading.times import parse_times

FIRST_YEAR = 1980
NEGATIVE_DURATION = "negative duration"
REPEAT = "exact repeat"
TRAILER = "trailer or preview"
"""Like a repeat, this is no sign of a misread file, and does not count towards the limit on rejected rows."""


def parse_rows(raw: pd.DataFrame, settings: ValueSettings, last_year: int) -> pd.DataFrame:
    """A row with several faults gets the first that fits, and one that it came with before any other."""
    raw = _with_every_column(raw)
    rows = title_details(raw).assign(
        user_id=tidy(raw["user_id"]),
        time=parse_times(tidy(raw["datetime"]), settings.time_zone),
        duration=each_distinct(raw["duration"], _number),
        rating=each_distinct(raw["rating"], _number),
    )
    first, end = pd.Timestamp(FIRST_YEAR, 1, 1), pd.Timestamp(last_year + 1, 1, 1)
    faults = {
        "no user_id": rows["user_id"].isna(),
        "no title or movie_id": rows["title"].isna() & rows["movie_id"].isna() & rows["series"].isna(),
        "unreadable datetime": rows["time"].isna(),
        "impossible datetime": ~rows["time"].between(first, end, inclusive="left"),
        "unreadable duration": np.isinf(rows["duration"]),
        "unreadable rating": np.isinf(rows["rating"]),
        NEGATIVE_DURATION: rows["duration"] < 0,
    }
    return rows.assign(reason=_first_reason(raw["fault"], faults))


def _first_reason(given: pd.Series, faults: dict[str, pd.Series]) -> pd.Categorical:
    reasons = pd.Index([*faults, REPEAT, *sorted(given.dropna().unique())], dtype="str").unique()
    codes = np.select(list(faults.values()), range(len(faults)), -1)
    codes[given.notna()] = reasons.get_indexer(given.dropna())
    return pd.Categorical.from_codes(codes, reasons)


def title_details(raw: pd.DataFrame) -> pd.DataFrame:
    """The columns that describe the title, still as text."""
    raw = _with_every_column(raw)
    cleaners = {role: without_placeholders if role in ("genres", "release_date") else tidy for role in TITLE_COLUMNS}
    return pd.DataFrame({role: each_distinct(raw[role], clean) for role, clean in cleaners.items()})


def _with_every_column(raw: pd.DataFrame) -> pd.DataFrame:
    nothing = pd.Categorical.from_codes(np.full(len(raw), -1, dtype=np.int8), pd.Index([], dtype="str"))
    return raw.assign(**{role: nothing for role in LOG_COLUMNS if role not in raw})


def _number(values: pd.Series) -> pd.Series:
    """NaN where there is no value, and infinity where there is one that is not a finite number."""
    present = without_placeholders(values)
    numbers = pd.to_numeric(present, errors="coerce").astype("float64")
    return numbers.mask(present.notna() & numbers.isna(), np.inf)
