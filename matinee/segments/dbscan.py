"""DBSCAN: segments are the crowded regions of a sample, and viewers far from all of them are unsegmented."""

import numpy as np
from pydantic import Field

from matinee.segments.audience import Audience
from matinee.segments.clustering import Clustering, Found
from matinee.settings import Section

FEWEST_NEIGHBOURS = 5
LEAST_EPS = 1e-6
THINNING = 0.25


class DbscanSettings(Section):
    """What DBSCAN takes for a crowd."""

    eps: float | None = Field(default=None, gt=0)
    """How near a neighbour is, on the axes. Unset, it is the distance that makes `core_share` of viewers cores."""
    core_share: float = Field(default=0.8, gt=0, le=1)
    """The share of the sample that is to be cores, when `eps` is unset."""
    neighbour_share: float = Field(default=0.02, ge=0, le=0.5)
    """A core has this share of the sample within `eps`, and at least 5 viewers, itself included."""
    sample_size: int = Field(default=5_000, ge=100, le=20_000)
    """The most viewers among whom crowds are sought; memory can grow with the square of this."""


def fit(audience: Audience, k: int, seed: int, settings: DbscanSettings) -> Found:
    """The density sets the number of segments; k is not used."""
    from sklearn.cluster import DBSCAN

    sample = audience.sample_points(settings.sample_size)
    neighbours = min(max(FEWEST_NEIGHBOURS, round(settings.neighbour_share * len(sample))), len(sample))
    eps = settings.eps or _eps(sample, neighbours, settings.core_share)
    model = DBSCAN(eps=eps, min_samples=neighbours, algorithm="kd_tree").fit(sample)
    cores = model.core_sample_indices_
    kept = cores[_thinned(sample[cores], THINNING * eps)]
    clustering = Clustering(prototypes=sample[kept].tolist(), labels=model.labels_[kept].tolist(), radius=eps)
    return Found(clustering=clustering)


def _eps(sample: np.ndarray, neighbours: int, core_share: float) -> float:
    from scipy.spatial import KDTree

    reach, _ = KDTree(sample).query(sample, [neighbours])
    return max(float(np.quantile(reach, core_share)), LEAST_EPS)


def _thinned(points: np.ndarray, spacing: float) -> list[int]:
    """Some of the points, such that every point is within `spacing` of one of them."""
    kept, waiting = [], np.arange(len(points))
    while len(waiting):
        kept.append(waiting[0])
        waiting = waiting[np.linalg.norm(points[waiting] - points[waiting[0]], axis=1) > spacing]
    return kept
