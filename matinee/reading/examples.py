"""How each column of a file was understood, with a few values as read and as understood."""

from typing import Any

import pandas as pd

from matinee.cleaning.genres import normalise_genres
from matinee.reading.conventions import Conventions
from matinee.reading.dates import SERIAL
from matinee.reading.times import COMPACT, NUMBER
from matinee.reading.values import parse_rows, title_details

EXAMPLES = 3
_PLAINLY = {"genres": "a list", "rating": "a number", "time_of_day": "the time of day, joined to the date"}


def describe_columns(
    raw: pd.DataFrame, headings: dict[str, str], conventions: Conventions, zone: str
) -> dict[str, dict[str, Any]]:
    raw = raw[raw["fault"].isna()].head(1000)
    if "datetime" in raw:
        typed = parse_rows(raw, conventions, zone, pd.Timestamp.now())
        typed = typed.assign(datetime=typed["time"], time_of_day=typed["time"])
    else:
        typed = title_details(raw, conventions)
    typed["genres"] = normalise_genres(typed["genres"].astype("str"), pd.Series(1, index=typed.index))
    columns = {}
    for role, heading in headings.items():
        read = raw[role].astype("str").dropna().drop_duplicates()
        read = read[read.str.strip() != ""].head(EXAMPLES)
        understood = typed[role][read.index].astype("str").replace("inf", "unreadable").fillna("no value")
        columns[role] = {
            "heading": heading,
            "read_as": _read_as(role, read.str.strip(), conventions, zone),
            "examples": [{"read": one, "understood": other} for one, other in zip(read, understood, strict=True)],
        }
    return columns


def _read_as(role: str, examples: pd.Series, conventions: Conventions, zone: str) -> str:
    if role == "datetime":
        return f"{_time_form(examples, conventions)}, on the clock of {zone}"
    if role == "release_date":
        return f"{conventions.release_date_order} dates" if conventions.release_date_order else "a date or a year"
    if role == "duration":
        mark = f", decimal {conventions.decimal_mark}" if conventions.decimal_mark else ""
        return f"{conventions.duration_unit or 'seconds (assumed)'}{mark}"
    return _PLAINLY.get(role, "text")


def _time_form(examples: pd.Series, conventions: Conventions) -> str:
    if conventions.date_order:
        return f"{conventions.date_order} dates"
    shapes = {
        SERIAL: "spreadsheet serial dates",
        COMPACT: "compact dates",
        NUMBER: "epochs",
        r"\d{4}\D.*": "year-first dates",
    }
    return next(
        (name for shape, name in shapes.items() if examples.str.fullmatch(shape).any()), "dates with month names"
    )
