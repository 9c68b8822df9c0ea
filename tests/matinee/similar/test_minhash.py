import numpy as np
import pandas as pd
import pytest

from matinee.similar.bands import band_keys, buckets
from matinee.similar.curve import banding
from matinee.similar.minhash import signatures
from matinee.similar.settings import SimilarSettings


def sets_of(*sets):
    return pd.DataFrame([(key, x) for key, one in enumerate(sets) for x in sorted(one)], columns=["set_key", "shingle"])


@pytest.mark.parametrize(
    ("a", "b"), [({0, 1}, {1, 2}), ({0, 1, 2, 3}, {0, 1, 2}), (set(range(13)), set(range(0, 26, 2))), ({3}, {4})]
)
def test_agreement_estimates_jaccard_without_bias(a, b):
    left, right = signatures(sets_of(a, b), 20_000, seed=0).to_numpy()
    jaccard = len(a & b) / len(a | b)
    assert abs((left == right).mean() - jaccard) <= 3.5 * np.sqrt(jaccard * (1 - jaccard) / 20_000)


def test_measured_curve_follows_theory():
    # Pairs with no shingle in common with other pairs, so that each is an independent trial at Jaccard 1/2.
    sets = sets_of(*({4 * i, 4 * i + 1, 4 * i + own} for i in range(500) for own in (2, 3)))
    keys = band_keys(signatures(sets, 100, seed=0), 20)
    found = banding(sets, buckets(keys.to_numpy().T), 100, sample=1_000, seed=0)
    apart, half = found.measured
    assert (apart.pairs, apart.share) == (499_000, 0)
    assert (half.low, half.pairs, half.expected) == (0.5, 500, pytest.approx(0.47005, abs=1e-5))
    assert half.share == pytest.approx(0.47, abs=0.07)
    assert [(curve.bands, curve.rows) for curve in found.curves] == [(5, 20), (10, 10), (20, 5), (25, 4), (50, 2)]
    assert found.curves[2].probability[50] == pytest.approx(0.47, abs=1e-3)


def test_bands_must_divide_the_signature():
    with pytest.raises(ValueError, match="must divide"):
        SimilarSettings(bands=30)
