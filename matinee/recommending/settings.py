"""What the published lists hold, and how they are learned and judged."""

from typing import Literal

from pydantic import Field

from matinee.settings import Section

SourceName = Literal["cowatch", "sequence", "factors", "content", "rules", "neighbours"]


class ListSettings(Section):
    length: int = Field(default=10, ge=1, le=100)
    """Titles in each viewer's list."""


class RankerSettings(Section):
    sources: list[SourceName] = Field(default=["cowatch", "sequence", "factors", "content"])
    """The evidence that the ranker draws on beside trending: any of cowatch, sequence, factors, content, rules and
    neighbours."""
    trending_candidates: int = Field(default=60, ge=10, le=1000)
    """Each viewer's candidates start with this many unseen trending titles."""
    source_candidates: int = Field(default=15, ge=0, le=200)
    """Each source that can propose titles adds this many."""


class BacktestSettings(Section):
    horizon_days: float | None = Field(default=None, ge=0.01, le=3650)
    """The length of a period. Unset, it is a week, or shorter for a short log, or longer for a sparse one."""
    judged_periods: int = Field(default=8, ge=1, le=100)
    """The latest periods, which judge the ranker and do not help to make it. At most a third of the log."""
    training_periods: int = Field(default=24, ge=1, le=200)
    """The periods before those, from which the ranker learns."""
    min_lists: int = Field(default=50, ge=10)
    """With fewer lists than this to judge, the log is too small to tell, and trending is published."""
    sample_clicks: int = Field(default=1_000_000, ge=1000)
    """In a larger log, the ranker is learned and judged on a sample of viewers who have about this many clicks."""
