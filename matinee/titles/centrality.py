"""Five measures of how central a title is in the co-watch graph."""

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.titles.paths import closeness_and_betweenness

MEASURES = ["degree", "closeness", "betweenness", "eigenvector", "katz"]
KATZ_DECAY = 0.5
"""As a share of the largest decay at which the sum over walks converges."""
MOST_ROUNDS = 2_000


def centralities(links: pd.DataFrame, titles: int, pivots: int, seed: int) -> pd.DataFrame:
    """One row for each title. Links have no direction or weight; a title with none is outside the graph, and has 0."""
    if links.empty:
        return pd.DataFrame(0.0, index=range(titles), columns=MEASURES)
    items, ends = np.unique(links[["item", "linked_item"]].to_numpy().T.ravel(), return_inverse=True)
    one_way = sparse.csr_array((np.ones(len(links)), np.split(ends, 2)), shape=(len(items), len(items)))
    graph = (one_way + one_way.T).sign()
    eigenvector = _eigenvector(graph)
    katz = _katz(graph, KATZ_DECAY / np.sum(eigenvector * (graph @ eigenvector)))
    measures = [
        graph.sum(axis=1) / (len(items) - 1),
        *closeness_and_betweenness(graph, pivots, seed),
        eigenvector,
        katz,
    ]
    return pd.DataFrame(np.column_stack(measures), items, MEASURES).reindex(range(titles), fill_value=0.0)


def _eigenvector(graph: sparse.csr_array) -> np.ndarray:
    """By power iteration, which unlike ARPACK gives one answer where components tie, on any number of threads."""
    vector = _unit(np.ones(graph.shape[0]))
    for _ in range(MOST_ROUNDS):
        previous, vector = vector, _unit(vector + graph @ vector)
        vector[vector < 1e-100] = 0  # Arithmetic on numbers about to underflow is many times slower.
        if np.abs(vector - previous).max() < 1e-9:
            break
    return vector


def _katz(graph: sparse.csr_array, decay: float) -> np.ndarray:
    total = walks = np.ones(graph.shape[0])
    while walks.max() > 1e-12:
        walks = decay * (graph @ walks)
        total = total + walks
    return _unit(total)


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.sqrt(np.sum(vector**2))
