"""The branch that predicts ratings. Its model needs only the log, so it is fitted while the lists are made."""

from dataclasses import dataclass

from matinee.ratings.findings import RatingFindings
from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.ratings import predicted_ratings, rating_model
from tasks.stored import Table


@dataclass(frozen=True)
class Rated:
    lists: Table
    findings: RatingFindings | None


def rate_lists(log: CleanLog, lists: Table, settings: Settings) -> Rated:
    missing = log.findings.missing_columns
    model = rating_model(log.clicks, log.viewers, log.titles, missing, settings.ratings, settings.seed)
    return Rated(lists=predicted_ratings(lists, log.clicks, model), findings=model.findings)
