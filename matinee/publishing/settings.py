"""Settings for the publish checks, and for how much is kept."""

from pydantic import Field

from matinee.settings import Section


class PublishSettings(Section):
    most_shrinkage: float = Field(default=0.2, ge=0, le=1)
    """A run is held back if it has lost more than this share of the live run's clicks or viewers."""
    stale_hours: float = Field(default=20, ge=0)
    """A run warns if the log has not grown for this long."""
    thin_day_share: float = Field(default=0.25, ge=0, le=1)
    """A run warns if its newest day has less than this share of the usual clicks. 0 never warns."""
    keep_runs: int = Field(default=7, ge=1)
    """How many published runs are kept, the live one among them."""
    keep_cached: int = Field(default=2, ge=1)
    """How many results of each step the cache keeps: those most recently used."""
