"""The Dunn index, exactly, without measuring every pair of points."""

import numpy as np

ROWS_AT_ONCE = 256


def dunn_index(points: np.ndarray, labels: np.ndarray) -> float | None:
    """The least distance between clusters over the greatest diameter. None with one cluster, or with no diameter."""
    clusters = [points[labels == label] for label in np.unique(labels)]
    if len(clusters) < 2 or (widest := _greatest_diameter(clusters)) == 0:
        return None
    return _least_gap(clusters) / widest


def _least_gap(clusters: list[np.ndarray]) -> float:
    from scipy.spatial import KDTree

    gap = np.inf
    for done, cluster in enumerate(clusters[1:], start=1):
        tree, others = KDTree(cluster, balanced_tree=False), np.concatenate(clusters[:done])
        # A few points set a bound that spares the rest nearly all their search.
        for some in (others[:ROWS_AT_ONCE], others):
            gap = min(gap, tree.query(some, distance_upper_bound=gap)[0].min())
    return float(gap)


def _greatest_diameter(clusters: list[np.ndarray]) -> float:
    """Outermost points first: two points are no farther apart than their distances from the middle add up to."""
    from scipy.spatial.distance import cdist

    widest = 0.0
    for cluster in clusters:
        reach = np.linalg.norm(cluster - (cluster.min(axis=0) + cluster.max(axis=0)) / 2, axis=1)
        order = np.argsort(-reach)
        for start in range(0, len(order), ROWS_AT_ONCE):
            if 2 * reach[order[start]] <= widest:
                break
            partners = cluster[reach + reach[order[start]] > widest]
            widest = max(widest, cdist(cluster[order[start : start + ROWS_AT_ONCE]], partners).max())
    return float(widest)
