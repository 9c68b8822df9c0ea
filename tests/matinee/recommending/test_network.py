from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax

from matinee.recommending.network import Examples, Network, train


def test_gradients_equal_finite_differences():
    rng, (features, lists, width, facts, hidden) = np.random.default_rng(0), (4, 9, 6, 2, 5)
    shapes = [(facts + 1, features), (features, hidden), (facts + 1, hidden), hidden]
    network = Network(*(rng.normal(0, 0.5, shape) for shape in shapes))
    pairs, context = rng.normal(size=(features, lists, width)), rng.normal(size=(lists, facts))
    gains, offsets = rng.random((lists, width)) * (rng.random((lists, width)) < 0.4), rng.random((lists, width))

    def loss(values, name):
        moved = replace(network, **{name: values.reshape(getattr(network, name).shape)})
        return -(gains * log_softmax(moved.scores(pairs, context) + offsets, axis=1)).sum() / lists

    *gradients, by_offset = network.gradients(pairs, np.column_stack([context, np.ones(lists)]), gains, offsets)
    for (name, weights), gradient in zip(vars(network).items(), gradients, strict=True):
        np.testing.assert_allclose(gradient.ravel(), approx_fprime(weights.ravel(), loss, 1e-7, name), atol=1e-5)
    # A title's luck and a constant feature's weight move its score alike.
    np.testing.assert_allclose(np.einsum("flc,lc->f", pairs, by_offset), gradients[0][-1])


@pytest.fixture(scope="module")
def examples():
    """Half of the viewers want the most of the first feature, and half the least. The last feature never varies."""
    rng, lists = np.random.default_rng(0), 3000
    pairs, side = rng.standard_normal((lists, 3, 8), np.float32), rng.choice(np.float32([-1, 1]), (lists, 1))
    pairs[:, -1] = 2
    gains = np.eye(8, dtype=np.float32)[(side * pairs[:, 0]).argmax(axis=1)]
    return Examples(pairs, side, gains, np.zeros_like(gains), rng.integers(50, size=gains.shape))


def best(network, examples):
    return network.scores(examples.pairs.transpose(1, 0, 2), examples.context).argmax(axis=1)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (50, 300)])
def test_it_learns_a_rule_that_turns_on_the_viewer_whatever_the_units(examples, scale, shift):
    examples = replace(examples, pairs=examples.pairs * scale + shift, context=examples.context * scale + shift)
    assert (best(train(examples, 0), examples) == examples.gains.argmax(axis=1)).mean() > 0.85


def test_a_feature_that_never_varied_in_training_is_ignored(examples):
    network, varied = train(examples, 0), examples.pairs.copy()
    varied[:, -1] = 100 * varied[:, 1]
    np.testing.assert_array_equal(best(network, replace(examples, pairs=varied)), best(network, examples))
