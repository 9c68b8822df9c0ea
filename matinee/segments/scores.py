"""How good clusterings are: inertia and Calinski–Harabasz over every viewer, the silhouette over a sample."""

import numpy as np

from matinee.segments.fitting import Scores
from matinee.segments.kmeans import Clustering, Tally, nearest, tally
from matinee.segments.silhouette import silhouettes
from matinee.shards import OverShards

ROUNDING = 1e-12


def score(over: OverShards[np.ndarray], sample: np.ndarray, clusterings: list[Clustering]) -> list[Scores]:
    all_centres = [np.array(clustering.centres) for clustering in clusterings]
    widths = silhouettes(sample, [nearest(sample, centres)[0] for centres in all_centres])
    tallies = [tally(over, centres) for centres in all_centres]
    return [
        Scores(inertia=total.inertia, silhouette=width, calinski_harabasz=_calinski_harabasz(total, centres))
        for total, width, centres in zip(tallies, widths, all_centres, strict=True)
    ]


def _calinski_harabasz(total: Tally, centres: np.ndarray) -> float | None:
    """None with one cluster, or with no spread inside the clusters to divide by."""
    used = total.counts > 0
    counts, means = total.counts[used], total.sums[used] / total.counts[used, None]
    between = counts @ np.square(means - total.sums.sum(axis=0) / counts.sum()).sum(axis=1)
    # Inertia is measured from the centres, which need not be their clusters' means.
    within = total.inertia - counts @ np.square(means - centres[used]).sum(axis=1)
    if len(counts) < 2 or within <= ROUNDING * between:
        return None
    return float(between / (len(counts) - 1) / (within / (counts.sum() - len(counts))))
