"""What the comparison of rating models found, for the summary and the report."""

from datetime import datetime

from pydantic import BaseModel


class Comparison(BaseModel):
    cut: datetime
    """The time of the last rating that the models were fitted on."""
    earlier_ratings: int
    earlier_viewers: int
    later_ratings: int
    later_viewers: int
    new_viewers: int
    """The later viewers who had rated nothing before the cut. For them, all models agree."""
    new_viewer_ratings: int
    mean_rmse: float
    """The error of predicting the mean rating every time."""
    rmse: dict[str, float]
    """By model, in the log's own units."""


class RatingFindings(BaseModel):
    model: str
    """The model that gives `predicted_rating`."""
    sampled: bool
    """Whether the comparison rests on a part of the ratings."""
    comparison: Comparison | None
    """None where there are too few ratings to compare on."""
