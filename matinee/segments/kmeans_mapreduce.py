"""MapReduce k-means, from viewers picked at random."""

import numpy as np

from matinee.segments.audience import Audience
from matinee.segments.clustering import Found, around
from matinee.segments.kmeans import KMeansSettings, lloyd, tally
from matinee.shards import in_memory


def fit(audience: Audience, k: int, seed: int, settings: KMeansSettings) -> Found:
    sample = audience.sample_points(settings.sample_size)
    rng, on_sample = np.random.default_rng(seed), in_memory([sample])
    distinct, viewers = np.unique(sample, axis=0, return_counts=True)
    starts = (rng.choice(distinct, k, replace=False, p=viewers / len(sample)) for _ in range(settings.starts))
    tries = (lloyd(on_sample, start, settings) for start in starts)
    best = min(tries, key=lambda tried: tally(on_sample, np.array(tried.centres)).inertia)
    return around(lloyd(audience.points(), np.array(best.centres), settings, best.iterations))
