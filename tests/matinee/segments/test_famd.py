import numpy as np
import pandas as pd
import prince
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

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


@pytest.mark.filterwarnings("error")
def test_pca_equals_scikit_learns():
    table = TABLE.assign(constant=0.1, same="a")
    projection = fit_projection(table, FamdSettings(method="pca", components=3, clip_quantile=1))
    model, standard = PCA(3), scale(pd.get_dummies(TABLE, columns=["kind", "old"]).astype(float))
    ours, theirs = projection.place(table).to_numpy(), model.fit_transform(standard)
    assert projection.method == "pca"
    np.testing.assert_allclose(ours, theirs * np.sign(ours[0] * theirs[0]), atol=1e-9)
    np.testing.assert_allclose([axis.variance_share for axis in projection.axes], model.explained_variance_ratio_)


@pytest.mark.parametrize("factors", [3, 5])
def test_auto_keeps_as_many_axes_as_were_planted(factors):
    rng = np.random.default_rng(factors)
    numbers = np.repeat(rng.normal(size=(300, factors)), 3, axis=1) + 0.5 * rng.normal(size=(300, 3 * factors))
    table = pd.DataFrame(numbers).add_prefix("x").assign(kind=TABLE.kind)
    assert len(fit_projection(table, FamdSettings(components="auto")).axes) == factors


def test_an_absent_feature_is_missing_for_everyone():
    place = fit_projection(TABLE, FamdSettings()).place
    assert place(TABLE.drop(columns=["x", "kind"])).equals(place(TABLE.assign(x=np.nan, kind=None)))


@pytest.mark.parametrize("method", ["famd", "pca"])
def test_loadings_are_correlations(method):
    projection = fit_projection(TABLE, FamdSettings(method=method, clip_quantile=1))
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
