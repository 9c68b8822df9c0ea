"""k-means++, which starts from viewers who are far apart."""

import numpy as np

from matinee.segments.audience import Audience
from matinee.segments.clustering import Found, around
from matinee.segments.kmeans import Centres, KMeansSettings, lloyd


def fit(audience: Audience, k: int, seed: int, settings: KMeansSettings) -> Found:
    best = fit_in_memory(audience.sample_points(settings.sample_size), k, settings, seed)
    return around(lloyd(audience.points(), np.array(best.centres), settings, best.iterations))


def fit_in_memory(points: np.ndarray, k: int, settings: KMeansSettings, seed: int) -> Centres:
    from sklearn.cluster import KMeans

    model = KMeans(
        k, n_init=settings.starts, max_iter=settings.max_iterations, tol=settings.tolerance, random_state=seed
    ).fit(points)
    return Centres(centres=model.cluster_centers_.tolist(), iterations=model.n_iter_)
