"""How good a method's lists were: NDCG, recall and hit for each case; coverage and novelty for them all."""

import numpy as np
import pandas as pd

from matinee.backtest.trial import LIST_LENGTH
from matinee.grouping import distinct_pairs, pair_codes


def case_scores(lists: np.ndarray, wanted: pd.DataFrame) -> pd.DataFrame:
    """`ndcg`, `recall` and `hit` for each row of `lists`. The ideal list is no longer than the real ones."""
    cases, length = lists.shape
    case, item = distinct_pairs(wanted["case"], wanted["item"])
    hits, count = _hits(lists, pair_codes(case, item)), np.bincount(case, minlength=cases)
    found = hits.sum(axis=1)
    # Added in the same order as the ideal, so that a perfect list scores exactly 1.
    gain = np.cumsum(hits * _discounts(length), axis=1)[:, -1]
    return pd.DataFrame({"ndcg": gain / ideal_gain(count, length), "recall": found / count, "hit": found > 0})


def ideal_gain(wanted: np.ndarray, length: int = LIST_LENGTH) -> np.ndarray:
    """The discounted gain of a perfect list, for each count of wanted titles."""
    return np.cumsum(_discounts(length))[np.minimum(wanted, length) - 1]


def _discounts(length: int) -> np.ndarray:
    return 1 / np.log2(np.arange(2, length + 2))


def coverage(lists: np.ndarray, titles: int) -> float:
    """The share of the catalogue that is in some list."""
    return np.count_nonzero(np.bincount(lists[lists >= 0])) / titles


def novelty_bits(lists: np.ndarray, periods: np.ndarray, reach: np.ndarray) -> float | None:
    """The mean of −log₂ reach over the listed titles. One that nobody had clicked counts as its period's rarest."""
    offers = np.bincount((periods[:, None] * reach.shape[1] + lists)[lists >= 0], minlength=reach.size)
    if not offers.any():
        return None
    rarest = reach.min(axis=1, where=reach > 0, initial=1, keepdims=True)
    return float(np.average(np.log2(1 / np.maximum(reach, rarest)).ravel(), weights=offers))


def _hits(lists: np.ndarray, wanted_codes: np.ndarray) -> np.ndarray:
    """Whether each place holds a wanted title. A title that is listed twice scores once."""
    listed = pair_codes(np.arange(len(lists))[:, None], lists).ravel()
    nearest = np.searchsorted(wanted_codes, listed).clip(max=len(wanted_codes) - 1)
    places = np.flatnonzero(wanted_codes[nearest] == listed)
    hits = np.zeros(lists.size, dtype=bool)
    hits[places[np.unique(listed[places], return_index=True)[1]]] = True
    return hits.reshape(lists.shape)
