"""Steps: choosing and fitting a model of ratings, and predicting a rating for each listed title."""

from functools import partial

import pandas as pd

from matinee.ratings import sampling
from matinee.ratings.baseline import Baseline, Scale, fit_baseline
from matinee.ratings.comparison import best_model, compare
from matinee.ratings.findings import RatingFindings
from matinee.ratings.history import standing
from matinee.ratings.models import Predictor, fit_predictor
from matinee.ratings.settings import RatingSettings
from schemas.ratings import LEARNED, TITLE_OFFSETS
from schemas.recommending import RECOMMENDATIONS
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work

COLUMNS = ("viewer", "item", "time", "rating")


class StoredPredictor(Outcome):
    model: str
    scale: Scale
    title_offsets: Table
    learned: Table
    settings: RatingSettings

    def read(self) -> Predictor:
        baseline = Baseline(self.scale, self.title_offsets.read()["offset"].to_numpy(), self.settings.offset_damping)
        return Predictor(self.model, baseline, self.learned.read(), self.settings)


class RatingModel(Outcome):
    """Both are None for a log with no ratings."""

    predictor: StoredPredictor | None = None
    findings: RatingFindings | None = None

    def artifacts(self) -> Artifacts:
        if not (self.findings and self.findings.comparison):
            return {}
        chosen, rmse = self.findings.model, self.findings.comparison.rmse
        return {"rating-models": [{"model": name, "rmse": rmse[name], "chosen": name == chosen} for name in rmse]}


@step
def rating_model(
    work: Work, clicks: Table, viewers: Table, titles: Table, missing: list[str], settings: RatingSettings, seed: int
) -> RatingModel:
    """Compares the rating models on a later period, and refits the best."""
    if "rating" in missing:
        return RatingModel()
    clicks, size = clicks.only(*COLUMNS), settings.sample_ratings
    every, eligible = map(sum, zip(*work.gather(partial(_counts, size), clicks), strict=True))
    if not every:  # The only rated rows were rejected as repeats.
        return RatingModel()
    draw = partial(sampling.draw, size=size, share=size / eligible, seed=seed)
    sample = sampling.merge(work.gather(draw, clicks, viewers.only("key")))
    comparison = compare(sample, titles.rows, settings, seed)
    baseline = fit_baseline(work.hold(standing, clicks), titles.rows, settings.offset_damping)
    best = fit_predictor(best_model(comparison), baseline, standing(sample), settings, seed)
    return RatingModel(
        predictor=StoredPredictor(
            model=best.model,
            scale=baseline.scale,
            title_offsets=work.save(pd.DataFrame({"offset": baseline.title_offsets}), TITLE_OFFSETS),
            learned=work.save(best.learned, LEARNED[best.model]),
            settings=settings,
        ),
        findings=RatingFindings(model=best.model, sampled=len(sample) < every, comparison=comparison),
    )


@step
def predicted_ratings(work: Work, lists: Table, clicks: Table, model: RatingModel) -> Table:
    """Adds `predicted_rating` to the lists, where the log has ratings."""
    if model.predictor is None:
        return lists
    return work.map(partial(_rate, model.predictor.read()), lists, clicks.only(*COLUMNS), into=RECOMMENDATIONS)


def _counts(size: int, clicks: pd.DataFrame) -> tuple[int, int]:
    return int(clicks["rating"].count()), len(sampling.eligible(clicks, size))


def _rate(predictor: Predictor, lists: pd.DataFrame, clicks: pd.DataFrame) -> pd.DataFrame:
    return lists.assign(predicted_rating=predictor.predict(standing(clicks), lists))
