"""Matrix factorisation of the departures from the baseline."""

import numpy as np
import pandas as pd

from matinee.ratings.settings import RatingSettings

# A stray 999 among five-star ratings would make the descent diverge.
LARGEST_DEPARTURE = 4
FIRST_SPREAD = 0.02
SWEEPS = 2
# Without it, a viewer's one or two ratings would be fitted almost exactly.
VIEWER_DAMPING = 2.0


def fit(ratings: pd.DataFrame, titles: int, settings: RatingSettings, seed: int) -> pd.DataFrame:
    """A row of factors for each title, by stochastic gradient descent; zeros for a title with no rating."""
    from matinee.ratings.descent import descend

    random = np.random.default_rng(seed)
    order = random.permutation(len(ratings))
    viewer, item = (ratings[name].to_numpy(np.int32)[order] for name in ("viewer", "item"))
    target = _targets(ratings).astype(np.float32)[order]
    tastes = FIRST_SPREAD * random.standard_normal((viewer.max() + 1, settings.factors), dtype=np.float32)
    traits = np.zeros((titles, settings.factors), dtype=np.float32)
    rate, penalty = np.float32(settings.learning_rate), np.float32(settings.regularisation)
    for _ in range(settings.epochs):
        descend(viewer, item, target, tastes, traits, rate, penalty)
    return pd.DataFrame(_uncorrelated(traits, np.bincount(item, minlength=titles))).add_prefix("factor_")


def predict(factors: pd.DataFrame, ratings: pd.DataFrame, pairs: pd.DataFrame, settings: RatingSettings) -> np.ndarray:
    """Fits each viewer's factors to their own ratings: ridge regression by coordinate descent, all viewers at once."""
    traits = np.ascontiguousarray(factors.to_numpy(np.float64).T)
    viewer, item, asker, asked = (t[name].to_numpy(np.intp) for t in (ratings, pairs) for name in ("viewer", "item"))
    counts = np.bincount(viewer, minlength=asker.max(initial=-1) + 1)
    penalty = VIEWER_DAMPING + settings.regularisation * counts
    tastes, error = np.zeros((len(traits), len(counts))), _targets(ratings)
    for _ in range(SWEEPS):
        for taste, trait in zip(tastes, traits, strict=True):
            of_rated = trait[item]
            slope = np.bincount(viewer, of_rated * error, len(counts)) - penalty * taste
            change = slope / (np.bincount(viewer, of_rated**2, len(counts)) + penalty)
            taste += change
            error -= change[viewer] * of_rated
    return sum((taste[asker] * trait[asked] for taste, trait in zip(tastes, traits, strict=True)), np.zeros(len(pairs)))


def _targets(ratings: pd.DataFrame) -> np.ndarray:
    return ratings["departure"].to_numpy().clip(-LARGEST_DEPARTURE, LARGEST_DEPARTURE)


def _uncorrelated(traits: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Turned to their principal axes: no prediction changes, and coordinate descent settles in a sweep or two."""
    _, axes = np.linalg.eigh((traits.T * counts) @ traits)
    return traits @ axes[:, ::-1]
