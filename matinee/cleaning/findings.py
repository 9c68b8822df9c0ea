"""What reading and cleaning found, for the summary and the report."""

from datetime import datetime

from pydantic import BaseModel


class RowCounts(BaseModel):
    """`read` is `kept` plus the rejected. A kept row can be repaired in several ways."""

    read: int
    kept: int
    rejected: dict[str, int]
    repaired: dict[str, int]


class WatchedTitle(BaseModel):
    title: str
    viewers: int
    clicks: int


class LogFindings(BaseModel):
    rows: RowCounts
    viewers: int
    titles: int
    """Titles with a clean click."""
    first_click: datetime
    last_click: datetime
    missing_columns: list[str]
    """Those of duration, genres, release_date and rating for which the log has no value."""
    most_watched: list[WatchedTitle]
    """The ten titles with most viewers."""
