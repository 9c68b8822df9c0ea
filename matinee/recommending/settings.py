"""What the published lists hold."""

from pydantic import Field

from matinee.settings import Section


class ListSettings(Section):
    length: int = Field(default=10, ge=1, le=100)
    """Titles in each viewer's list."""
    trending_half_life_days: float = Field(default=3, gt=0)
    """A viewer who came to a title this long ago counts half as much as one who came now."""
