"""Agglomerative clustering: Ward's joins on a sample, cut where k clusters are left."""

import numpy as np
from pydantic import Field

from matinee.segments.audience import Audience
from matinee.segments.clustering import Clustering, Found
from matinee.segments.fitting import Dendrogram, Merge
from matinee.settings import Section

NEGLIGIBLE = 1e-6


class AgglomerativeSettings(Section):
    """How the agglomerative variant builds its tree."""

    sample_size: int = Field(default=4_000, ge=100, le=20_000)
    """The most viewers who are joined; time and memory grow with the square of this."""
    leaves: int = Field(default=30, ge=2, le=200)
    """How many branches the dendrogram shows. A viewer takes the segment of the branch with the nearest mean."""


def fit(audience: Audience, k: int, seed: int, settings: AgglomerativeSettings) -> Found:
    from scipy.cluster.hierarchy import ward

    sample = audience.sample_points(settings.sample_size)
    tree = ward(sample)
    count = min(max(settings.leaves, k), 1 + int((tree[:, 2] > NEGLIGIBLE).sum()))
    k = min(k, count)
    leaf, segment = _cut(tree, count), _cut(tree, k)
    clustering = Clustering(
        prototypes=[sample[leaf == one].mean(axis=0).tolist() for one in range(count)],
        labels=segment[np.unique(leaf, return_index=True)[1]].tolist(),
    )
    return Found(clustering=clustering, dendrogram=_dendrogram(tree, leaf, k))


def _cut(tree: np.ndarray, clusters: int) -> np.ndarray:
    """Labels from 0. The cut is by the order of the joins, since one by height cannot part joins that tie."""
    from scipy.cluster.hierarchy import fcluster

    order = np.arange(len(tree), dtype=float)
    return fcluster(tree, len(tree) - clusters, criterion="monocrit", monocrit=order) - 1


def _dendrogram(tree: np.ndarray, leaf: np.ndarray, k: int) -> Dendrogram:
    from scipy.cluster.hierarchy import leaders

    nodes, labels = leaders(tree, leaf + 1)
    shown = range(len(tree) + 1 - len(nodes), len(tree))
    number = {node: at for at, node in enumerate([*nodes[np.argsort(labels)], *(len(leaf) + row for row in shown)])}
    heights = [0, *tree[:, 2], 1.1 * tree[-1, 2]]
    return Dendrogram(
        leaves=np.bincount(leaf).tolist(),
        merges=[Merge(left=number[tree[row, 0]], right=number[tree[row, 1]], height=tree[row, 2]) for row in shown],
        cut=(heights[-k - 1] + heights[-k]) / 2,
    )
