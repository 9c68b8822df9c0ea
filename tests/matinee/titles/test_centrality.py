import networkx as nx
import numpy as np
import pandas as pd
import pytest

from matinee.titles.centrality import KATZ_DECAY, centralities


def measured(graph, pivots, spare=0):
    return centralities(pd.DataFrame(graph.edges, columns=["item", "linked_item"]), len(graph) + spare, pivots, seed=0)


@pytest.mark.parametrize(
    "graph",
    [nx.path_graph(2), nx.disjoint_union_all([nx.lollipop_graph(5, 40), nx.karate_club_graph(), nx.star_graph(3)])],
)
def test_all_five_equal_networkx(graph):
    largest = np.linalg.eigvalsh(nx.to_numpy_array(graph, weight=None)).max()
    expected = {
        "degree": nx.degree_centrality(graph),
        "closeness": nx.closeness_centrality(graph),
        "betweenness": nx.betweenness_centrality(graph),
        "eigenvector": nx.eigenvector_centrality(graph, max_iter=1000, tol=1e-12),
        "katz": nx.katz_centrality_numpy(graph, KATZ_DECAY / largest),
    }
    with_unlinked_title = pd.DataFrame(expected).reindex(range(len(graph) + 1), fill_value=0)
    pd.testing.assert_frame_equal(measured(graph, 45, spare=1), with_unlinked_title, atol=1e-6, check_dtype=False)


def test_pivots_estimate_a_large_graph():
    graph = nx.barabasi_albert_graph(600, 2, seed=0)
    exact, estimate = measured(graph, 600), measured(graph, 100)
    assert 0 < (estimate["closeness"] / exact["closeness"] - 1).abs().mean() < 0.04
    top = exact.nlargest(10, "betweenness").index
    assert (estimate["betweenness"] / exact["betweenness"] - 1)[top].abs().mean() < 0.15
