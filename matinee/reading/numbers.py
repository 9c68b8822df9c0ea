"""Ratings and durations. Meant for distinct values; NaN is no value, and infinity one that cannot be read."""

import numpy as np
import pandas as pd
import pyarrow as pa

from matinee.reading.headings import SECONDS_IN, UNIT_WORDS
from matinee.reading.text import groups, without_placeholders

DECIMAL_MARKS = ("point", "comma")
PLAIN = r"-?\d+(?:\.\d\d?)?"
"""A number that can be read in one way only."""
LONG_CLOCK, SHORT_CLOCK = r"-?\d+:\d\d?:\d\d?(?:[.,]\d+)?", r"-?\d+:\d\d(?:[.,]\d+)?"
_CLOCK = r"^(?P<sign>-)?(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>[0-5]?\d(?:[.,]\d+)?)$"
_WITH_UNIT = r"^(?P<number>[^a-z]*\d)[\s\p{Z}]*(?P<unit>[a-z]+)\.?$"
_IN_PARTS = r"P(?:\d+D)?T(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?|(?:\d+ ?[a-z]+,? ?)+(?:\d+:\d\d:\d\d(?:\.\d+)?)?"


def parse_numbers(values: pd.Series, mark: str) -> pd.Series:
    """NaN for what is no number with this decimal mark. Thousands may be set apart by the other mark or a space."""
    if mark == "point" and values.dropna().str.fullmatch(PLAIN).all():
        return pd.Series(pa.array(values).cast(pa.float64()).to_numpy(zero_copy_only=False), index=values.index)
    decimal, other = (".", ",") if mark == "point" else (",", ".")
    apart = f"[{other} '\u2019\u00a0\u202f]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{apart}\d{{2,3}})*{apart}\d{{3}})"
    text = values.str.replace("\N{MINUS SIGN}", "-")
    text = text.where(text.str.fullmatch(rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"))
    plain = text.str.replace(apart, "", regex=True).str.replace(decimal, ".").str.removeprefix("+")
    return plain.astype("float64[pyarrow]").astype(float)


def parse_ratings(values: pd.Series) -> pd.Series:
    """No rating runs into thousands, so a comma is always a decimal mark."""
    present = without_placeholders(values)
    numbers = parse_numbers(present.str.replace(",", "."), "point")
    return numbers.mask(present.notna() & numbers.isna(), np.inf)


def parse_durations(values: pd.Series, mark: str, unit: str) -> pd.Series:
    """Seconds. `unit` is that of bare numbers."""
    present = without_placeholders(values)
    seconds = parse_numbers(present, mark) * SECONDS_IN[unit]
    for parse in (lambda rest: _clocks(rest, unit), lambda rest: _with_unit(rest, mark), _in_parts):
        if len(rest := present[seconds.isna()].dropna()):
            seconds = seconds.fillna(parse(rest))
    # A change of unit leaves noise in the last bits, which would tell equal durations apart.
    return seconds.mask(seconds.abs() < 1e9, seconds.clip(-1e9, 1e9).round(6)).mask(
        present.notna() & seconds.isna(), np.inf
    )


def number_part(values: pd.Series) -> pd.Series:
    return values.str.replace("[ \u00a0]*[A-Za-z]+\\.?$", "", regex=True)


def _clocks(values: pd.Series, unit: str) -> pd.Series:
    parts = groups(values, _CLOCK)
    hours, minutes, seconds = (parse_numbers(parts[name].str.replace(",", "."), "point") for name in parts.columns[1:])
    total = (hours.fillna(0) * 3600 + minutes * 60 + seconds) * np.where(parts["sign"].isna(), 1, -1)
    return total.mask(hours.isna(), total * 60) if unit == "hours" else total


def _with_unit(values: pd.Series, mark: str) -> pd.Series:
    parts = groups(values.str.lower(), _WITH_UNIT)
    return parse_numbers(parts["number"], mark) * parts["unit"].map(UNIT_WORDS).map(SECONDS_IN).astype(float)


def _in_parts(values: pd.Series) -> pd.Series:
    """Such as `1h 30m`, `1 day, 2:00:00` or `PT1H30M`."""
    fitting = values[values.str.fullmatch(_IN_PARTS) & ~values.str.contains(r"\d{6}[^.]*[A-Za-z]")]
    words = fitting.str.replace(r"(min|sec|hr)s\b", r"\1", regex=True)
    return pd.to_timedelta(words, errors="coerce").dt.total_seconds()
