"""How well ratings can be predicted, and by which model."""

from matinee.ratings.findings import RatingFindings
from matinee.ratings.models import MODELS
from matinee.report.templating import Section, fill


def section(ratings: RatingFindings, smallest: int) -> Section:
    found = ratings.comparison
    shown = found if found and min(found.earlier_viewers, found.later_viewers) >= smallest else None
    labels = {name: model.label for name, model in MODELS.items()}
    return fill("ratings", ratings=ratings, comparison=shown, labels=labels, smallest=smallest)
