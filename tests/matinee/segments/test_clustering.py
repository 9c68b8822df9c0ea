from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import ward
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, AgglomerativeClustering, BisectingKMeans, KMeans
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score, silhouette_score

from matinee.segments.agglomerative import AgglomerativeSettings
from matinee.segments.dbscan import DbscanSettings
from matinee.segments.dunn import dunn_index
from matinee.segments.fitting import KScores
from matinee.segments.kmeans import KMeansSettings, lloyd, nearest, tally
from matinee.segments.scores import score_partition
from matinee.segments.select_k import choose_k
from matinee.segments.variants import ALWAYS, VARIANTS
from matinee.segments.weighted_kmeans import WeightedSettings, feature_weights, fit_standardised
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


def audience(sample):
    return SimpleNamespace(points=lambda: in_memory([POINTS]), sample_points=lambda size: sample[:size])


@pytest.mark.parametrize("name", ALWAYS)
def test_each_k_means_is_as_tight_as_scikit_learns(name):
    over, peer = in_memory([POINTS]), BisectingKMeans if name == "bisecting_kmeans" else KMeans
    centres = np.array(VARIANTS[name].fit(audience(POINTS[:1000]), 5, 0, SETTINGS).clustering.prototypes)
    assert len(centres) == 5
    assert tally(over, centres).inertia <= 1.005 * peer(5, n_init=10, random_state=0).fit(POINTS).inertia_


@pytest.mark.parametrize("unsegmented", [0, 400])
@pytest.mark.parametrize("start", [POINTS[:2], POINTS[:9], np.vstack([[900, 900, 900], POINTS[:3]])])
def test_scores_equal_scikit_learns(start, unsegmented):
    labels, _ = nearest(POINTS, start)
    labels[:unsegmented] = -1
    shards = list(zip(np.array_split(POINTS, 5), np.array_split(labels, 5), strict=True))
    found = score_partition(in_memory(shards), (POINTS, labels))
    points, labels = POINTS[unsegmented:], labels[unsegmented:]
    within = sum((labels == label).sum() * points[labels == label].var(axis=0).sum() for label in set(labels))
    assert found.silhouette == pytest.approx(silhouette_score(points, labels), abs=1e-6)
    assert found.calinski_harabasz == pytest.approx(calinski_harabasz_score(points, labels))
    assert found.inertia == pytest.approx(within)
    assert found.share_between == pytest.approx(1 - within / len(points) / points.var(axis=0).sum())


@pytest.mark.parametrize("label", [-1, 0])
def test_no_segment_or_one_has_undefined_scores(label):
    shard = (POINTS, np.full(len(POINTS), label))
    found = score_partition(in_memory([shard]), shard)
    assert {found.silhouette, found.calinski_harabasz, found.dunn, found.share_between} == {None}


@given(st.integers(0, 999), st.integers(1, 5), st.integers(2, 6), st.sampled_from([20, 900]))
def test_the_dunn_index_equals_brute_force(seed, axes, k, size):
    points = np.random.default_rng(seed).normal(size=(size, axes))
    labels, _ = nearest(points, points[:k])
    distances, together = cdist(points, points), labels[:, None] == labels
    assert dunn_index(points, labels) == pytest.approx(distances[~together].min() / distances[together].max())


def test_weights_follow_their_formula():
    np.testing.assert_allclose(feature_weights(np.array([1, 4, 0, 4.0]), 2), [4 / 6, 1 / 6, 0, 1 / 6])
    np.testing.assert_allclose(feature_weights(np.array([1, 4, 0, 4.0]), 3), [2 / 4, 1 / 4, 0, 1 / 4])


def test_weighted_k_means_ends_where_its_definition_is_at_rest():
    over, exact = in_memory(np.array_split(POINTS, 3)), KMeansSettings(tolerance=0)
    fit, weights = fit_standardised(
        over, POINTS[:500], np.arange(3), 4, 0, exact, WeightedSettings(beta=3, smoothing=0)
    )
    squared = np.square(POINTS[:, None] - np.array(fit.centres))
    labels = (squared @ weights**3).argmin(axis=1)
    errors = squared[np.arange(len(POINTS)), labels].sum(axis=0)
    np.testing.assert_allclose(fit.centres, [POINTS[labels == label].mean(axis=0) for label in range(4)])
    np.testing.assert_allclose(weights, 1 / np.sqrt(errors[:, None] / errors).sum(axis=1))


@pytest.mark.parametrize("size", [30, 200])
def test_agglomerative_equals_scikit_learn_when_every_viewer_is_a_leaf(size):
    sample = POINTS[:size]
    found = VARIANTS["agglomerative"].fit(audience(sample), 4, 0, AgglomerativeSettings(leaves=size))
    assert (
        adjusted_rand_score(found.clustering.assign(None, sample), AgglomerativeClustering(4).fit_predict(sample)) == 1
    )


def test_the_dendrogram_is_the_top_of_the_tree():
    tree = VARIANTS["agglomerative"].fit(audience(POINTS), 4, 0, AgglomerativeSettings()).dendrogram
    sizes = list(tree.leaves)
    for merge in tree.merges:
        sizes.append(sizes[merge.left] + sizes[merge.right])
    top = ward(POINTS)[-29:]
    assert sizes[30:] == list(top[:, 3])
    assert [merge.height for merge in tree.merges] == list(top[:, 2])
    assert sum(merge.height > tree.cut for merge in tree.merges) == 3


def test_dbscan_gives_cores_and_noise_what_scikit_learn_does():
    moons = np.vstack([make_moons(1000, noise=0.06, random_state=0)[0], [[5, 5], [-4, 2]]])
    clustering = VARIANTS["dbscan"].fit(audience(moons), 9, 0, DbscanSettings()).clustering
    theirs, ours = DBSCAN(clustering.radius, min_samples=20).fit(moons), clustering.assign(None, moons)
    cores = theirs.core_sample_indices_
    assert clustering.count == 2 and len(cores) / len(moons) == pytest.approx(0.8, abs=0.01)
    assert (ours[cores] == theirs.labels_[cores]).all()
    assert set(ours[theirs.labels_ == -1]) == {-1}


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
