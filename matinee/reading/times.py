"""The times of clicks."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.reading.dates import UNIT, from_serials, parse_dates
from matinee.reading.text import each_distinct, groups

NUMBER = r"-?\d{1,19}(?:[.,]\d*)?"
COMPACT = r"(?:19|20)\d{6}(?:T?\d{4}(?:\d\d)?Z?)?"
CLOCK = r"(?i)\d\d?:\d\d.*"
_DATE_AND_HOUR = r"^(?P<date>.*?)[T_,\s\p{Z}]+(?P<hour>\d\d?)$"
_AFTER_HOUR = (
    r"(?i)^(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?[\s\p{Z}]*(?:(?P<half>[ap])\.?m\.?)? ?"
    r"(?P<utc>Z|UTC|GMT)? ?(?:(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?: [A-Z]{3,4}| \(.*\))?)?$"
)


def parse_times(values: pd.Series, zone: str, order: str, *, serials: bool = False, utc: bool = False) -> pd.Series:
    """Times on the audience's clock; NaT for what cannot be read. With `utc`, a time with no offset is in UTC."""
    if serials:
        written = from_serials(values)
        absolute = np.zeros(len(values), dtype=bool)
    else:
        written, absolute = iso_times(values) or _any_times(values, order)
    if utc:
        absolute = np.full(len(values), (written != written.dt.floor("D"))[written.notna()].any()) | absolute
    if zone == "UTC" or not absolute.any():
        return written
    # Time zones are not defined for absurd years.
    absolute = absolute & written.between("1900", "2200").to_numpy()
    local = written.where(absolute).dt.tz_localize("UTC").dt.tz_convert(zone).dt.tz_localize(None)
    return written.mask(absolute, local)


def iso_times(values: pd.Series) -> tuple[pd.Series, np.ndarray] | None:
    """The quick way, where every value is ISO and all or none have an offset: the times, and which are in UTC."""
    text = pa.array(values)
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            # A cast that fails is slow, as it words an error for every value.
            text[:100].cast(pa.timestamp("us", zone))
            times = text.cast(pa.timestamp("us", zone)).to_numpy(zero_copy_only=False)
            return pd.Series(times, index=values.index), np.full(len(values), zone is not None)
    return None


def split_times(values: pd.Series) -> tuple[pd.Series, np.ndarray, pd.Series]:
    """The date, the hour and all that follows it. Cut at the first colon, both halves repeat, and are parsed once."""
    halves = pc.split_pattern(pa.array(values.fillna("") + ":"), ":", max_splits=1)
    head, tail = (pc.list_element(halves, n).dictionary_encode().to_pandas().set_axis(values.index) for n in (0, 1))
    heads, codes = pd.Series(head.cat.categories, dtype="str"), head.cat.codes.to_numpy()
    timed = np.bincount(codes[tail != ""], minlength=len(heads)) > 0
    parts = groups(heads.where(timed), _DATE_AND_HOUR)
    date = each_distinct(head, lambda _: parts["date"].where(timed, heads))
    return date, _floats(parts["hour"])[codes], tail


def with_time_of_day(dates: pd.Series, clocks: pd.Series) -> pd.Series:
    return dates.str.replace(r"[T ]00:00(?::00(?:\.0+)?)?$", "", regex=True) + " " + clocks


def _any_times(values: pd.Series, order: str) -> tuple[pd.Series, np.ndarray]:
    times, absolute = pd.Series(pd.NaT, index=values.index, dtype=UNIT), np.zeros(len(values), dtype=bool)
    compact = values.str.fullmatch(COMPACT).to_numpy()
    epochs = values.str.fullmatch(NUMBER).to_numpy() & ~compact
    for chosen, parse in ((compact, _compact), (epochs, _epochs), (~compact & ~epochs, lambda v: _spelled(v, order))):
        if chosen.any():
            times[chosen], absolute[chosen] = parse(values[chosen])
    return times, absolute


def _spelled(values: pd.Series, order: str) -> tuple[np.ndarray, np.ndarray]:
    date, hour, tail = split_times(values)
    tails, codes = pd.Series(tail.cat.categories, dtype="str"), tail.cat.codes.to_numpy()
    parts = groups(tails.str.removesuffix(":"), _AFTER_HOUR)
    offset = np.nan_to_num(_floats(parts["hours"])) * 3600 + np.nan_to_num(_floats(parts["minutes"])) * 60
    seconds = _floats(parts["minute"]) * 60 + np.nan_to_num(_floats(parts["second"]))
    seconds -= np.where(parts["sign"] == "-", -offset, offset)
    twelve, afternoon = parts["half"].notna().to_numpy()[codes], parts["half"].isin(["p", "P"]).to_numpy()[codes]
    hour = np.where(twelve & (hour <= 12), hour % 12 + 12 * afternoon, np.where(hour < 24, hour, np.nan))
    since_midnight = np.where((tails == "").to_numpy()[codes], 0, hour * 3600 + seconds[codes])
    days = each_distinct(date, lambda distinct: parse_dates(distinct, order)).to_numpy()
    absolute = (parts["utc"].notna() | parts["sign"].notna()).to_numpy()[codes]
    return days + (since_midnight * 1e6).round().astype("timedelta64[us]"), absolute


def _compact(values: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    digits = values.str.replace("T", "").str.removesuffix("Z").str.pad(14, side="right", fillchar="0")
    days = each_distinct(digits.str[:8].astype("category"), lambda distinct: parse_dates(distinct, "day-first"))
    clocks = each_distinct(
        digits.str[8:].astype("category"),
        lambda distinct: pd.to_datetime(distinct, format="%H%M%S", errors="coerce") - pd.Timestamp(1900, 1, 1),
    )
    return (days + clocks).to_numpy(dtype=UNIT), values.str.endswith("Z").to_numpy()


def _epochs(values: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Seconds, milli-, micro- and nanoseconds are a thousand times apart, so the size of a number tells its unit."""
    numbers = _floats(values)
    size = np.abs(numbers)
    microseconds = numbers * np.select([size < 1e11, size < 1e14, size < 1e17], [1e6, 1e3, 1], 1e-3)
    return microseconds.round().astype("int64").view(UNIT), np.ones(len(values), dtype=bool)


def _floats(digits: pd.Series) -> np.ndarray:
    return pa.array(digits.str.replace(",", ".")).cast(pa.float64()).to_numpy(zero_copy_only=False)
