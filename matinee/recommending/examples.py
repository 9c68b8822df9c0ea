"""What the ranker learns from: each case's hits, and a draw of its misses that stands for all of them."""

import numpy as np

from matinee.backtest.metrics import ideal_gain
from matinee.grouping import pair_codes
from matinee.recommending.cases import Cases
from matinee.recommending.evidence import Evidence
from matinee.recommending.histories import Histories
from matinee.recommending.network import Examples
from matinee.recommending.popularity import USUAL_HALF_LIFE

WIDTH, MOST_HITS = 32, 12


def examples_of(
    evidence: Evidence, cases: Cases, viewers: Histories, candidates: np.ndarray, most: int, rng: np.random.Generator
) -> Examples:
    hits = cases.hits(candidates)
    rows = np.flatnonzero(hits[:most].any(axis=1))
    hits, candidates = hits[rows], candidates[rows]
    # Popular misses are the ones that a list's top is lost to, so they are drawn more often.
    weight = np.exp(0.5 * evidence.popularity.traits[USUAL_HALF_LIFE][candidates])
    weight = weight + 0.5 * weight.mean(axis=1, keepdims=True)
    chance = np.minimum(1, weight * (WIDTH / weight.sum(axis=1, keepdims=True)))
    luck = rng.random(candidates.shape, np.float32)
    spare = hits & (np.cumsum(hits, axis=1) > MOST_HITS)
    absent = spare | (candidates < 0)
    drawn = np.argsort(np.select([absent, hits], [np.inf, -1], luck / chance), axis=1, kind="stable")[:, :WIDTH]

    def of_drawn(values: np.ndarray) -> np.ndarray:
        return np.take_along_axis(values, drawn, axis=1)

    features = evidence.features(viewers[rows], of_drawn(candidates))
    gains = of_drawn(hits & ~spare) / ideal_gain(np.bincount(cases.wanted["case"])[rows])[:, None]
    offsets = np.where(of_drawn(absent), -1e4, -np.log(of_drawn(chance)))
    return Examples(
        features.pairs.transpose(1, 0, 2).copy(),
        features.context,
        gains.astype(np.float32),
        offsets.astype(np.float32),
        pair_codes(np.array(cases.cut), of_drawn(candidates).clip(0)),
    )
