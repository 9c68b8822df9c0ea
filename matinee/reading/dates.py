"""Calendar dates, however they are spelled. Meant for distinct values."""

from contextlib import suppress

import pandas as pd
import pyarrow as pa

from matinee.reading.text import groups

UNIT = "datetime64[us]"
DATE_ORDERS = ("day-first", "month-first")
SERIAL = r"\d{5}(?:[.,]\d+)?"
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_FORMATS = {
    r"\d{4} \d\d? \d\d?": "%Y %m %d",
    r"\d{8}": "%Y%m%d",
    r"\d{4} [a-z]{3} \d\d?": "%Y %b %d",
    r"\d\d? [a-z]{3} \d{4}": "%d %b %Y",
    r"\d\d? [a-z]{3} \d\d": "%d %b %y",
    r"[a-z]{3} \d\d? \d{4}": "%b %d %Y",
    r"[a-z]{3} \d\d? \d\d": "%b %d %y",
}
_WITHOUT_DAY = {
    r"(?:18|19|20)\d\d": "%Y",
    r"\d{4} 0": "%Y 0",
    r"\d{4} \d\d?": "%Y %m",
    r"\d\d? \d{4}": "%m %Y",
    r"[a-z]{3} \d{4}": "%b %Y",
}


def parse_dates(values: pd.Series, order: str, more_formats: dict[str, str] | None = None) -> pd.Series:
    """NaT for what cannot be read."""
    text = values.str.lower().str.replace(_WEEKDAY, "", regex=True)
    text = text.str.replace(r"(\d)(?:st|nd|rd|th)\b|\b(?:of|at)\b|([a-z]{3})[a-z]*", r"\1\2", regex=True)
    text = text.str.replace("[-/.,\\s\u00a0\u202f]+", " ", regex=True).str.strip()
    lead = "%d %m" if order == "day-first" else "%m %d"
    formats = _FORMATS | {r"\d\d? \d\d? \d{4}": f"{lead} %Y", r"\d\d? \d\d? \d\d": f"{lead} %y"} | (more_formats or {})
    dates = pd.Series(pd.NaT, index=values.index, dtype=UNIT)
    for shape, form in formats.items():
        if (fits := text.str.fullmatch(shape) & dates.isna()).any():
            dates[fits] = pd.to_datetime(text[fits], format=form, errors="coerce").astype(UNIT)
    return dates


def parse_release_dates(values: pd.Series, order: str) -> pd.Series:
    """A year or a month stands for its first day, and a time of day is dropped."""
    with suppress(pa.ArrowInvalid):
        return pa.array(values).cast(pa.date32()).cast(pa.timestamp("us")).to_pandas().set_axis(values.index)
    days = values.str.replace(r"[T ]\d\d?:\d\d.*", "", regex=True)
    dates = parse_dates(days, order, _WITHOUT_DAY)
    # strptime puts a two-digit year up to 68 in this century, where no catalogue reaches yet.
    too_late = (dates.dt.year > pd.Timestamp.now().year + 5) & ~days.str.contains(r"\d{4}")
    dates[too_late] -= pd.DateOffset(years=100)
    return dates.fillna(from_serials(days).dt.floor("D"))


def from_serials(values: pd.Series) -> pd.Series:
    """A spreadsheet's count of days, to the second."""
    days = values.where(values.str.fullmatch(SERIAL)).str.replace(",", ".").astype("float64[pyarrow]").astype(float)
    seconds = ((days - 25_569) * 86_400).round()
    return pd.Series(seconds.to_numpy().astype("datetime64[s]"), index=values.index).astype(UNIT)


def year_in_title(titles: pd.Series) -> pd.Series:
    """The first of January of a year such as the one in `Heat (1995)`."""
    years = groups(titles.astype("str"), r"\((?P<year>(?:18|19|20)\d\d)\)\n?$")["year"]
    return pd.to_datetime(years, format="%Y").astype(UNIT).rename(titles.name)
