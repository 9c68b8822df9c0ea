import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

from matinee.backtest.metrics import case_scores, coverage, novelty_bits


def padded(*lists):
    return np.array([[*titles, *[-1] * (10 - len(titles))] for titles in lists], dtype=np.int32)


def wanting(*titles):
    return pd.DataFrame([(case, item) for case, items in enumerate(titles) for item in items], columns=["case", "item"])


def test_a_worked_example():
    scores = case_scores(padded([5, 1, 7], [1, 2], [], [4, 4]), wanting([7, 5, 9], [0], [0], [4]))
    assert scores["ndcg"].tolist() == pytest.approx([(1 + 0.5) / (1 + 0.63093 + 0.5), 0, 0, 1], abs=1e-5)
    assert scores["recall"].tolist() == [2 / 3, 0, 0, 1]
    assert scores["hit"].tolist() == [True, False, False, True]


def test_the_ideal_list_is_cut_at_ten_and_a_perfect_list_scores_exactly_one():
    sizes = range(1, 26)
    scores = case_scores(padded(*[range(10)] * 25), wanting(*map(range, sizes)))
    assert scores["ndcg"].tolist() == [1] * 25
    assert scores["recall"].iloc[-1] == 10 / 25


def test_ndcg_equals_scikit_learns():
    rng = np.random.default_rng(0)
    relevant = rng.random((60, 40)) < rng.random((60, 1)) * 0.6
    relevant[np.arange(60), rng.integers(40, size=60)] = True
    predicted = rng.random((60, 40))
    ours = case_scores(np.argsort(-predicted)[:, :10], wanting(*map(np.flatnonzero, relevant)))
    theirs = [ndcg_score([truth], [guess], k=10) for truth, guess in zip(relevant, predicted, strict=True)]
    np.testing.assert_allclose(ours["ndcg"], theirs)


def test_coverage_and_novelty_ignore_padding_and_use_each_periods_reach():
    lists, reach = padded([0, 1], [0, 2]), np.array([[0.5, 0.25, 0, 0], [1, 0.125, 0, 0.5]])
    assert coverage(lists, 4) == 0.75
    assert novelty_bits(lists, np.array([0, 1]), reach) == (1 + 2 + 0 + 3) / 4
    assert (coverage(padded([]), 4), novelty_bits(padded([]), np.array([0]), reach)) == (0, None)
