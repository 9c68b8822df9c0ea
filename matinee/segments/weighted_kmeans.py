"""Weighted k-means, which learns how much each feature matters. It works on the features, not on the run's axes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pydantic import Field

from matinee.segments.audience import Audience
from matinee.segments.clustering import Found, around
from matinee.segments.coding import code
from matinee.segments.famd import FamdSettings
from matinee.segments.fitting import Axis
from matinee.segments.kmeans import Centres, KMeansSettings, Tally, lloyd, tally
from matinee.segments.kmeans_mapreduce import random_starts
from matinee.segments.projection import axis_names, coordinates
from matinee.settings import Section
from matinee.shards import OverShards, in_memory

ROUNDING = 1e-9


class WeightedSettings(Section):
    """How weighted k-means weighs the features."""

    beta: float = Field(default=2, gt=1, le=50)
    """The power of a weight in the distance. Near 1, one feature takes all the weight; higher evens them out."""
    smoothing: float = Field(default=1, ge=0)
    """This many times the features' mean error is added to each one's, lest one yes-or-no feature take all weight."""


@dataclass(frozen=True)
class Weighing:
    """The rule for the weights. `feature_of` numbers each column's feature; `squares` is its sum of squares."""

    feature_of: np.ndarray
    squares: np.ndarray
    settings: WeightedSettings

    def errors(self, total: Tally) -> np.ndarray:
        """Each feature's squared error within the clusters, smoothed; 0 for a feature that never varies."""
        within = self.squares - (np.square(total.sums) / np.maximum(total.counts, 1)[:, None]).sum(axis=0)
        errors = np.bincount(self.feature_of, np.where(within > ROUNDING * self.squares, within, 0))
        varies = np.bincount(self.feature_of, self.squares) > 0
        return errors + varies * self.settings.smoothing * errors.sum() / max(varies.sum(), 1)

    def weights(self, total: Tally) -> np.ndarray:
        errors = self.errors(total)
        return feature_weights(errors if errors.any() else np.ones(len(errors)), self.settings.beta)

    def factors(self, total: Tally) -> np.ndarray:
        """What multiplies each column's squared difference. Only their ratios matter, so the greatest is 1."""
        weights = self.weights(total)
        return ((weights / weights.max()) ** self.settings.beta)[self.feature_of]

    def cost(self, total: Tally) -> float:
        return float(self.weights(total) ** self.settings.beta @ self.errors(total))


def feature_weights(errors: np.ndarray, beta: float) -> np.ndarray:
    """w_j = 1 / sum of (D_j / D_t) ** (1 / (beta - 1)) over the t with D_t > 0, and 0 where D_j is 0."""
    merits = (errors[errors > 0].min() / np.where(errors > 0, errors, np.inf)) ** (1 / (beta - 1))
    return merits / merits.sum()


def fit(
    audience: Audience, k: int, seed: int, kmeans: KMeansSettings, settings: WeightedSettings, axes: FamdSettings
) -> Found:
    habits = audience.sample_habits(kmeans.sample_size)
    coded = code(habits, axes.clip_quantile, axes.rare_share)
    feature_of, features = pd.factorize(coded.table.columns.get_level_values(0))
    # Two categories differ in two columns; this puts them 1 apart, like the ends of a number's range.
    ranges = coded.ranges * np.where(coded.is_category, np.sqrt(2), 1)
    slopes = np.diag(1 / np.where(ranges > 0, ranges, np.inf))
    columns = [Axis(name=name, variance_share=0, loadings=[]) for name in axis_names(len(slopes))]
    standard = coded.projection(slopes, columns)
    over, sample = audience.placed(standard), coordinates(standard.place(habits))

    centres, weights = fit_standardised(over, sample, feature_of, k, seed, kmeans, settings)
    stretch = np.sqrt(np.array(centres.factors))
    stretched = Centres(centres=(centres.centres * stretch).tolist(), iterations=centres.iterations)
    found = around(stretched, coded.projection(slopes * stretch, columns))
    return found.model_copy(update={"feature_weights": dict(zip(features, weights.tolist(), strict=True))})


def fit_standardised(
    over: OverShards[np.ndarray],
    sample: np.ndarray,
    feature_of: np.ndarray,
    k: int,
    seed: int,
    kmeans: KMeansSettings,
    settings: WeightedSettings,
) -> tuple[Centres, np.ndarray]:
    """The centres and each feature's weight: the best of several starts on the sample, then on every shard."""
    on_sample = in_memory([sample])
    trial, whole = (Weighing(feature_of, np.sum(one(_squares), axis=0), settings) for one in (on_sample, over))
    starts = random_starts(sample, k, kmeans.starts, seed)
    tries = (lloyd(on_sample, start, kmeans, reweigh=trial.factors) for start in starts)
    best = min(tries, key=lambda tried: trial.cost(_tally(on_sample, tried)))
    final = lloyd(over, np.array(best.centres), kmeans, best.iterations, np.array(best.factors), whole.factors)
    return final, whole.weights(_tally(over, final))


def _tally(over: OverShards[np.ndarray], fitted: Centres) -> Tally:
    return tally(over, np.array(fitted.centres), np.array(fitted.factors))


def _squares(points: np.ndarray) -> np.ndarray:
    return np.square(points).sum(axis=0)
