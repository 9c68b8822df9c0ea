"""A household's viewing, for the report. An amount is hours, or plays in a log with no durations."""

from pydantic import BaseModel


class Favourite(BaseModel):
    title: str
    amount: float
    plays: int


class Sittings(BaseModel):
    count: int
    median_minutes: float
    longest_minutes: float
    by_length: list[int]
    """How many fall between each two of `sittings.LENGTH_EDGES_MINUTES`."""


class Binges(BaseModel):
    count: int
    longest_title: str
    longest_plays: int


class Viewing(BaseModel):
    amount: float
    plays: int
    days: int
    """Days with a play."""
    series_amount: float
    series: list[Favourite]
    films: list[Favourite]
    """Whatever is not known to be a series."""
    by_weekday: list[float]
    """From Monday."""
    by_weekday_and_hour: list[list[float]] | None
    by_month: dict[int, list[float]]
    """Twelve amounts for each year with a play."""
    follow_through: float | None
    sittings: Sittings | None
    binges: Binges | None


class HouseholdFindings(BaseModel):
    in_hours: bool
    follow_through_seconds: float
    together: Viewing
    profiles: list[Viewing]
    """In the order of their ids."""
