import numpy as np
import pandas as pd
import prince
import pytest

from matinee.segments.famd import FamdSettings, fit_projection

RNG = np.random.default_rng(0)
X = RNG.normal(size=300)
TABLE = pd.DataFrame(
    {"x": X, "y": X + RNG.normal(size=300), "kind": RNG.choice(list("abc"), 300), "old": X + RNG.normal(size=300) > 0}
)


def test_places_equal_princes():
    projection = fit_projection(TABLE, FamdSettings(components=3, clip_quantile=1, rare_share=0))
    model = prince.FAMD(n_components=3, engine="scipy").fit(TABLE)
    ours, theirs = projection.place(TABLE).to_numpy(), model.row_coordinates(TABLE).to_numpy()
    np.testing.assert_allclose(ours, theirs * np.sign(ours[0] * theirs[0]), atol=1e-9)
    np.testing.assert_allclose([100 * axis.variance_share for axis in projection.axes], model.percentage_of_variance_)


def test_loadings_are_correlations():
    projection = fit_projection(TABLE, FamdSettings(clip_quantile=1))
    for loading in projection.axes[0].loadings:
        values = TABLE[loading.feature]
        values = values if loading.category is None else values.astype(str) == loading.category
        assert loading.correlation == pytest.approx(projection.place(TABLE).famd_1.corr(values))


def test_missing_values_are_the_mean_and_mode_and_unseen_categories_are_the_rare_ones():
    table = TABLE.assign(kind=[*"ddeeff", *TABLE.kind[6:]])
    place, one = fit_projection(table, FamdSettings()).place, table.head(1)
    assert place(one.assign(kind="never seen")).equals(place(one.assign(kind="d")))
    assert not place(one.assign(kind="d")).equals(place(one.assign(kind=table.kind.mode()[0])))
    filled = one.assign(x=table.x.mean(), kind=table.kind.mode()[0])
    np.testing.assert_allclose(place(one.assign(x=np.nan, kind=None)), place(filled))
