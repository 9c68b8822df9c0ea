import numpy as np
import pytest
from sklearn.cluster import BisectingKMeans, KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from matinee.segments.fitting import KScores
from matinee.segments.kmeans import Clustering, KMeansSettings, lloyd, nearest, tally
from matinee.segments.scores import score
from matinee.segments.select_k import choose_k
from matinee.segments.variants import VARIANTS
from matinee.shards import in_memory

POINTS = make_blobs(1500, n_features=3, centers=5, cluster_std=2.5, random_state=1)[0]
SETTINGS = KMeansSettings()


@pytest.mark.parametrize("shards", [1, 2, 7])
@pytest.mark.parametrize("start", [POINTS[:6], np.vstack([POINTS[:3], [900, 900, 900]])], ids=["plain", "stranded"])
def test_the_loop_equals_scikit_learn_from_the_same_start(shards, start):
    theirs = KMeans(len(start), init=start, n_init=1).fit(POINTS)
    ours = lloyd(in_memory([*np.array_split(POINTS, shards), POINTS[:0]]), start, SETTINGS)
    np.testing.assert_allclose(ours.centres, theirs.cluster_centers_, atol=1e-9)
    assert ours.iterations == theirs.n_iter_
    assert (nearest(POINTS, np.array(ours.centres))[0] == theirs.labels_).all()


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_is_as_tight_as_scikit_learns(name):
    over, peer = in_memory([POINTS]), BisectingKMeans if name == "bisecting_kmeans" else KMeans
    centres = np.array(VARIANTS[name].fit(over, POINTS[:1000], 5, SETTINGS, 0).centres)
    assert len(centres) == 5
    assert tally(over, centres).inertia <= 1.005 * peer(5, n_init=10, random_state=0).fit(POINTS).inertia_


def test_scores_equal_scikit_learns():
    starts = [POINTS[:2], POINTS[:9], np.vstack([POINTS[:3], [900, 900, 900]])]
    fits = [Clustering(centres=start.tolist(), iterations=0) for start in starts]
    for start, found in zip(starts, score(in_memory(np.array_split(POINTS, 3)), POINTS, fits), strict=True):
        labels, _ = nearest(POINTS, start)
        assert found.silhouette == pytest.approx(silhouette_score(POINTS, labels), abs=1e-6)
        assert found.calinski_harabasz == pytest.approx(calinski_harabasz_score(POINTS, labels))


@pytest.mark.parametrize(
    ("inertias", "widths", "expected"),
    [
        ([100, 50, 10, 9, 8, 7], [0.1, 0.9, 0.2, 0.1, 0.1, 0.1], (4, "elbow")),
        ([60, 50, 40, 30, 20, 10], [0.1, 0.9, 0.2, 0.1, 0.1, 0.1], (3, "silhouette")),
        ([0], [None], (2, "smallest k")),
    ],
)
def test_the_rule_that_chose_k_is_named(inertias, widths, expected):
    pairs = enumerate(zip(inertias, widths, strict=True), start=2)
    curve = [KScores(k=k, inertia=inertia, silhouette=width, calinski_harabasz=None) for k, (inertia, width) in pairs]
    choice = choose_k(curve, None, 100)
    assert (choice.k, choice.chosen_by) == expected
