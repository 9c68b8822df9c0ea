from examples.wine_weighted_kmeans import NOISE_COLUMNS, compare
from matinee.segments.weighted_kmeans import WeightedSettings


def test_both_find_the_cultivars():
    found = compare(0, WeightedSettings())
    assert min(found.plain, found.weighted) > 0.8


def test_noise_gets_the_lowest_weights_and_weighing_beats_plain_k_means():
    found = compare(NOISE_COLUMNS, WeightedSettings())
    assert found.weights.index[-NOISE_COLUMNS:].str.startswith("noise").all()
    assert found.weighted > found.plain + 0.05
