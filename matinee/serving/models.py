"""What the API takes and gives, as its OpenAPI page describes it."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

LONGEST_LIST = 100
MOST_NAMES = 5_000


class Described(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", str_max_length=10_000)


class Filters(Described):
    genre: list[str] = Field(default_factory=list, max_length=MOST_NAMES)
    """Keep only titles that have one of these genres."""
    exclude: list[str] = Field(default_factory=list, max_length=MOST_NAMES)
    """Titles to leave out."""
    exclude_id: list[str] = Field(default_factory=list, max_length=MOST_NAMES)
    """Movie ids to leave out."""
    limit: int | None = Field(None, ge=1, le=LONGEST_LIST)
    """The list's length. By default, that of the published lists."""


class ViewerQuery(Filters):
    user_id: str


class TitleQuery(Filters):
    title: str | None = None
    """Give this or `movie_id`."""
    movie_id: str | None = None


class Watched(Filters):
    model_config = ConfigDict(json_schema_extra={"examples": [{"titles": ["Heat", "Up"], "limit": 10}]})

    titles: list[str] = Field(default_factory=list, max_length=MOST_NAMES)
    """What the viewer has watched, latest first."""
    movie_ids: list[str] = Field(default_factory=list, max_length=MOST_NAMES)
    """The same, by id."""


class Offer(Described):
    rank: int
    title: str
    movie_id: str | None = None
    """Present where the log has ids."""
    score: float | None
    """Comparable only within one list. Null for a trending title that fills a list up."""
    reason: str
    because_title: str | None = None
    """The watched title that the reason names."""
    because_movie_id: str | None = None
    predicted_rating: float | None = None
    """Present where the log has ratings."""


class FromRun(Described):
    run: str
    """The id of the run that gave this answer."""
    simulated: bool
    """Whether that run was on the simulated sample."""


class Offers(FromRun):
    recommendations: list[Offer]


class ViewerOffers(Offers):
    user_id: str
    known: bool
    """Whether the viewer is in the run. If not, the list is what is trending."""
    segment: int | None
    segment_name: str | None
    lapsed: bool | None
    """Whether the viewer has not clicked for a long time. Null with no segment."""


class NewcomerOffers(Offers):
    unknown_titles: list[str]
    """The titles and ids that were sent and that the run does not have."""


class SimilarTitles(FromRun):
    title: str
    similar: list[Offer]


class Segment(Described):
    segment: int
    name: str
    viewers: int
    lapsed: int
    """How many of its viewers have lapsed."""


class Segments(FromRun):
    segments: list[Segment]


class Health(FromRun):
    published_at: datetime
    age_seconds: int
    """Since the run was published."""
    last_click: datetime
    viewers: int
    titles: int
    warning: str | None
    """Set while the live run cannot be read, and an earlier one answers in its place."""


class Problem(Described):
    detail: str
