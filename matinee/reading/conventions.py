"""How each file writes its values, decided from all its blocks before any is parsed."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.errors import InputError
from matinee.reading.ambiguity import Sighting, decide, sight
from matinee.reading.columns import plain_name
from matinee.reading.dates import DATE_ORDERS, SERIAL, parse_dates, parse_release_dates
from matinee.reading.headings import stated_unit, states_utc
from matinee.reading.numbers import DECIMAL_MARKS, LONG_CLOCK, PLAIN, SHORT_CLOCK, number_part, parse_numbers
from matinee.reading.settings import ValueSettings
from matinee.reading.text import each_distinct, tidy, without_placeholders
from matinee.reading.times import CLOCK, iso_times, split_times

CHOICES = {
    "date_order": ("datetime", DATE_ORDERS),
    "release_date_order": ("release_date", DATE_ORDERS),
    "decimal_mark": ("duration", DECIMAL_MARKS),
}


class Conventions(BaseModel):
    """A choice is None where the file's values do not depend on it."""

    date_order: str | None = None
    release_date_order: str | None = None
    decimal_mark: str | None = None
    duration_unit: str | None = None
    """None where it is taken to be seconds, and nothing says so."""
    serials: bool = False
    utc: bool = False


@dataclass
class Survey:
    sightings: dict[str, list[Sighting]] = field(default_factory=lambda: {choice: [] for choice in CHOICES})
    counts: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Survey") -> "Survey":
        sightings = {choice: seen + other.sightings[choice] for choice, seen in self.sightings.items()}
        return Survey(sightings, self.counts + other.counts)

    def mostly(self, kind: str, among: str) -> bool:
        return 2 * self.counts[kind] > self.counts[among]


def surveyed_columns(headings: dict[str, str]) -> list[str]:
    roles = ["datetime", "time_of_day", "release_date", "duration"]
    if plain_name(headings.get("title", "")) == "name":
        roles += ["user_id", "title", "movie_id"]
    return ["line", *(role for role in roles if role in headings)]


def survey_block(raw: pd.DataFrame) -> Survey:
    survey, lines = Survey(), raw["line"]
    if "datetime" in raw and not iso_times(times := tidy(raw["datetime"])):
        survey.counts.update(times=times.count(), serials=times.str.fullmatch(SERIAL).sum())
        spelled = times[times.str.match(r"\D*\d\d?[-/. ]")]
        if len(spelled):
            dates = split_times(spelled)[0]
            survey.sightings["date_order"] = sight(dates, lines[spelled.index], DATE_ORDERS, parse_dates)
    if "time_of_day" in raw:
        clocks = _distinct(raw["time_of_day"])
        survey.counts.update(times_of_day=len(clocks), not_clocks=(~clocks.str.fullmatch(CLOCK)).sum())
    if {"user_id", "title", "movie_id"} <= set(raw):
        survey.counts.update(viewers_names=int(_names_viewers(raw.head(10_000))))
    if "release_date" in raw:
        dates = _distinct(raw["release_date"])
        dates = dates[~(iso := dates.str.match(r"\d{4}-\d\d-\d\d"))]
        survey.counts.update(release_dates=len(iso))
        if len(dates):
            unread = [parse_release_dates(dates, order).isna() for order in DATE_ORDERS]
            survey.counts.update(not_dates=(unread[0] & unread[1] & dates.str.contains("[1-9]")).sum())
            given = each_distinct(raw["release_date"], without_placeholders)
            survey.sightings["release_date_order"] = sight(given, lines, DATE_ORDERS, parse_release_dates)
    return survey + _survey_durations(raw["duration"], lines) if "duration" in raw else survey


def _survey_durations(values: pd.Series, lines: pd.Series) -> Survey:
    survey, distinct = Survey(), pd.Series(values.cat.categories, dtype="str")
    if (distinct.str.fullmatch(PLAIN) | (distinct == "")).all():
        survey.counts.update(durations=len(distinct))
        at = np.flatnonzero(np.append(distinct.str.contains(".", regex=False), False)[values.cat.codes])
        survey.sightings["decimal_mark"] = [Sighting("point", len(at), lines.iloc[n], values.iloc[n]) for n in at[:1]]
        return survey
    durations = _distinct(values)
    short, long = (durations.str.fullmatch(shape).sum() for shape in (SHORT_CLOCK, LONG_CLOCK))
    worded = durations.str.contains(r":|[A-Za-z]\.?$").sum()
    survey.counts.update(durations=len(durations), short_clocks=short, long_clocks=long, worded=worded)
    numbers = each_distinct(values, lambda distinct: number_part(tidy(distinct)))
    survey.sightings["decimal_mark"] = sight(numbers, lines, DECIMAL_MARKS, parse_numbers)
    return survey


def decide_conventions(files: list[tuple[str, dict[str, str], Survey]], settings: ValueSettings) -> list[Conventions]:
    """`files` are each one's name, headings and survey."""
    chosen = {}
    for choice, (role, ways) in CHOICES.items():
        seen = [(f"{name}, column {heads.get(role)!r}", survey.sightings[choice]) for name, heads, survey in files]
        chosen[choice] = decide(seen, ways, choice, getattr(settings, choice))
    conventions = []
    for number, (name, headings, survey) in enumerate(files):
        unit = stated_unit(headings.get("duration", "")) or settings.duration_unit
        _refuse_unclear(name, headings, survey, unit)
        conventions.append(
            Conventions(
                **{choice: ways[number] for choice, ways in chosen.items()},
                duration_unit=unit or ("seconds" if survey.mostly("worded", "durations") else None),
                serials=survey.mostly("serials", "times"),
                utc=any(states_utc(headings.get(role, "")) for role in ("datetime", "time_of_day")),
            )
        )
    return conventions


def _refuse_unclear(name: str, headings: dict[str, str], survey: Survey, unit: str | None) -> None:
    if survey.mostly("not_clocks", "times_of_day"):
        raise InputError(
            f"{name}: columns {headings['datetime']!r} and {headings['time_of_day']!r} could each be datetime, and "
            "the second does not hold times of day.\nChoose with --set columns.datetime=NAME."
        )
    if survey.counts["viewers_names"]:
        raise InputError(
            f"{name}: column {headings['title']!r} seems to name viewers, not titles.\n"
            "Do without it: --set columns.title=''."
        )
    if survey.mostly("not_dates", "release_dates") and survey.counts["not_dates"] > 2:
        raise InputError(
            f"{name}: most values of column {headings['release_date']!r} are not dates or years.\n"
            "Write them as 1995-12-31, or do without: --set columns.release_date=''."
        )
    if not unit and survey.mostly("short_clocks", "durations") and not survey.counts["long_clocks"]:
        raise InputError(
            f"{name}: durations like 1:30 in column {headings['duration']!r} can be hours or minutes.\n"
            "Name the unit before the colon: --set values.duration_unit=hours (or minutes)."
        )


def _names_viewers(raw: pd.DataFrame) -> bool:
    """Whether the titles follow the viewer, and not the film."""
    per_viewer, per_film = (raw.groupby(by, observed=True)["title"].nunique().max() for by in ("user_id", "movie_id"))
    return bool(per_viewer == 1 < per_film) and raw.groupby("user_id")["movie_id"].nunique().max() > 1


def _distinct(values: pd.Series) -> pd.Series:
    return without_placeholders(pd.Series(values.cat.categories, dtype="str")).dropna()
