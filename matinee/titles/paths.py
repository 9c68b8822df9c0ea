"""Closeness and betweenness, by Brandes's breadth-first searches from pivots."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from matinee.grouping import place_in_run
from matinee.shards import scramble

SEARCHES_AT_ONCE = 32


def closeness_and_betweenness(graph: sparse.csr_array, pivots: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Scaled as networkx scales them, and exact in each component of at most `pivots` nodes. No node is isolated."""
    nodes = graph.shape[0]
    component = connected_components(graph, directed=False)[1]
    order = np.lexsort([scramble(np.arange(nodes), seed), component])
    # Components never meet, so one search can start from a pivot in each of them.
    search = place_in_run(component[order])[np.argsort(order)]
    size = np.bincount(component)[component]
    searches = np.minimum(size, pivots)

    distance, passing = np.zeros(nodes), np.zeros(nodes)
    for first in range(0, searches.max(), SEARCHES_AT_ONCE):
        start = np.flatnonzero((search >= first) & (search < min(first + SEARCHES_AT_ONCE, pivots)))
        sources = sparse.coo_array((np.ones(len(start)), (search[start] - first, start)), (SEARCHES_AT_ONCE, nodes))
        levels = _levels(graph, sources)
        distance += sum(depth * np.bincount(level.col, minlength=nodes) for depth, level in enumerate(levels))
        passing += _passing(graph, levels)
    other_pivots = searches - (search < pivots)
    closeness = other_pivots / np.maximum(distance, 1) * (size - 1) / (nodes - 1)
    return closeness, passing * size / searches / max((nodes - 1) * (nodes - 2), 1)


def _levels(graph: sparse.csr_array, level: sparse.coo_array) -> list[sparse.coo_array]:
    """For each depth, the number of shortest paths from each search's pivot (row) to each node at that depth."""
    levels, unseen = [], np.ones(level.shape, dtype=bool)
    while level.nnz:
        levels.append(level)
        unseen[level.coords] = False
        reached = (level @ graph).tocoo()
        new = unseen[reached.coords]
        level = sparse.coo_array((reached.data[new], (reached.row[new], reached.col[new])), shape=level.shape)
    return levels


def _passing(graph: sparse.csr_array, levels: list[sparse.coo_array]) -> np.ndarray:
    """The shortest paths through each node.

    A path counts by twice how far along it the node lies. From both ends that sums to the same as counting it whole,
    but a node is not overrated for lying next to a pivot.
    """
    passing, onward = np.zeros(graph.shape[0]), sparse.csr_array(levels[0].shape)
    # One table serves every depth: a node is first written to by the level just beyond its own, and is read then.
    received = np.zeros(onward.shape)
    for depth in range(len(levels) - 1, 0, -1):
        level, sent = levels[depth], (onward @ graph).tocoo()
        received[sent.coords] = sent.data
        beyond = received[level.coords]
        passing += np.bincount(level.col, 2 * depth * level.data * beyond, len(passing))
        onward = sparse.csr_array((1 / (depth * level.data) + beyond, level.coords), shape=level.shape)
    return passing
