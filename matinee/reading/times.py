"""Times and dates."""

import numpy as np
import pandas as pd
import pyarrow as pa

UNIT = "datetime64[us]"
EPOCH = r"-?\d{1,19}(?:\.\d*)?"
OFFSET = r".*\d:\d\d(?:[.,]\d+)? ?(?:Z|[+-]\d\d(?::?\d\d)?)"
ISO_DAY = r"\d{4}-\d\d-\d\d"


def parse_times(values: pd.Series, zone: str) -> pd.Series:
    """Times on the audience's clock; NaT for what cannot be read."""
    try:
        plain = pa.array(values).cast(pa.timestamp("us"))
        return pd.Series(plain.to_numpy(zero_copy_only=False), index=values.index)
    except pa.ArrowInvalid:
        pass
    times = pd.Series(pd.NaT, index=values.index, dtype=UNIT)
    epochs, offsets = values.str.fullmatch(EPOCH), values.str.fullmatch(OFFSET)
    plain = ~offsets & values.str.match(ISO_DAY)
    times[epochs] = _local(_from_epochs(values[epochs].astype("float64[pyarrow]").astype(float)), zone)
    times[offsets] = _local(pd.to_datetime(values[offsets], format="ISO8601", utc=True, errors="coerce"), zone)
    times[plain] = pd.to_datetime(values[plain], format="ISO8601", errors="coerce").astype(UNIT)
    return times


def parse_release_dates(values: pd.Series) -> pd.Series:
    return pd.to_datetime(values, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None).astype(UNIT)


def year_in_title(titles: pd.Series) -> pd.Series:
    """The first of January of a year such as the one in `Heat (1995)`."""
    return parse_release_dates(titles.str.extract(r"\(((?:18|19|20)\d\d)\)$", expand=False))


def _from_epochs(numbers: pd.Series) -> pd.Series:
    """Seconds, milli-, micro- and nanoseconds are a thousand times apart, so the size of a number tells its unit."""
    size = numbers.abs()
    microseconds = numbers * np.select([size < 1e11, size < 1e14, size < 1e17], [1e6, 1e3, 1], 1e-3)
    return pd.to_datetime(microseconds.round().astype("int64"), unit="us", utc=True)


def _local(times: pd.Series, zone: str) -> pd.Series:
    return times.dt.tz_convert(zone).dt.tz_localize(None).astype(UNIT)
