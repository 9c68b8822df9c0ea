"""A fitted clustering as plain data, whichever variant found it."""

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.segments.fitting import Dendrogram
from matinee.segments.kmeans import Centres, nearest
from matinee.segments.projection import Projection, coordinates

NO_LABEL = -1


class Clustering(BaseModel):
    """A viewer takes the label of the nearest prototype, or none if it is farther than `radius`.

    The prototypes lie on the run's axes, unless the variant has a `space` of its own.
    """

    prototypes: list[list[float]]
    labels: list[int]
    radius: float | None = None
    space: Projection | None = None

    @property
    def count(self) -> int:
        return max(self.labels, default=NO_LABEL) + 1

    def assign(self, habits: pd.DataFrame, points: np.ndarray) -> np.ndarray:
        """Labels from 0, or NO_LABEL. `habits` is read only when there is a `space`."""
        if not self.prototypes:
            return np.full(len(points), NO_LABEL)
        points = coordinates(self.space.place(habits)) if self.space else points
        closest, squared = nearest(points, np.array(self.prototypes))
        labels = np.array(self.labels)[closest]
        return labels if self.radius is None else np.where(squared <= self.radius**2, labels, NO_LABEL)


class Found(BaseModel):
    """What one variant found."""

    clustering: Clustering
    iterations: int | None = None
    feature_weights: dict[str, float] | None = None
    dendrogram: Dendrogram | None = None


def around(fit: Centres, space: Projection | None = None) -> Found:
    """One segment around each centre."""
    clustering = Clustering(prototypes=fit.centres, labels=list(range(len(fit.centres))), space=space)
    return Found(clustering=clustering, iterations=fit.iterations)
