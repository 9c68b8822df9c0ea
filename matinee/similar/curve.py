"""The chance of sharing a bucket at each Jaccard: in theory, and as measured on the log's own sets."""

import numpy as np
import pandas as pd

from matinee.shards import scramble
from matinee.similar.findings import Banding, MeasuredBin, TheoreticalCurve
from matinee.similar.runs import Runs

BINS = 10
CURVE_POINTS = 101
OTHER_CURVES_EACH_SIDE = 2


def chance_of_sharing(jaccard: np.ndarray, bands: int, rows: int) -> np.ndarray:
    return 1 - (1 - jaccard**rows) ** bands


def banding(sets: pd.DataFrame, buckets: pd.DataFrame, hashes: int, sample: int, seed: int) -> Banding:
    bands = buckets.shape[1]
    measured = _by_bin(*_sampled_pairs(sets, buckets, sample, seed), bands, hashes // bands)
    return Banding(bands=bands, rows=hashes // bands, curves=_curves(hashes, bands), measured=measured)


def _curves(hashes: int, in_use: int) -> list[TheoreticalCurve]:
    counts = [bands for bands in range(1, hashes + 1) if hashes % bands == 0]
    place, jaccard = counts.index(in_use), np.linspace(0, 1, CURVE_POINTS)
    return [
        TheoreticalCurve(
            bands=bands,
            rows=hashes // bands,
            jaccard=jaccard.round(4).tolist(),
            probability=chance_of_sharing(jaccard, bands, hashes // bands).round(4).tolist(),
        )
        for bands in counts[max(place - OTHER_CURVES_EACH_SIDE, 0) : place + OTHER_CURVES_EACH_SIDE + 1]
    ]


def _sampled_pairs(sets: pd.DataFrame, buckets: pd.DataFrame, size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """For every pair in a sample drawn with no regard to the buckets: its Jaccard, and whether it shares one."""
    from scipy import sparse

    runs = Runs.of(sets["set_key"])
    chosen = np.argsort(scramble(runs.values, seed))[:size]
    sizes, shingles = runs.lengths[chosen], sets["shingle"].to_numpy()[runs.rows(chosen)]
    members = sparse.csr_array(
        (np.ones(len(shingles), dtype=np.int32), shingles, np.append(0, np.cumsum(sizes))),
        shape=(len(chosen), shingles.max(initial=0) + 1),
    )
    share = np.zeros((len(chosen), len(chosen)), dtype=bool)
    for band in buckets.to_numpy()[chosen].T.copy():
        share |= band[:, None] == band
    pairs = np.tri(len(chosen), k=-1, dtype=bool)
    common = (members @ members.T).toarray()[pairs]
    return common / ((sizes[:, None] + sizes)[pairs] - common), share[pairs]


def _by_bin(jaccard: np.ndarray, share: np.ndarray, bands: int, rows: int) -> list[MeasuredBin]:
    codes, values = pd.factorize(jaccard)
    pairs, bins = np.bincount(codes), (values * BINS).astype(int)
    weights = (pairs, pairs * values, np.bincount(codes, share), pairs * chance_of_sharing(values, bands, rows))
    return [
        MeasuredBin(
            low=i / BINS, high=(i + 1) / BINS, pairs=int(n), mean_jaccard=total / n, share=hits / n, expected=due / n
        )
        for i, (n, total, hits, due) in enumerate(zip(*(np.bincount(bins, w) for w in weights), strict=True))
        if n
    ]
