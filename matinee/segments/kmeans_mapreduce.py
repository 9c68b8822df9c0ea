"""MapReduce k-means, from viewers picked at random."""

import numpy as np

from matinee.segments.audience import Audience
from matinee.segments.clustering import Found, around
from matinee.segments.kmeans import KMeansSettings, lloyd, tally
from matinee.shards import in_memory


def fit(audience: Audience, k: int, seed: int, settings: KMeansSettings) -> Found:
    sample = audience.sample_points(settings.sample_size)
    on_sample = in_memory([sample])
    tries = (lloyd(on_sample, start, settings) for start in random_starts(sample, k, settings.starts, seed))
    best = min(tries, key=lambda tried: tally(on_sample, np.array(tried.centres)).inertia)
    return around(lloyd(audience.points(), np.array(best.centres), settings, best.iterations))


def random_starts(sample: np.ndarray, k: int, count: int, seed: int) -> list[np.ndarray]:
    """Each is k viewers who differ, or as many as do."""
    rng = np.random.default_rng(seed)
    distinct, viewers = np.unique(sample, axis=0, return_counts=True)
    return [rng.choice(distinct, min(k, len(distinct)), replace=False, p=viewers / len(sample)) for _ in range(count)]
