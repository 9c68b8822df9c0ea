"""How a user's files are to be read."""

from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from matinee.settings import Section


class ColumnSettings(Section):
    """The header of each column, where it has none of the usual names. An empty text means: do not use one."""

    user_id: str | None = None
    """Who watched."""
    datetime: str | None = None
    """When."""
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
    most_rejected_share: float = Field(default=0.2, ge=0, le=1)
    """The run stops when more than this share of rows is rejected, exact repeats aside."""

    @field_validator("time_zone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (KeyError, OSError):
            raise ValueError("not a known time zone; use a name such as Europe/London") from None
        return zone
