"""Weighted and plain k-means on scikit-learn's wine data: `uv run python examples/wine_weighted_kmeans.py`.

Each is scored by its adjusted Rand index against the three cultivars, before and after columns of noise are added.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score

from matinee.segments.kmeans import KMeansSettings, nearest
from matinee.segments.kmeans_plus_plus import fit_in_memory
from matinee.segments.weighted_kmeans import WeightedSettings, fit_standardised
from matinee.shards import in_memory

CULTIVARS = 3
NOISE_COLUMNS = 26


@dataclass(frozen=True)
class Comparison:
    plain: float
    weighted: float
    weights: pd.Series


def compare(noise_columns: int, settings: WeightedSettings, seed: int = 0) -> Comparison:
    wines, cultivar = load_wine(return_X_y=True, as_frame=True)
    noise = np.random.default_rng(seed).uniform(size=(len(wines), noise_columns))
    table = wines.join(pd.DataFrame(noise).add_prefix("noise_"))
    points = ((table - table.mean()) / (table.max() - table.min())).to_numpy()

    kmeans = KMeansSettings()
    plain = fit_in_memory(points, CULTIVARS, kmeans, seed)
    features = np.arange(points.shape[1])
    weighted, weights = fit_standardised(in_memory([points]), points, features, CULTIVARS, seed, kmeans, settings)
    return Comparison(
        plain=adjusted_rand_score(cultivar, nearest(points, np.array(plain.centres))[0]),
        weighted=adjusted_rand_score(
            cultivar, nearest(points, np.array(weighted.centres), np.array(weighted.factors))[0]
        ),
        weights=pd.Series(weights, index=table.columns).sort_values(ascending=False),
    )


if __name__ == "__main__":
    for columns in (0, NOISE_COLUMNS):
        found, unsmoothed = compare(columns, WeightedSettings()), compare(columns, WeightedSettings(smoothing=0))
        print(f"Adjusted Rand with {columns} noise columns: plain {found.plain:.3f}, weighted {found.weighted:.3f}")
        print(f"Weighted with no smoothing: {unsmoothed.weighted:.3f}")
        print(found.weights.round(3).to_string(), end="\n\n")
