"""k-means++, which starts from viewers who are far apart."""

import numpy as np

from matinee.segments.kmeans import Clustering, KMeansSettings, lloyd
from matinee.shards import OverShards


def fit(over: OverShards[np.ndarray], sample: np.ndarray, k: int, settings: KMeansSettings, seed: int) -> Clustering:
    best = fit_in_memory(sample, k, settings, seed)
    return lloyd(over, np.array(best.centres), settings, best.iterations)


def fit_in_memory(points: np.ndarray, k: int, settings: KMeansSettings, seed: int) -> Clustering:
    from sklearn.cluster import KMeans

    model = KMeans(
        k, n_init=settings.starts, max_iter=settings.max_iterations, tol=settings.tolerance, random_state=seed
    ).fit(points)
    return Clustering(centres=model.cluster_centers_.tolist(), iterations=model.n_iter_)
