"""How a user's files are to be read."""

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from matinee.settings import Section


class ColumnSettings(Section):
    """The header of each column, where it has none of the usual names. An empty text means: do not use one."""

    user_id: str | None = None
    """Who watched."""
    datetime: str | None = None
    """When."""
    time_of_day: str | None = None
    """The time, where `datetime` holds only the date."""
    title: str | None = None
    """What."""
    movie_id: str | None = None
    """The title's id."""
    duration: str | None = None
    """For how long."""
    genres: str | None = None
    """The title's genres."""
    release_date: str | None = None
    """When the title came out."""
    rating: str | None = None
    """The viewer's rating."""
    series: str | None = None
    """The series that an episode belongs to."""


class ValueSettings(Section):
    time_zone: str = "UTC"
    """The audience's time zone. Epochs, and times with an offset, are converted to it; other times are as written."""
    date_order: Literal["day-first", "month-first"] | None = None
    """How to read 01/02/2024: `day-first` or `month-first`. By default each file's own dates decide."""
    release_date_order: Literal["day-first", "month-first"] | None = None
    """The same, for release dates."""
    decimal_mark: Literal["point", "comma"] | None = None
    """How to read a duration of 1,234: `point` or `comma`. By default each file's own durations decide."""
    duration_unit: Literal["milliseconds", "seconds", "minutes", "hours"] | None = None
    """`milliseconds`, `seconds`, `minutes` or `hours`, where neither a duration nor its heading states a unit."""
    reject_stray_times: bool = True
    """The few times that lie far from the rest of the log are rejected."""
    most_rejected_share: float = Field(default=0.2, ge=0, le=1)
    """The run stops when more than this share of rows is rejected, exact repeats and trailers aside."""

    @field_validator("date_order", "release_date_order", "decimal_mark", "duration_unit", mode="before")
    @classmethod
    def _in_any_case(cls, choice: object) -> object:
        return (choice.strip().lower() or None) if isinstance(choice, str) else choice

    @field_validator("time_zone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (KeyError, OSError):
            raise ValueError("not a known time zone; use a name such as Europe/London") from None
        return zone
