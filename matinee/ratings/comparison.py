"""Comparing the models on ratings that they have not seen."""

import numpy as np
import pandas as pd

from matinee.ratings.baseline import fit_baseline
from matinee.ratings.findings import Comparison
from matinee.ratings.history import split_in_time
from matinee.ratings.models import MODELS, fit_predictor
from matinee.ratings.settings import RatingSettings
from matinee.shards import in_memory

FEWEST_RATINGS = 100


def compare(ratings: pd.DataFrame, titles: int, settings: RatingSettings, seed: int) -> Comparison | None:
    """Fits before a cut in time and scores after it. None with under `FEWEST_RATINGS` on either side."""
    earlier, later = split_in_time(ratings, settings.later_share)
    if min(len(earlier), len(later)) < FEWEST_RATINGS:
        return None
    newcomers = later["viewer"][~later["viewer"].isin(earlier["viewer"])]
    return Comparison(
        cut=earlier["time"].max(),
        earlier_ratings=len(earlier),
        earlier_viewers=earlier["viewer"].nunique(),
        later_ratings=len(later),
        later_viewers=later["viewer"].nunique(),
        new_viewers=newcomers.nunique(),
        new_viewer_ratings=len(newcomers),
        mean_rmse=_rmse(later["rating"] - earlier["rating"].mean()),
        rmse=errors(earlier, later, titles, settings, seed),
    )


def errors(
    known: pd.DataFrame, held: pd.DataFrame, titles: int, settings: RatingSettings, seed: int
) -> dict[str, float]:
    """Each model's RMSE on the `held` ratings, fitted on the `known`."""
    baseline = fit_baseline(in_memory([known]), titles, settings.offset_damping)
    predictors = (fit_predictor(model, baseline, known, settings, seed) for model in MODELS)
    return {one.model: _rmse(held["rating"] - one.predict(known, held[["viewer", "item"]])) for one in predictors}


def best_model(comparison: Comparison | None) -> str:
    return min(comparison.rmse, key=comparison.rmse.__getitem__) if comparison else "baseline"


def _rmse(misses: pd.Series) -> float:
    return float(np.sqrt((misses**2).mean()))
