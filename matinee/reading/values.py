"""From text to typed rows, each with the reason why it cannot be used, if it cannot."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from matinee.reading.columns import LOG_COLUMNS
from matinee.reading.conventions import Conventions
from matinee.reading.dates import parse_release_dates
from matinee.reading.numbers import parse_durations, parse_ratings
from matinee.reading.text import each_distinct, is_mangled, one_spelling, tidy, without_placeholders
from matinee.reading.times import parse_times, with_time_of_day

FIRST_YEAR = 1980
LONGEST_DURATION_SECONDS = 10 * 365 * 86_400
LARGEST_RATING = 1000
MANGLED = "id mangled by a spreadsheet"
NEGATIVE_DURATION = "negative duration"
REPEAT = "exact repeat"
TRAILER = "trailer or preview"
"""Like a repeat, this is no sign of a misread file, and does not count towards the limit on rejected rows."""


def parse_rows(raw: pd.DataFrame, conventions: Conventions, zone: str, latest: pd.Timestamp) -> pd.DataFrame:
    """A row with several faults gets the first that fits, and one that it came with before any other."""
    times = tidy(raw["datetime"])
    if "time_of_day" in raw:
        times = with_time_of_day(times, each_distinct(raw["time_of_day"], tidy).astype("str"))
    raw = _with_every_column(raw)
    order, mark = conventions.date_order or "day-first", conventions.decimal_mark or "point"
    durations = partial(parse_durations, mark=mark, unit=conventions.duration_unit or "seconds")
    rows = title_details(raw, conventions).assign(
        user_id=tidy(raw["user_id"]),
        time=parse_times(times, zone, order, serials=conventions.serials, utc=conventions.utc),
        duration=each_distinct(raw["duration"], durations),
        rating=each_distinct(raw["rating"], parse_ratings),
    )
    faults = {
        "no user_id": rows["user_id"].isna(),
        "no title or movie_id": rows["title"].isna() & rows["movie_id"].isna() & rows["series"].isna(),
        MANGLED: is_mangled(rows["user_id"]) | is_mangled(rows["movie_id"]),
        "unreadable datetime": rows["time"].isna(),
        "impossible datetime": ~rows["time"].between(pd.Timestamp(FIRST_YEAR, 1, 1), latest),
        "unreadable duration": np.isinf(rows["duration"]),
        "impossible duration": rows["duration"].abs() > LONGEST_DURATION_SECONDS,
        "unreadable rating": np.isinf(rows["rating"]),
        "impossible rating": rows["rating"].abs() > LARGEST_RATING,
        NEGATIVE_DURATION: rows["duration"] < 0,
    }
    return rows.assign(reason=_first_reason(raw["fault"], faults))


def title_details(raw: pd.DataFrame, conventions: Conventions) -> pd.DataFrame:
    """The columns that describe the title, still as text; release dates as ISO."""
    raw = _with_every_column(raw)
    cleaners: dict[str, Callable[[pd.Series], pd.Series]] = {
        "title": one_spelling,
        "movie_id": tidy,
        "genres": lambda values: without_placeholders(one_spelling(values)),
        "release_date": partial(_iso_dates, order=conventions.release_date_order or "day-first"),
        "series": one_spelling,
    }
    return pd.DataFrame({role: each_distinct(raw[role], clean) for role, clean in cleaners.items()})


def with_reason(reasons: pd.Series, rows: pd.Series | np.ndarray, reason: str) -> pd.Series:
    return reasons.cat.set_categories(reasons.cat.categories.union([reason])).mask(rows, reason)


def _iso_dates(values: pd.Series, order: str) -> pd.Series:
    return pd.Series(
        pa.array(parse_release_dates(tidy(values), order)).cast(pa.date32()).cast(pa.string()), dtype="str"
    )


def _first_reason(given: pd.Series, faults: dict[str, pd.Series]) -> pd.Categorical:
    reasons = pd.Index([*faults, *sorted(given.dropna().unique())], dtype="str").unique()
    codes = np.select(list(faults.values()), np.arange(len(faults), dtype=np.int16), -1)
    codes[given.notna()] = reasons.get_indexer(given.dropna())
    return pd.Categorical.from_codes(codes, reasons)


def _with_every_column(raw: pd.DataFrame) -> pd.DataFrame:
    absent = [role for role in LOG_COLUMNS if role not in raw]
    nothing = pd.Categorical.from_codes(np.full(len(raw), -1, dtype=np.int8), pd.Index([], dtype="str"))
    return raw.assign(**dict.fromkeys(absent, nothing))
