"""The silhouettes of several clusterings of the same points, from one pass over their distances."""

from itertools import pairwise

import numpy as np

from matinee.grouping import starts_run

ROWS_IN_CACHE = 16


def silhouettes(points: np.ndarray, labelings: list[np.ndarray]) -> list[float | None]:
    """None where it is undefined: with one cluster, or with one for every point."""
    if not len(points) or not labelings:
        return [None] * len(labelings)
    labels = np.array([np.unique(labeling, return_inverse=True)[1] for labeling in labelings])
    order = np.lexsort(labels)
    points, labels = points[order], labels[:, order]
    clusters = labels.max(axis=1) + 1
    firsts = np.cumsum(clusters) - clusters
    totals = _distances_to_clusters(points, labels + firsts[:, None])
    return [_mean_silhouette(*pair) for pair in zip(np.split(totals, firsts[1:]), labels, strict=True)]


def _distances_to_clusters(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """Points that are together in every clustering are adjacent, so one sum over them serves all the clusterings."""
    axes = np.ascontiguousarray((points - points.mean(axis=0)).T, dtype=np.float32)
    totals = np.zeros((clusters.max() + 1, len(points)))
    bounds = [*np.flatnonzero(starts_run(*clusters)), len(points)]
    for start, end in pairwise(bounds):
        totals[clusters[:, start]] += _summed_distances(axes[:, start:end], axes)
    return totals


def _summed_distances(members: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """In single precision and in blocks that stay in the processor's cache, which is what makes it quick."""
    total = np.zeros(axes.shape[1])
    for start in range(0, members.shape[1], ROWS_IN_CACHE):
        block = members[:, start : start + ROWS_IN_CACHE, None]
        squared = np.square(block[0] - axes[0])
        for own, others in zip(block[1:], axes[1:], strict=True):
            squared += np.square(own - others)
        total += np.sqrt(squared, out=squared).sum(axis=0)
    return total


def _mean_silhouette(totals: np.ndarray, labels: np.ndarray) -> float | None:
    sizes, own = np.bincount(labels), (labels, np.arange(len(labels)))
    if not 1 < len(sizes) < len(labels):
        return None
    with np.errstate(invalid="ignore", divide="ignore"):
        inside = totals[own] / (sizes[labels] - 1)
        means = totals / sizes[:, None]
        means[own] = np.inf
        outside = means.min(axis=0)
        # A point alone in its cluster scores 0, by the definition.
        return float(np.nan_to_num((outside - inside) / np.maximum(inside, outside)).mean())
