"""The table of models. Each predicts a rating's departure from the baseline."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.ratings import factorisation, rules
from matinee.ratings.baseline import Baseline
from matinee.ratings.settings import RatingSettings


@dataclass(frozen=True)
class Model:
    """Both functions are given ratings as `Baseline.departures` returns them."""

    label: str
    fit: Callable[[pd.DataFrame, int, RatingSettings, int], pd.DataFrame]
    """From ratings, the number of titles, settings and a seed: one table about titles, which names no viewer."""
    predict: Callable[[pd.DataFrame, pd.DataFrame, pd.DataFrame, RatingSettings], np.ndarray]
    """From that table, any viewers' ratings, pairs of `viewer` and `item`, and settings: a departure for each pair."""


# Simplest first, since a tie goes to the earlier.
MODELS = {
    "baseline": Model("Baseline", lambda *_: pd.DataFrame(), lambda _, __, pairs, ___: np.zeros(len(pairs))),
    "factorisation": Model("Matrix factorisation", factorisation.fit, factorisation.predict),
    "rules": Model("Rating rules", rules.fit, rules.predict),
}


@dataclass(frozen=True)
class Predictor:
    model: str
    baseline: Baseline
    learned: pd.DataFrame
    settings: RatingSettings

    def predict(self, ratings: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
        """A rating for each `viewer` and `item` of `pairs`. It reads that viewer's `ratings` and nobody else's."""
        ratings = ratings[ratings["viewer"].isin(pairs["viewer"])]
        departure = MODELS[self.model].predict(self.learned, self.baseline.departures(ratings), pairs, self.settings)
        return self.baseline.scale.rating(self.baseline.expected(ratings, pairs) + departure)


def fit_predictor(
    model: str, baseline: Baseline, ratings: pd.DataFrame, settings: RatingSettings, seed: int
) -> Predictor:
    learned = MODELS[model].fit(baseline.departures(ratings), len(baseline.title_offsets), settings, seed)
    return Predictor(model, baseline, learned, settings)
